import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.segment import METHODS, desegment
from mosesprep.segment.plain import normalize_block
from mosesprep.segment.segmenter import Segmenter
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese.tokens import tokenize

SYLLABLES = "học sinh viên thông tin truyền hai mươi sạch sành sanh của"
NAMES = "Nguyễn Văn An Hà Nội Ông Bush W. TP. HCM X max 12 a@b.vn"
WORDS = [*SYLLABLES.split(), *NAMES.split()]
OTHERS = [*".,-\"'&<\n\u0301", "&amp;", "@-@", "<wall/>", "www.a.vn/"]


def texts(gaps):
    tokens = st.sampled_from(WORDS) | st.sampled_from(WORDS + OTHERS)
    pairs = st.lists(st.tuples(tokens, st.sampled_from(gaps)), max_size=20)
    return pairs.map(lambda pairs: "".join(token + gap for token, gap in pairs))


def has_only_bare_joins(once, twice):
    """Without an accented word, nothing tells a name from an identifier such as `Max_Len`."""
    return all(
        old == new
        or (new == old.replace("_", "&#95;") and "".join(re.findall(r"\w_\w", old)).isascii())
        for old, new in zip(once.split("\n"), twice.split("\n"), strict=True)
    )


unsegmented = texts([" ", " ", " ", " ", "", "_x ", " _"])
anything = texts([" ", " ", " ", " ", "", "_", "_", "__", "&#95;"]) | st.text()


@pytest.mark.parametrize("method", METHODS)
@given(text=anything, tokenized=st.booleans(), escape=st.booleans())
def test_segmenting_twice_changes_nothing(segmenters, method, text, tokenized, escape):
    once = segmenters[method].segment(text, tokenized=tokenized, escape=escape)
    assert once.count("\n") == text.count("\n")
    twice = segmenters[method].segment(once, tokenized=tokenized, escape=escape)
    assert twice == once or (not tokenized and has_only_bare_joins(once, twice))


@given(text=anything)
def test_own_words_keep_that_so(model, text):
    segment = Segmenter(words=["sinh viên", "max 12", "tin truyền hai"], model=model).segment
    once = segment(text)
    assert segment(once) == once or has_only_bare_joins(once, segment(once))


@pytest.mark.parametrize("method", METHODS)
@given(text=unsegmented)
def test_desegmenting_returns_the_tokens(segmenters, method, text):
    tokens = tokenize(normalize(text))
    assert desegment(segmenters[method].segment(text)) == tokens
    assert desegment(segmenters[method].segment(tokens, tokenized=True)) == tokens


@pytest.mark.parametrize("method", METHODS)
@given(text=anything, pos=st.booleans())
def test_a_line_ignores_its_neighbours(segmenters, method, text, pos):
    alone = [segmenters[method].segment(line, pos=pos) for line in text.split("\n")]
    assert segmenters[method].segment(text, pos=pos).split("\n") == alone


@given(st.lists(st.sampled_from(SYLLABLES.split()), min_size=2, max_size=12).map(" ".join))
def test_case_changes_no_join(segment, text):
    assert segment(text.upper()).lower() == segment(text.capitalize()).lower() == segment(text)


@given(st.text() | st.text("aếÐð\u00a0\u200b€…\n\r"))
def test_the_quick_check_misses_nothing_to_normalise(text):
    assert normalize_block(text.encode() + b"\n").decode() == normalize(text) + "\n"
