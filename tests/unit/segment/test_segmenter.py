import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.segment import METHODS, desegment
from mosesprep.segment.segmenter import Segmenter

EVERY_METHOD = [
    "Học_sinh đến thư_viện .",
    "Văn_hóa và văn_hoá , thủy_sản và thuỷ_sản .",
    "kĩ_thuật và kỹ_thuật , quí_giá và quý_giá",
    "Máy_bay QZ-58 chở xe 00A-0000 .",
    "Bà Trần_Thị_Mỗ thăm Cộng_hòa Áo .",
    "tàu chạy từ đà_nẵng đến nha_trang",
    "HỌC_SINH ĐẾN THƯ_VIỆN Ở HÀ_NỘI",
    "Học_Sinh Đến Thư_Viện Ở Hà_Nội",
    "tổng_thống Barack_Obama nói",
    # A prefix, a last syllable that begins the next word, and two names in a row.
    "Ông Nam nói . Theo Lan , trời sẽ mưa .",
    "đến Bộ Giáo_dục gặp Lê_Thanh bình_tĩnh",
    "chủ_tịch Hà_Nội Nguyễn_Văn_An",
    "có hai_mươi_mốt người , hai_phần_ba đã mười_hai năm",
    "sạch_sành_sanh , hớt_ha_hớt_hải , vội_vội_vàng_vàng , bổi_hổi_bồi_hồi",
    "xốp_xồm_xộp , lúng_la_lúng_liếng",
]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("expected", EVERY_METHOD)
def test_words(segmenters, method, expected):
    text = expected.replace("_", " ")
    assert segmenters[method].segment(text) == expected
    decomposed = unicodedata.normalize("NFD", text)
    assert segmenters[method].segment(decomposed) == expected
    kept = segmenters[method].segment(decomposed, tokenized=True)
    assert kept == unicodedata.normalize("NFD", expected)


@pytest.mark.parametrize(
    "expected",
    [
        "sự tài_chính_hoá và việc tái_đàm_phán",
        "Anh ta gặp cô ta , bà ta và ông ta .",
        "Ông Đinh_Tiến_Khoa gặp bà Lò_Thị_Mây .",
    ],
)
def test_affixes_pronouns_and_unlisted_names(segment, expected):
    assert segment(expected.replace("_", " ")) == expected


def test_the_matchings_differ_where_words_overlap(segmenters):
    assert segmenters["forward"].segment("học sinh học") == "học_sinh học"
    assert segmenters["backward"].segment("học sinh học") == "học sinh_học"


@pytest.mark.parametrize("method", ["context", "best-path", "bigram", "hmm", "bigram-hmm"])
def test_overlaps_are_resolved_in_both_directions(segmenters, method):
    for expected in ("bổ_sung sức_mạnh", "cách trở_thành bác_sĩ"):
        assert segmenters[method].segment(expected.replace("_", " ")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Biến max_len lưu kết quả.", "Biến max&#95;len lưu kết_quả ."),
        ("_ __init__ X_Y a_b@c.vn", "&#95; &#95;&#95;init&#95;&#95; X&#95;Y a&#95;b@c.vn"),
        ("bàn_ghế của học sinh", "bàn_ghế của học_sinh"),
        ("học sinh_id", "học sinh&#95;id"),
        ("Họ\u200bc\u00a0si\u00adnh, Ðà Nẵng", "Học_sinh , Đà_Nẵng"),
    ],
)
def test_underscores_and_normalising(segment, text, expected):
    assert segment(text) == expected


@pytest.mark.parametrize("tokenized", [False, True])
def test_escapes_and_markup_come_through_whole(segment, tokenized):
    rest = ' &amp; don&apos;t a @-@ b <ne translation="@a_b@" entity="c_d">@a_b@</ne> <wall/>'
    assert segment("học sinh" + rest, tokenized=tokenized, escape=True) == "học_sinh" + rest
    assert desegment("học_sinh" + rest) == "học sinh" + rest


@pytest.mark.parametrize("name", ["can_do", "to_do", "no_go", "tên_của_nó", "đi_và_về", "ban_do"])
def test_a_join_that_is_no_word_comes_back(segment, name):
    assert desegment(segment(f"Biến {name} lưu kết quả")) == f"Biến {name} lưu kết quả"


def test_tokenized_text_keeps_its_joins(segment):
    assert segment("can_do học sinh", tokenized=True) == "can_do học_sinh"


def test_a_list_is_no_text(segment):
    with pytest.raises(TypeError, match="expected text, not list"):
        segment(["học sinh"])


def test_tokenized_text_keeps_its_tokens(segment):
    assert segment("a,b\u00a0c  học\tsinh [x]", tokenized=True) == "a,b\u00a0c học_sinh [x]"


def test_escape(segment):
    assert segment("Thể thao | [2] <s>", escape=True) == ("Thể_thao &#124; &#91; 2 &#93; &lt;s&gt;")


def test_parts_of_speech(segment):
    assert segment("Học sinh đọc 3 quyển sách ở Huế.\n<wall/> và", pos=True) == (
        "Học_sinh/NOUN đọc/VERB 3/NUM quyển/NOUN sách/NOUN ở/ADP Huế/PROPN ./PUNCT\n"
        "<wall/> và/CCONJ"
    )


def test_own_words_belong_to_one_segmenter(model, segment):
    own = Segmenter(words=["bàn xanh", "Machine_Learning", "hoà bình xanh"], model=model)
    expected = "mua bàn_xanh , machine_learning , Hòa_Bình_Xanh"
    assert own.segment(expected.replace("_", " ")) == expected
    assert own.segment(expected) == expected
    assert segment("mua bàn xanh") == "mua bàn xanh"


def test_threads_share_a_segmenter(model):
    segmenter = Segmenter("bigram-hmm", model=model)
    texts = [f"{line}\n".replace("_", " ") * 200 for line in EVERY_METHOD] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(segmenter.segment, texts)) == list(map(segmenter.segment, texts))


def test_unknown_method():
    with pytest.raises(MosesprepError, match="choose from context"):
        Segmenter("crf")


def test_desegment_loads_no_numba():
    code = "from mosesprep.segment import desegment; import sys; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
