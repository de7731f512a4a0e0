"""A run that is no prose stays whole in every step, though no pattern names its kind."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.english import tokens as english
from mosesprep.pipeline.preparation import make_readable, prepare
from mosesprep.segment import desegment
from mosesprep.text.escaping import escape
from mosesprep.text.tokens.codes import find_codes
from mosesprep.text.tokens.tokenizer_flags import split_hyphens
from mosesprep.values.masking import PLACEHOLDERS, mask_line
from mosesprep.vietnamese import tokens as vietnamese
from tests.examples.codes import CODES, unseen_codes

FRAMES = ["Xem {} nhé.", "{}", "Xem {}.", "Xem ({}), nhé!", "Xem “{}” nhé."]
LANGUAGES = pytest.mark.parametrize("language", [english, vietnamese], ids=["en", "vi"])


@pytest.mark.parametrize(
    "word",
    [
        *["well-known,", "(don't)", "and/or", "file(s)", "U.S.-led", "Ph.D.", "e.g.,", "TP.HCM"],
        *["US$5.3", "5%-6%", "3–4", "2.5-metre", "5/day", "so...and", "—yes", "_never_", "**so**"],
        *["end.The", "end.[3]", "yes,no", "-Đi", "nói:anh", "đồng/kg", "tế(WHO)", "-LRB-", "?!"],
    ],
)
def test_prose_is_no_code(word):
    assert list(find_codes(word)) == []


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("(f(x)),", "f(x)"),
        ("R&D's", "R&D"),
        ("-5%.", "-5"),
        ("book](https://a.org/b_(c)).", "https://a.org/b_(c)"),
        ("xem:http://a.vn", "http://a.vn"),
        ("so—a=b", "a=b"),
    ],
)
def test_the_sentence_keeps_its_marks(word, code):
    assert [word[start:end] for start, end in find_codes(word)] == [code]


def check_whole(language, code):
    for text in (frame.format(code) for frame in FRAMES):
        tokens = language.tokenize(text)
        assert code in split_hyphens(tokens).split()
        assert language.tokenize(escape(tokens)) == escape(tokens)
        assert language.detokenize(escape(tokens)) == text


@LANGUAGES
@pytest.mark.parametrize("code", CODES)
def test_a_code_is_one_token(language, code):
    check_whole(language, code)


@LANGUAGES
@given(code=unseen_codes)
def test_so_is_one_of_any_kind(language, code):
    check_whole(language, code)


@pytest.mark.parametrize("language", ["en", "vi"])
@given(code=st.sampled_from(CODES) | unseen_codes)
def test_the_engines_see_a_placeholder_for_it(language, code):
    prepared = prepare(f"Xem {code}.", language)
    texts, masks, _, _ = mask_line(prepared, language)
    assert masks[1] in PLACEHOLDERS
    assert make_readable("".join(texts[1:-1]), language) == code


@given(code=st.sampled_from([*CODES, "Max_Len", "Van_Anh", "kinh_doanh"]) | unseen_codes)
def test_it_survives_segmenting(segment, code):
    assert desegment(segment(f"Học sinh xem {code}.")) == f"Học sinh xem {code} ."
