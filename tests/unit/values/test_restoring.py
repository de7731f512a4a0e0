from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.text.escaping import escape, unescape
from mosesprep.values.masking import mask_text
from mosesprep.values.numbers import convert_separators
from mosesprep.values.recasing import Recaser
from mosesprep.values.restoring import Restorer, train_recaser

CORPUS = [
    ("We met on Monday .", "Ta gặp vào thứ Hai .", "0-0 1-1 2-2 3-3 3-4 4-5"),
    ("We met the second man .", "Ta gặp người thứ hai .", "0-0 1-1 4-2 3-3 3-4 5-5"),
    ("We saw Saigon .", "Ta thấy Sài Gòn .", "0-0 1-1 2-2 2-3 3-4"),
    ("We saw Danang .", "Ta thấy Đà Nẵng .", "0-0 1-1 2-2 2-3 3-4"),
    ("We saw red cars .", "Ta thấy xe đỏ .", "0-0 1-1 3-2 2-3 4-4"),
    ("We saw các blog .", "Ta thấy các blog .", "0-0 1-1 2-2 3-3 4-4"),
    ("We saw về car .", "Ta thấy về xe .", "0-0 1-1 2-2 3-3 4-4"),
    ("We saw about ten dollars .", "Ta thấy khoảng mười USD .", "0-0 1-1 2-2 3-3 4-4 5-5"),
]


@pytest.fixture(scope="module")
def restore(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recaser")
    paths = [folder / name for name in ("en", "vi", "links")]
    for path, lines in zip(paths, zip(*CORPUS * 5, strict=True), strict=True):
        path.write_text("\n".join(lines) + "\n")
    train_recaser(*paths).save(folder / "recaser.npz")
    recaser = Recaser.load(folder / "recaser.npz")

    def restore(source, decoded, plain=None, language="en"):
        restorer = Restorer(recaser, language)
        return unescape(restorer.restore(decoded, escape(source), escape(plain or source)))

    return restore


@pytest.mark.parametrize(
    ("english", "vietnamese"),
    [("1,234.5", "1.234,5"), ("1.234", "1,234"), ("-0.5", "-0,5"), ("1.5-2,000", "1,5-2.000")],
)
def test_numbers_take_the_other_language_s_separators(english, vietnamese):
    assert convert_separators(english, "en") == vietnamese
    assert convert_separators(vietnamese, "vi") == english


@pytest.mark.parametrize(
    ("text", "language"),
    [("1.2.3", "en"), ("8,5", "en"), ("192.168.100.200", "en"), ("3.5", "vi"), ("20,000", "vi")],
)
def test_what_is_not_written_by_the_source_s_conventions_stays(text, language):
    assert convert_separators(text, language) == text


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("3,500 of 40", "@num@ có @num@ ||| 0-2 2-0", "40 có 3.500"),
        ("3,500 of 40", "@num@ trong @num@ ||| ", "3.500 trong 40"),
        ("on 12.05.2031", "vào @date@ ||| 0-0 1-1", "vào 12.05.2031"),
        ("the 48th", "thứ @num@ ||| 1-1", "thứ 48"),
        ("ran 1.5km", "chạy @num@ km ||| 0-0 1-1 2-2", "chạy 1,5km"),
        ("at 5 mW", "ở @day@ @unit@ ||| 0-0 1-1 2-2", "ở 5 mW"),
        ("A$ 1.5 billion", "a$ @num@ tỷ ||| 0-0 1-1 2-2", "A$ 1,5 tỷ"),
        ("Python 3.11 in 2.5 s", "python @num@ @num@ ||| 0-0 1-1 3-2", "Python 3.11 2,5"),
        ("About 2.5", "khoảng @num@ ||| 0-0 1-1", "Khoảng 2,5"),
        ("see section 2.5", "xem mục @num@ ||| 0-0 1-1 2-2", "xem mục 2.5"),
        # What models without paired placeholders do.
        ("05 people", "1 người ||| 0-0 1-1", "05 người"),
        ("sold 20 cars", "bán xe ||| 0-0 2-1", "bán 20 xe"),
        ("sold 20 cars", "bán 20 xe 15 ||| 0-0 1-1 2-2", "bán 20 xe"),
        ("five in march", "5 vào tháng 3 ||| 0-0 1-1 2-2", "5 vào tháng 3"),
        ("20 million", "€ 20 triệu đô la ||| 0-1 1-2 1-3", "20 triệu"),
        ("A$ 2 billion", "@sign@ 2 tỷ đô la mỹ ||| 0-0 1-1 2-2", "A$ 2 tỷ"),
        ("3 tables", "3 bảng ||| 0-0 1-1", "3 bảng"),
        ("₹ 50 each", "@num@ mỗi cái @sign@ ||| 0-3 1-0 2-1", "₹ 50 mỗi cái"),
    ],
)
def test_values_come_back(restore, source, decoded, expected):
    assert restore(source, decoded) == expected


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("2 tỷ đồng", "@day@ billion copper ||| 0-0 1-1 2-2", "2 billion VND"),
        ("2 tỷ đồng hồ", "@day@ billion clocks ||| 0-0 1-1 2-2", "2 billion clocks"),
        ("50 USD", "us$ @num@ ||| 0-1 1-0", "US$ 50"),
        ("mỗi tháng 3 lần", "@day@ times a month ||| 2-0", "3 times a month"),
    ],
)
def test_vietnamese_amounts_come_back(restore, source, decoded, expected):
    assert restore(source, decoded, language="vi") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("sections 2.3 and 2.4", "sections 2.3 and 2.4"),
        ("at 10.30 today", "at 10.30 today"),
        ("numpy 1.26 adds", "numpy 1.26 adds"),
        ("see Rule 1.105", "see Rule 1.105"),
        ("from 1.5 to 2.5 kg", "from 1,5 to 2,5 kg"),
        ("a 6.3-magnitude quake", "a 6,3-magnitude quake"),
        ("a magnitude of 5.9", "a magnitude of 5,9"),
        ("for € 9.99", "for € 9,99"),
        ("in Texas 1,500 left", "in Texas 1.500 left"),
        ("only 1 000.5 or ~1,500", "only 1 000,5 or ~1.500"),
    ],
)
def test_only_quantities_take_other_separators(restore, source, expected):
    assert restore(source, copied(source, "en")) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [("tại 192.168.100.200", "192.168.100.200"), ("điều 2,3", "2,3"), ("có 1.200", "1,200")],
)
def test_only_vietnamese_quantities_take_other_separators(restore, source, expected):
    assert restore(source, copied(source, "vi"), language="vi").split()[-1] == expected


def copied(source, language):
    masks = mask_text(escape(source), language).split()
    return " ".join([*masks, "|||", *(f"{n}-{n}" for n in range(len(masks)))])


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("$ 2.5m", "@num@ đô la ||| 0-1 0-2 1-0", "2,5 triệu đô la"),
        ("€ 1.2bn", "@num@ euro tỷ ||| 0-1 1-0 2-2", "1,2 tỷ euro"),
        ("3 million cars", "@day@ tỷ xe ||| 0-0 1-1 2-2", "3 triệu xe"),
        ("USD50 billion", "tỷ @code@ ||| 0-1 1-0", "USD50 tỷ"),
        ("5 ms later", "@day@ cô sau ||| 0-0 1-1 2-2", "5 ms sau"),
        ("5 kg bags", "@day@ túi kg ||| 0-0 1-2 2-1", "5 kg túi"),
        ("up 5 %", "tăng @day@ ||| 0-0 1-1", "tăng 5 %"),
        ("up 5 %", "tăng @day@ phần trăm ||| 0-0 1-1 2-2 2-3", "tăng 5 %"),
        ("5 / day $", "@day@ / ngày đô la ||| 0-0 1-1 2-2 3-3 3-4", "5 đô la / ngày"),
        (
            "pay $ 5 / day",
            "ngày / trả @day@ đô la ||| 0-2 1-4 1-5 2-3 3-1 4-0",
            "trả 5 đô la / ngày",
        ),
        (
            "in 2 hours",
            "trong @day@ tiếng đồng hồ ||| 0-0 1-1 2-2 2-3 2-4",
            "trong 2 tiếng đồng hồ",
        ),
        ("a 32-bit chip", "-bit chip @num@ ||| 1-2 2-0 3-1", "chip 32-bit"),
    ],
)
def test_a_number_keeps_its_magnitude_and_its_unit(restore, source, decoded, expected):
    assert restore(source, decoded) == expected


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("wait ...", "chờ . ||| 0-0 1-1", "chờ ..."),
        ("at 6 a.m.", "lúc @day@ sáng ||| 0-0 1-1 2-2", "lúc 6 sáng ."),
        ("the u.s. .", "nước u.s. ||| 0-0 1-1", "nước u.s."),
        ("at 6 .", "lúc @day@ a.m. . ||| 0-0 1-1 2-3", "lúc 6 a.m."),
        ("you eat ?", "bạn ? ăn ||| 0-0 1-2 2-1", "bạn ăn ?"),
        ('" go ! "', "&quot; đi &quot; ||| 0-0 1-1 3-2", '" đi ! "'),
        ("save", "lưu . ||| 0-0", "lưu"),
    ],
)
def test_the_final_marks_are_the_source_s(restore, source, decoded, expected):
    assert restore(source, decoded) == expected


def test_english_numbers_get_their_endings(restore):
    decoded = "@ordinal@ @ordinal@ @decade@ @day@ -year-old ||| 0-0 2-1 3-2 4-3 5-4"
    restored = restore("22 , 112 1990 25 tuổi", decoded, language="vi")
    assert restored == "22nd 112th 1990s 25-year-old"


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("on Monday", "vào thứ hai ||| 0-0 1-1 1-2", "vào thứ Hai"),
        ("a second language", "ngôn ngữ thứ hai ||| 2-0 2-1 1-2 1-3", "ngôn ngữ thứ hai"),
        ("We saw Hanoi", "ta thấy hà nội ||| 0-0 1-1 2-2 2-3", "Ta thấy Hà Nội"),
        ("We saw Hanoi", "ta thấy hà_nội ||| 0-0 1-1 2-2", "Ta thấy Hà Nội"),
        ("iPhone dollars", "iphone usd ||| 0-0 1-1", "iPhone USD"),
        ("Cars . Red", "những xe . đỏ ||| 0-1 1-2 2-3", "Những xe . Đỏ"),
        ("About Red Cars Dollars", "về xe đỏ ||| 0-0 1-2 2-1", "Về xe đỏ"),
        ("RED CARS AT X.org", "xe đỏ ở @url@ ||| 0-1 1-0 2-2 3-3", "XE ĐỎ Ở X.org"),
    ],
)
def test_case_follows_the_source(restore, source, decoded, expected):
    assert restore(source, decoded) == expected


def test_a_first_capital_does_not_move_with_its_word(restore):
    assert restore("cars Red", "xe đỏ ||| 0-0 1-1", plain="Red cars") == "Xe đỏ"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a <b> big </b> red car", "một xe đỏ <b> rất to </b>"),
        (
            'a <a href="x y"> big <i> red </i> </a> car',
            'một xe <a href="x y"> <i> đỏ </i> rất to </a>',
        ),
        ("<p> a big red car 😀 </p>", "<p> một xe đỏ rất to 😀 </p>"),
        ("<li> a <br/> big red car :)", "<li> một <br/> xe đỏ rất to :)"),
        ("a big red <a> <img/> </a> car", "một xe đỏ <a> <img/> </a> rất to"),
    ],
)
def test_tags_go_around_the_translation_of_their_words(restore, source, expected):
    assert restore(source, "một xe đỏ rất to ||| 0-0 3-1 2-2 1-3 1-4") == expected


VALUES = {
    **{value: value for value in ["05", "2031", "-5", "12/05/2031", "10:30", "a@b.org", "%1$s"]},
    **{value: value for value in ["{count}", "http://a.org/B", "H5N1", "😀", "<br/>"]},
    **{"3,500": "3.500", "1.234": "1,234"},
}
WORDS = st.lists(st.sampled_from([*VALUES, "word"]), max_size=4)
MARKED_UP = st.recursive(
    WORDS,
    lambda inner: st.tuples(inner, inner, inner).map(
        lambda p: [*p[0], "<b>", *p[1], "</b>", *p[2]]
    ),
    max_leaves=6,
)


@given(MARKED_UP, st.data())
def test_whatever_the_decoder_writes_each_value_arrives_once(restore, source, data):
    masks = mask_text(escape(" ".join(source)), "en").split()
    output = data.draw(st.lists(st.sampled_from([*masks, "@num@", "@url@", "từ"]), max_size=12))
    links = [
        f"{data.draw(st.integers(0, len(masks) - 1))}-{place}"
        for place in range(len(output))
        if masks and data.draw(st.booleans())
    ]
    result = restore(" ".join(source), " ".join([*output, "|||", *links])).split()
    expected = Counter(VALUES.get(token, token) for token in source if token != "word")
    assert Counter(token for token in result if token.lower() not in ("từ", "word")) == expected
    depth = 0
    for token in result:
        depth += (token == "<b>") - (token == "</b>")
        assert depth >= 0


@pytest.mark.parametrize(
    ("plain", "source", "decoded", "expected"),
    [
        ("We saw wombats", "We saw các wombat", "ta thấy các wombat", "Ta thấy các wombats"),
        ("We saw blogs", "We saw các blog", "ta thấy các blog", "Ta thấy các blog"),
        ("We zapped", "We đã zap", "ta đã zap", "Ta đã zapped"),
        ("wombat , wombats", "wombat , wombat", "wombat , wombat", "wombat , wombats"),
        ("We saw fol-de-rols", "We saw fol de rol", "ta thấy fol de rol", "Ta thấy fol-de-rols"),
        ("We saw red-necked", "We saw red neck", "ta thấy đỏ neck", "Ta thấy đỏ necked"),
        (
            "We saw <b> wombats </b>",
            "We saw <b> wombat </b>",
            "ta thấy wombat",
            "Ta thấy <b> wombats </b>",
        ),
        ("Cars came", "đã Car come", "đã car come", "Đã cars came"),
    ],
)
def test_an_untranslated_word_comes_back_as_it_was_written(
    restore, plain, source, decoded, expected
):
    links = " ".join(f"{n}-{n}" for n in range(len(decoded.split())))
    assert restore(source, f"{decoded} ||| {links}", plain) == expected


def test_a_number_that_is_linked_only_to_its_currency_stays(restore):
    assert restore("500 euros", "@num@ ||| 1-0") == "500 EUR"


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("we cannot go", "ta cannot đi ||| 0-0 1-1 2-2", "ta không thể đi"),
        ("we hardly spoke", "ta hầu như nói ||| 0-0 1-1 1-2 2-3", "ta hầu như không nói"),
        ("we did not go", "ta đã đi ||| 0-0 1-1 3-2", "ta đã không đi"),
        ("we did not go", "ta không đi ||| 0-0 3-2", "ta không đi"),
        ("not a , not b", "không a , b ||| 0-0 1-1 2-2 4-3", "không a , không b"),
        ("no air", "không khí ||| 1-0 1-1", "không có không khí"),
        ("go or not", "đi hay ở ||| 0-0 1-1 2-2", "đi hay ở"),
    ],
)
def test_a_negator_that_the_decoder_lost_is_put_back(restore, source, decoded, expected):
    assert restore(source, decoded) == expected


def test_a_negation_outlives_a_rule_that_deletes_it(restore):
    assert restore("we go", "ta đi ||| 0-0 1-1", "we do not go") == "ta không đi"


def test_english_gets_a_negator_only_if_nothing_in_it_is_negative(restore):
    assert restore("ta không đi", "we go ||| 0-0 2-1", language="vi") == "we not go"
    assert restore("không rõ", "unclear ||| 1-0", language="vi") == "unclear"


@pytest.mark.parametrize(
    ("plain", "source", "decoded", "expected"),
    [
        ("forty-one cars", "", "forty-one xe ||| 0-0 1-1", "41 xe"),
        ("forty-one cars", "forty one car", "bốn mươi xe ||| 0-0 0-1 2-2", "41 xe"),
        ("forty-one cars", "forty one car", "bốn mươi mốt xe ||| 0-0 1-2 2-3", "bốn mươi mốt xe"),
        ("two hundred and five", "", "hai trăm và năm ||| 0-0 1-1 2-2 3-3", "205"),
        ("six thousand cars", "", "sáu hàng nghìn xe ||| 0-0 1-1 1-2 2-3", "6.000 xe"),
        ("nine million", "", "chín hàng triệu ||| 0-0 1-1 1-2", "9 triệu"),
        ("day twenty-first", "", "ngày twenty-first ||| 0-0 1-1", "ngày thứ 21"),
        ("twenty two", "", "thứ hai mươi hai ||| 0-0 0-1 0-2 1-3", "22"),
        ("ten-day", "", "ten-day ||| 0-0", "10-day"),
        ("two shoes", "", "đôi giày ||| 0-0 1-1", "đôi giày"),
        ("the red one", "", "cái đỏ ||| 1-1 2-0", "cái đỏ"),
    ],
)
def test_a_number_in_words_keeps_its_value(restore, plain, source, decoded, expected):
    assert restore(source or plain, decoded, plain) == expected


def test_a_vietnamese_number_in_words_keeps_its_value(restore):
    assert restore("mười ba xe", "ten three cars ||| 0-0 1-1 2-2", language="vi") == "13 cars"
    assert restore("năm ba mất", "when dad died ||| 0-0 1-1 2-2", language="vi") == "when dad died"
