import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.lexicon.spelling import LineScorer, SpellChecker, SpellingModel, learn, trigrams
from mosesprep.lexicon.spelling.context_model import windows
from mosesprep.lexicon.spelling.inventory import FULL_STOP
from mosesprep.lm import START
from mosesprep.model_file import load_model, save_model, shipped_model

WRONG = "Chúng tôi đang sử lý hồ sơ."


@pytest.mark.parametrize(
    ("line", "wrong", "right", "kind"),
    [
        (WRONG, "sử", "xử", "context"),
        ("Họ đã vào trận trung kết.", "trung", "chung", "context"),
        ("Da đình tôi sống ở đây.", "Da", "Gia", "context"),
        ("Tôi phải đi nàm việc.", "nàm", "làm", "context"),
        ("Em bé đang ngũ say.", "ngũ", "ngủ", "context"),
        ("CHÍNH PHỦ SỮA ĐỔI LUẬT", "SỮA", "SỬA", "context"),
        ("Con tôi đến trưòng học.", "trưòng", "trường", "impossible"),
        ("Nhà có bốn ngừơi.", "ngừơi", "người", "impossible"),
        ("Từ thưở nhỏ tôi đã ở đây.", "thưở", "thuở", "impossible"),
        ("Tôi đi hoc ở đây.", "hoc", "học", "impossible"),
        ("Tôi đã về nhaf rồi.", "nhaf", "nhà", "impossible"),
        ("Khôgn ai biết điều đó.", "Khôgn", "Không", "impossible"),
        ("Họ đang ngiên cứu.", "ngiên", "nghiên", "impossible"),
        ("Anh ấy vàà tôi đi chợ.", "vàà", "và", "impossible"),
        ("Tôi đã xong côngviệc này.", "côngviệc", "công việc", "impossible"),
        ("học_sinh đang ngiên_cứu &quot; nó &quot;", "ngiên", "nghiên", "impossible"),
    ],
)
def test_finds_one_error_and_suggests_the_right_syllable_first(checker, line, wrong, right, kind):
    (finding,) = checker.check(line)
    assert (finding.text, finding.suggestions[0], finding.kind) == (wrong, right, kind)
    assert line[finding.start : finding.end] == wrong


@pytest.mark.parametrize(
    "line",
    [
        "Văn hóa và văn hoá, thủy sản và thuỷ sản, kĩ thuật và kỹ thuật, lí do, qui định.",
        "Ông Nguyễn Văn Xửu gặp bà Merkel ở Đắk Lắk và Krông Pắc.",
        "Trump nói vậy với UBND và HĐND TP.HCM.",
        "Gửi email qua website hoặc livestream trên smartphone trước deadline.",
        "The man can do it in the morning, so I am on my way to the bar.",
        "Tôi uống café với Pelé, mua ôtô, vắcxin và cà-phê.",
        "Hàm get_tokn ghi vào https://example.org/trogn hoặc ho.tro@example.org.",
        'Họ <n translation="sử lý">xử lý</n> @num@ hồ sơ.',
        "Ta tính $x_{ij}$ và `nhaf` cho mỗi từ.",
        "ông obama gặp bà merkel ở berlin .",
        "",
    ],
)
def test_leaves_alone(checker, line):
    assert checker.check(line) == []


@pytest.mark.parametrize(
    "line",
    [
        "Con bé sợ quá, hai chân run lên bần bật.",
        "Bà chìa tay ra rồi mỉm cười.",
        "“Suỵt!” Cáo nói.",
        "Chị ở lại trông Hoa, còn em đi mua gạo.",
        "Con không thể để mợ một mình bên ấy.",
        "Tan hội, ai lại về nhà nấy.",
        "Chẳng ai đoán được những ý nghĩ trong đầu lão.",
        "Lúc nãy, gió còn to.",
        "Ờm, có làm được không nhở?",
        "Tui hổng biết, để mai tui hỏi ổng nha.",
        "Ngươi dám cãi lời trẫm sao?",
        "Trời ơiii, đẹp quáaa, hihi!",
        "Chạy lệnh git fetch rồi git pull để lấy mã mới.",
        "Sau đó, lệnh liệt kê ls cho thấy giá 5.000 đ mỗi ký.",
        "Luc: Mong sớm được gặp lại anh.",
        "Đoàng! Đoàng!",
        "Bữa hổm chả mua cái xe xịn, bự lắm.",
    ],
)
def test_stories_speech_and_commands_are_not_reported(checker, line):
    assert checker.check(line) == []


@pytest.mark.parametrize(
    "line",
    [
        "Làm như vầy là được.",
        "Lân truyền đem ngựa ra.",
        "Hãy chọn vùng dữ liệuX của bạn.",
        "Ứng dụng chat này dùng lệnh cat và lệnh tar.",
        "Tôi khôg... không biết.",
        "Ngon quáa đi mất.",
        "Grừm! Con hổ quay lại.",
        "Bà mua bộ ghế xalông mới.",
        "Ông là một thi gia đời Tống.",
        "Họ cho người chạy vào Nam cáo cấp.",
        "Lời của một kẻ kích động vẫn động viên hiệu quả nhiều người.",
    ],
)
def test_fixing_spares_what_may_be_a_name_a_symbol_a_cry_or_a_loan(checker, line):
    assert checker.fix(line) == line


@pytest.mark.parametrize(
    ("line", "wrong", "right"),
    [
        ("Em xin lổi anh.", "lổi", "lỗi"),
        ("Lão bảo: - Chẳng còn nguời nào ở nhà cả.", "nguời", "người"),
        ("Lệnh này sẽ kich hoạt dịch vụ.", "kich", "kích"),
        ("Anh Collins noí, rất khẽ.", "noí", "nói"),
    ],
)
def test_what_is_sure_is_fixed_in_any_genre(checker, line, wrong, right):
    assert checker.fix(line) == line.replace(wrong, right)


def test_a_syllable_that_a_space_has_split_is_reported_and_not_fixed(checker):
    line = "Dòng sông ấy vẫn chảy cuồn cuộ n."
    assert "cuộ" in [finding.text for finding in checker.check(line)]
    assert checker.fix(line) == line


def test_a_missing_space_is_put_in_without_changing_a_letter(checker):
    (finding,) = checker.check("Tôi đến theo lời mời củaThu.")
    assert finding.suggestions[0] == "của Thu"


def test_suggestions_follow_the_lines_tone_style(checker):
    assert checker.fix("Thuỷ sản và văn hoas của họ") == "Thuỷ sản và văn hoá của họ"
    assert checker.fix("Thủy sản và văn hoas của họ") == "Thủy sản và văn hóa của họ"


def test_offsets_count_nfc_characters_and_fixing_keeps_the_rest(checker):
    line = "\u200b😀 ﬁle  Ðây\u00a0là nơi họ sản suất gạo."
    decomposed = unicodedata.normalize("NFD", line)
    (finding,) = checker.check(decomposed)
    assert (finding.start, finding.end) == (line.index("suất"), line.index("suất") + 4)
    assert checker.fix(decomposed) == decomposed.replace(
        unicodedata.normalize("NFD", "suất"), "xuất"
    )


def test_own_words_are_never_reported(checker):
    own = SpellChecker(checker.model, words=["sử lý", "bụg"])
    found = own.check(f"{WRONG} Tôi bị đau bụg. Họ sản suất gạo.")
    assert [finding.text for finding in found] == ["suất"]


PIECES = [*WRONG.split(), "trưòng", "hoc", "Khôgn", "the", "nhaf", "An", "<b>", "_", "\n", "\u0301"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map(" ".join)


@given(TEXTS)
def test_lines_are_checked_apart_and_findings_point_at_their_text(checker, text):
    lines, findings = text.split("\n"), checker.check(text)
    apart = [(n, *each[1:6]) for n, line in enumerate(lines, 1) for each in checker.check(line)]
    assert [each[:6] for each in findings] == apart
    for line, start, end, found, *_ in findings:
        assert unicodedata.normalize("NFC", lines[line - 1])[start:end] == found
    fixed = checker.fix(text)
    assert fixed.count("\n") == text.count("\n")
    assert (fixed != text) == any(finding.fix for finding in findings)


def test_line_numbers_run_on_through_a_long_text(checker):
    text = "Hôm nay trời đẹp.\n" * 9000 + WRONG
    assert [finding.line for finding in checker.check(text)] == [9001]


def test_offsets_run_on_through_a_very_long_line(checker):
    line = "Hôm nay trời đẹp. " * 20_000 + WRONG
    found = checker.check(unicodedata.normalize("NFD", f"Chào.\n{line}\n{WRONG}"))
    assert [(each.line, each.start) for each in found] == [(2, line.index("sử")), (3, 15)]


def test_a_syllable_that_a_tokeniser_tore_apart_is_reported_once_and_not_fixed(checker):
    (finding,) = checker.check("họ đã đươ \u0323 c về nhà .")
    assert (finding.kind, finding.suggestions, finding.fix) == ("impossible", (), None)


def test_learns_what_recurs_but_not_a_single_error(checker, framed):
    corpus = [*framed("cây bụg"), *framed("trung kết"), WRONG]
    text = f"Người ta trồng cây bụg.\nHọ vào trung kết.\n{WRONG}"
    assert [finding.text for finding in checker.check(text)] == ["bụg", "trung", "sử"]
    learned = SpellChecker(learn(corpus, checker.model))
    assert [finding.text for finding in learned.check(text)] == ["sử"]


def test_refuses_to_learn_from_no_vietnamese(checker):
    with pytest.raises(MosesprepError, match="no Vietnamese"):
        learn(["", "12345 !"], checker.model)


@given(st.lists(st.lists(st.integers(3, 8), min_size=1, max_size=6), min_size=1, max_size=12))
def test_pruned_and_mixed_trigrams_add_up_to_one_and_survive_packing(sentences):
    numbers = np.array([number for each in sentences for number in (START, *each)], np.int32)
    whole = trigrams.estimate_trigrams(numbers, 10)
    pruned = trigrams.prune(whole, [counts > 1 for counts in trigrams.count(whole, numbers)])
    model = trigrams.mix(whole, pruned, 0.3)
    for context in model[1].keys:
        total = (10 ** trigrams.log_probs(model, context << 16 | np.arange(10))).sum()
        assert total == pytest.approx(1, abs=1e-3)
    for level, read in zip(pruned, trigrams.unpack(trigrams.pack(pruned, "x"), "x"), strict=True):
        assert level.keys.tolist() == read.keys.tolist()
        assert level.log_probs == pytest.approx(read.log_probs, abs=0.09)


@given(st.lists(st.sampled_from([START, FULL_STOP, 20, 21]), max_size=9), st.data())
def test_a_window_holds_its_own_sentence_and_nothing_else(before, data):
    sentence = [*range(30, 30 + data.draw(st.integers(1, 5))), FULL_STOP]
    alone = np.array([START, *sentence, START])
    among = np.array([START, *before, FULL_STOP, *sentence, *before, START])
    places = np.arange(1, len(sentence))
    assert (windows(among, places + len(before) + 1) == windows(alone, places)).all()


@pytest.mark.parametrize(
    "name", ["syllable_gaps_3", "confusions", "hidden", "context_targets", "genre_odds"]
)
def test_a_damaged_model_is_refused(tmp_path, name):
    arrays = load_model(shipped_model("spelling.npz"), "spelling", 2)
    kept = {key: array for key, array in arrays.items() if array.ndim}
    save_model(tmp_path / "cut.npz", "spelling", 2, kept | {name: arrays[name][..., :-1]})
    with pytest.raises(MosesprepError, match="damaged"):
        SpellingModel.load(tmp_path / "cut.npz")


def test_perplexity_rises_with_errors_and_disorder():
    lines = ["Chúng tôi đang xử lý hồ sơ.", WRONG, "sơ lý tôi. hồ Chúng xử đang", ""]
    scorer = LineScorer()
    clean, misspelt, shuffled, blank = together = scorer.perplexities("\n".join(lines))
    assert blank == 1 < clean < misspelt < shuffled
    assert together == pytest.approx([scorer.perplexities(line)[0] for line in lines])
