import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.align.scores.terms import read_terms
from mosesprep.links.terms import any_term, cut_words, english_term, plain_spelling, token_parts


@pytest.mark.parametrize(
    ("raw", "tokens", "term"),
    [
        ("“Children didn’t sing”", '" children did n\'t sing "', english_term),
        ("(1,500 well-known cities)", "( 1,500 well-known cities )", english_term),
        ("Hòa bình, kỹ thuật: 2,5%", "hoà_bình , kĩ_thuật : 2,5 %", any_term),
    ],
)
def test_raw_text_has_the_terms_that_the_linker_finds_in_its_tokens(raw, tokens, term):
    linked = [term(part) for token in tokens.split() for part in token_parts(token)]
    assert [term(plain_spelling(word)) for word in cut_words(raw)] == linked


@given(st.lists(st.text(st.characters())))
def test_any_sentence_gets_one_row_of_terms(sentences):
    terms = read_terms(sentences, english_term)
    assert len(terms.offsets) == len(sentences) + 1
    assert all(terms.words)
