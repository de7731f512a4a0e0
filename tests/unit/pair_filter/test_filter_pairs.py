import unicodedata
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.pair_filter import pairs as pairs_module
from mosesprep.pair_filter.pairs import filter_pairs
from mosesprep.pair_filter.verdicts import Reason
from mosesprep.pipeline.preparation import prepare
from mosesprep.text.pairs import read_parallel

EN = "The government said on Monday that it would build three new bridges over the river."
VI = "Hôm thứ Hai, chính phủ cho biết sẽ xây ba cây cầu mới bắc qua sông."
OTHER_VI = "Con mèo của bà tôi thích ăn cá và ngủ cả ngày bên cạnh bếp lửa ấm áp."


def reasons(pairs, **options):
    return [verdict.reason for verdict in filter_pairs(pairs, **options)]


@pytest.fixture(scope="module")
def clean(sample):
    return list(read_parallel(sample / "train.en", sample / "train.vi"))


@pytest.mark.parametrize(
    ("english", "vietnamese", "reason"),
    [
        ("", "", Reason.NO_WORDS),
        (EN, " ", Reason.NO_WORDS),
        ("* * *", "***", Reason.NO_WORDS),
        ("→ https://example.org/en", "→ https://example.org/vi", Reason.NO_WORDS),
        ("Getting started . . . . . . 12", "Bắt đầu . . . . . . 14", Reason.CONTENTS),
        ("Preface.......... vii", "Lời nói đầu.......... ix", Reason.CONTENTS),
        ("3.2 Setting up a server 45", "3.2 Thiết lập máy chủ 47", Reason.CONTENTS),
        ("if (n > 0) { n = n + 1; } # add", "if (n > 0) { n = n + 1; } # cộng", Reason.CODE),
        (EN, EN, Reason.UNTRANSLATED),
        (EN, EN.upper().rstrip("."), Reason.UNTRANSLATED),
        (VI, VI, Reason.UNTRANSLATED),
        (f"Section 2: {EN}", f"Phần 2: {EN}", Reason.UNTRANSLATED),
        ("Example 2. Using a disk", "Ví dụ 2. Using a disk", Reason.UNTRANSLATED),
        (VI, EN, Reason.SWAPPED),
        ("Le gouvernement va construire trois nouveaux ponts.", VI, Reason.WRONG_LANGUAGE),
        ("Die Regierung wird drei neue Brücken bauen.", VI, Reason.WRONG_LANGUAGE),
        ("Come ordinate, mio signore.", "Xin tuân lệnh ngài.", Reason.WRONG_LANGUAGE),
        ("Where are you?", "Où es-tu là?", Reason.WRONG_LANGUAGE),
        ("政府周一表示将在河上建三座新桥。", VI, Reason.WRONG_LANGUAGE),
        (EN, "政府周一表示将在河上建三座新桥。", Reason.WRONG_LANGUAGE),
        (EN, "Lundi, l'État a annoncé la construction de trois ponts.", Reason.WRONG_LANGUAGE),
        (EN, "Chinh phu cho biet se xay ba cay cau moi bac qua song.", Reason.WRONG_LANGUAGE),
        (EN, "My grandmother's cat likes to sleep all day.", Reason.WRONG_LANGUAGE),
        (EN, OTHER_VI, Reason.UNRELATED),
        (EN, "Hôm thứ Hai, chính phủ cho biết.", Reason.PARTIAL),
        (EN, f"{VI} {OTHER_VI} Trời đã tối và mọi người về nhà.", Reason.PARTIAL),
        ("The farm has 40 cows.", "Trang trại có 90 con bò.", Reason.NUMBER),
        ("The farm has 40 cows.", "Trang trại có 400 con bò.", Reason.NUMBER),
        ("He left in May 1998.", "Ông ấy rời đi vào tháng 5 năm 1989.", Reason.NUMBER),
        ("It costs 2.5 million dollars.", "Nó có giá 2,7 triệu đô la.", Reason.NUMBER),
        ("It costs 6 billion dollars.", "Nó có giá 6 triệu đô la.", Reason.NUMBER),
        ("Copied %d files to %s.", "Đã chép các tập tin vào %s.", Reason.PLACEHOLDER),
        ("Delete the file %s now.", "Xóa tập tin %d ngay.", Reason.PLACEHOLDER),
        ("Welcome back, {name}!", "Chào mừng trở lại, {tên}!", Reason.PLACEHOLDER),
        ("The water isn't cold.", "Nước lạnh.", Reason.NEGATION),
        ("We have never sold the new house.", "Chúng tôi đã bán ngôi nhà mới.", Reason.NEGATION),
        ("There is no milk in the kitchen.", "Có sữa trong bếp.", Reason.NEGATION),
        ("Yesterday", "昨天", Reason.WRONG_LANGUAGE),
        ("Next page", "previous chapter", Reason.WRONG_LANGUAGE),
        (EN * 200, VI * 200, Reason.TOO_LONG),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_pair_gets_its_reason(english, vietnamese, reason):
    assert reasons([(english, vietnamese), (EN, VI)]) == [reason, None]


@pytest.mark.parametrize(
    "pair",
    [
        ("Who?", "Ai?"),
        ("“Hello, Tom!”", "— Chào Tom!"),
        (
            "[Tom] Wait....",
            "[Tom] Khoan....",
        ),
        ("Nguyễn Trãi Street", "Đường Nguyễn Trãi"),
        ("I had phở in Los Angeles.", "Tôi đã ăn phở ở Los Angeles."),
        ("Click <b>Save</b> to keep %s.", "Nhấn <b>Lưu</b> để giữ %s."),
        ("Run apt update first.", "Trước tiên hãy chạy apt update."),
        ("3.5 million people left in 1990", "3.5 triệu người đã ra đi năm 1990"),
        ("They hired 5 cooks in March.", "Họ thuê năm đầu bếp vào tháng 3."),
        ("We have 2 boats and twenty-five nets.", "Chúng tôi có hai chiếc thuyền và 25 tấm lưới."),
        ("It costs 2.5 million dollars.", "Nó có giá 2.500.000 đô la."),
        ("It costs 1.5 billion dollars.", "Nó có giá 1.500 triệu đô la."),
        ("The city has 120 000 people.", "Thành phố có 120.000 người."),
        ("The train leaves at 3 pm.", "Tàu rời đi lúc 15 giờ."),
        ("The train leaves at 1730.", "Tàu rời đi lúc 17h30."),
        ("He was famous in the 1980s.", "Ông ấy nổi tiếng vào thập niên 80."),
        ("The school is 10 miles from my house.", "Trường học cách nhà tôi 16 km."),
        ("The ticket costs $4.", "Vé có giá 100.000 đồng."),
        ("Nine thousand three hundred and sixty-one books.", "9.361 cuốn sách."),
        ("Copy %s to %u folders", "Chép vào %2$d thư mục tập tin %1$s"),
        ("This question is not easy.", "Câu hỏi này khó."),
        ("Isn't the water cold?", "Nước lạnh nhỉ."),
        ("He is not only rich but also kind.", "Anh ấy vừa giàu vừa tốt bụng."),
        ("Is the water cold?", "Nước có lạnh không?"),
        ("To-night! To-night!", "Tối nay! Tối nay!"),
        ("Syscall %d needs %d params", "Lời gọi hệ thống %d cần %d tham số"),
        ("The long war ended.", "Thế là cuộc chiến tranh dài ấy rốt cuộc cũng đã kết thúc!"),
    ],
)
def test_an_unusual_translation_stays(pair):
    assert reasons([pair]) == [None]


def test_raw_tokenised_and_segmented_text_score_alike():
    pair = "They don't sell the students' books, sir.", "Họ không bán sách của học sinh, thưa ông."
    tokens = prepare(pair[0], "en"), prepare(pair[1], "vi")
    forms = [
        pair,
        tokens,
        (pair[0].replace("don't", "do n’t"), tokens[1].replace("học sinh", "học_sinh")),
        (pair[0], unicodedata.normalize("NFD", pair[1])),
    ]
    verdicts = list(filter_pairs(forms))
    assert [verdict.score for verdict in verdicts] == pytest.approx([verdicts[0].score] * 4)
    assert [verdict.reason for verdict in verdicts] == [None, *[Reason.REPEAT] * 3]


TERMS = (
    "iguana kỳ nhông|cicada ve sầu|sabotage phá hoại|tofu đậu phụ|magenta đỏ tía|cinema rạp phim|"
    "fluorine flo|yen yên|hydrate hydrat|sad buồn|peel vỏ|river sông|pancreas tụy|loud to"
)


def test_rare_terms_stay_unless_most_are_in_another_language():
    assert set(reasons([term.split(" ", 1) for term in TERMS.split("|")])) == {None}
    german = "Kühlschrank Schlüssel Gemüse Mädchen Straße Brücke Frühstück Löffel Küche Größe"
    assert set(reasons([(word, "đồ vật") for word in german.split()])) == {Reason.WRONG_LANGUAGE}


def test_near_copies_are_repeats_but_other_translations_are_not():
    pairs = [
        ("I have 2 cats.", "Tôi có 2 con mèo."),
        ("i have  2 cats", "TÔI CÓ 2 CON MÈO!"),
        ("I have 2 cats.", "Em có 2 con mèo."),
        ("Cats I have 2.", "Tôi có 2 con mèo."),
    ]
    assert reasons(pairs) == [None, Reason.REPEAT, None, None]
    assert reasons(pairs, keep_repeats=True) == [None] * 4


def test_a_pair_that_differs_in_a_value_is_no_repeat():
    values = "C C# C++ 5 -5 $5 €5 5% 25 2.5 %s %d a@example.org b@example.org 🙂".split()  # noqa: SIM905
    assert set(reasons([(f"I want {it} now.", f"Tôi muốn {it} ngay.") for it in values])) == {None}
    wrong_first = [("I have 2 cats.", f"Tôi có {count} con mèo.") for count in (3, 2)]
    assert reasons(wrong_first) == [Reason.NUMBER, None]


@given(st.integers(1, 10**9), st.sampled_from([".", ",", " ", ""]))
def test_a_number_may_change_its_separators(number, separator):
    written = f"{number:,}".replace(",", separator)
    pair = f"We counted {number:,} birds today.", f"Hôm nay chúng tôi đếm được {written} con chim."
    assert reasons([pair]) == [None]


def test_a_free_translation_stays_once_if_an_aligner_is_sure():
    free = "He did not say a word to her all day.", "Suốt hôm ấy chàng cứ lặng thinh như thóc."
    pairs = [*[(EN, OTHER_VI)] * 20, free, free]
    assert reasons(pairs)[-2:] == [Reason.UNRELATED] * 2
    assert reasons(pairs, sure=[True] * 22)[-3:] == [Reason.UNRELATED, None, Reason.REPEAT]


def test_a_pair_that_the_user_vouches_for_stays_once():
    pairs = [("Hoa Binh, 2", "Hòa Bình, 2"), (EN, EN), (EN, OTHER_VI), (EN, OTHER_VI)]
    keep = [("Hoa Binh , 2", "Hoà_Bình , 2"), (EN, OTHER_VI)]
    assert reasons(pairs, keep=keep) == [None, Reason.UNTRANSLATED, None, Reason.REPEAT]


def test_the_sample_stays_and_most_of_it_goes_when_shifted(clean):
    assert set(reasons(clean)) == {None}
    shifted = [(clean[n][0], clean[n - 200][1]) for n in range(len(clean))]
    assert reasons(shifted).count(None) < 0.15 * len(clean)


def test_a_doubtful_pair_scores_higher_in_a_clean_corpus(clean):
    proverb = "Better late than never.", "Có còn hơn không."
    among_clean, among_noise = (
        next(filter_pairs([proverb, *others])).score for others in (clean, [(EN, OTHER_VI)] * 99)
    )
    assert among_clean > among_noise


def test_workers_change_nothing_and_repeats_are_found_across_blocks(clean, monkeypatch):
    monkeypatch.setattr(pairs_module, "BLOCK_PAIRS", 100)
    pairs = [*clean, (EN, OTHER_VI), clean[0]]
    verdicts = list(filter_pairs(pairs))
    assert [verdict.reason for verdict in verdicts[-2:]] == [Reason.UNRELATED, Reason.REPEAT]
    assert list(filter_pairs(pairs, workers=2)) == verdicts


def test_it_reads_only_a_little_ahead():
    endless = ((f"{number}", "") for number in count())
    assert len(list(islice(filter_pairs(endless), 5))) == 5


LINE = st.text() | st.lists(st.sampled_from([*EN.split(), *VI.split(), *"_'.<&\n"])).map(" ".join)


@given(st.lists(st.tuples(LINE, LINE), max_size=4))
def test_any_text_gets_a_verdict_and_comes_back_unchanged(pairs):
    verdicts = list(filter_pairs(pairs))
    assert [verdict[:2] for verdict in verdicts] == pairs
    assert all(0 <= verdict.score <= 1 for verdict in verdicts)
