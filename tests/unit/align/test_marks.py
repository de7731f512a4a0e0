import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.align.output.marks import mark_alike


@pytest.mark.parametrize(
    ("given_pair", "expected"),
    [
        ('"Go home.|"Về đi.', '"Go home."|"Về đi."'),
        ('Go home."|Về đi”.', '"Go home."|“Về đi”.'),
        ("It is far,” he said, “too far.|Xa lắm.", "“It is far,” he said, “too far.”|Xa lắm."),
        ("“Read “Kim” now.|- Đọc “Kim” đi.", "“Read “Kim” now.”|- Đọc “Kim” đi."),
        ("“He said, ‘Wait.|«Chờ đã.", "“He said, ‘Wait.’”|«Chờ đã.»"),
        ("It’s the boys’ turn.’|- Lượt bọn trẻ.”", "‘It’s the boys’ turn.’|- “Lượt bọn trẻ.”"),
        ("'I can't.|Tôi chịu.", "'I can't.'|Tôi chịu."),
        ("Open the file.|• Mở tệp.", "Open the file.|Mở tệp."),
    ],
)  # fmt: skip
def test_quotations_are_completed_and_a_lone_bullet_goes(given_pair, expected):
    assert "|".join(mark_alike(*given_pair.split("|"))) == expected


@pytest.mark.parametrize(
    "pair",
    [
        '"Where to?" she asked.|- Đi đâu? - Cô hỏi.',
        "“No,” he said, “never.”|— Không – anh nói, – không đời nào.",
        "'I can't,' said Tom.|Tôi chịu, - Tom nói.",
        '"But I—" he began.|“Nhưng tôi..." anh nói.',
        '" Go , " he said .|“Đi đi“, anh nói.',
        "'Tis the boys' turn, so tell 'em.|Đến lượt bọn trẻ.",
        "- Yes. - No.|- Vâng. - Không.",
        'The "best" one.|Cái tốt nhất.',
        'A 5" disk.|Đĩa 5 inch.',
        'Type " first.|Gõ " trước.',
        'It means "any".|Nghĩa là”bất kỳ” nào.',
        "Type a dot '.' here.|Gõ dấu '.' vào.",
        'He said, "Go."|Anh nói:"đi".',
    ],
)
def test_other_marks_stay(pair):
    assert "|".join(mark_alike(*pair.split("|"))) == pair


def test_each_sentence_of_a_speech_gets_its_dash():
    assert mark_alike("Sit down.”", "Ngồi đi.", "— Vào đây.") == ("“Sit down.”", "— Ngồi đi.")
    assert mark_alike("He sat down.", "Nó ngồi.", "— Vào đây.") == ("He sat down.", "Nó ngồi.")


@given(*[st.text("aB1 .,?-—\"“”‘’'", min_size=1)] * 2)
def test_nothing_is_taken_out(english, vietnamese):
    for old, new in zip((english, vietnamese), mark_alike(english, vietnamese), strict=True):
        rest = iter(new)
        assert all(character in rest for character in old)
        assert [*filter(str.isalnum, new)] == [*filter(str.isalnum, old)]


SENTENCES = st.sampled_from(["Go on.", "“Yes,” he said.", "“Wait. Stay here.”"])


@given(st.lists(SENTENCES), st.integers(0, 9), st.integers(0, 9))
def test_any_stretch_of_dialogue_is_balanced(sentences, start, size):
    text, _ = mark_alike(" ".join(" ".join(sentences).split()[start : start + size]), "")
    assert text.count("“") == text.count("”")
