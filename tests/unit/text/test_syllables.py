import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.text.tokens.syllables import (
    ONSETS,
    RHYMES,
    TONES,
    Syllable,
    is_syllable,
    one_spelling,
    parse_syllable,
    place_tone_marks,
    spell,
    split_tone,
    unaccented,
)


@pytest.mark.parametrize(
    ("text", "onset", "rhyme"),
    [("Nghiêng", "ngh", "iêng"), ("gì", "gi", "i"), ("giếng", "gi", "iêng"), ("quả", "qu", "a")],
)
def test_parts(text, onset, rhyme):
    assert parse_syllable(text)[:2] == (onset, rhyme)


@pytest.mark.parametrize("text", ["", "max", "cat", "ce", "nghà", "tóàn", "học sinh", "b"])
def test_impossible_spellings(text):
    assert not is_syllable(text)


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (None, "toán của quả Giá người hòa hoà THUỶ khuỷu café"),
        ("old", "toán của quả Giá người hòa hòa THỦY khuỷu café"),
        ("new", "toán của quả Giá người hoà hoà THUỶ khuỷu café"),
    ],
)
def test_tone_marks(run, style, expected):
    text = "tóan cuả qủa Gía ngừơi hòa hoà THUỶ khủyu café"
    assert place_tone_marks(text, style) == expected
    assert run("normalize", "--tones", style or "repair", stdin=text).out == expected + "\n"
    assert run("normalize", stdin=text).out == text + "\n"


@given(st.builds(Syllable, *map(st.sampled_from, (ONSETS, RHYMES, TONES))))
def test_styles_convert_into_each_other(syllable):
    old, new = spell(syllable, "old"), spell(syllable, "new")
    if parse_syllable(old) == syllable:
        assert place_tone_marks(old, "new") == new
        assert place_tone_marks(new, "old") == old


def test_variants_get_one_spelling():
    variants = ["hòa", "hoà", "thủy", "kỹ", "quý", "vỹ", "tay", "ấy", "hoàn", "sky"]
    expected = ["hoà", "hoà", "thuỷ", "kĩ", "quí", "vĩ", "tay", "ấy", "hoàn", "sky"]
    assert list(map(one_spelling, variants)) == expected


def test_marks_come_off():
    assert split_tone("đường") == ("đương", TONES[1])
    assert unaccented("đà nẵng") == "da nang"
