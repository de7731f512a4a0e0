import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sacremoses import MosesTokenizer, NonbreakingPrefixes

from mosesprep.english.tokens import detokenize, tokenize
from mosesprep.text.tokens.atoms import word_atoms


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Mr. Ba's dog (a pug) didn't bark.", "Mr. Ba 's dog ( a pug ) didn 't bark ."),
        ("It costs $1,250.50, see No. 5.", "It costs $ 1,250.50 , see No. 5 ."),
        ("It is worth €1.2bn.", "It is worth € 1.2bn ."),
        ('He said: "Go."', 'He said : " Go . "'),
    ],
)
def test_moses_conventions_and_back(text, tokens):
    assert tokenize(text) == tokens
    assert detokenize(tokens) == text


def test_escapes_stay_whole():
    assert tokenize("Lan &amp; Mai don&apos;t") == "Lan &amp; Mai don &apos;t"


@pytest.mark.parametrize("tokens", ["I don &apos;t", "I do n't", "a well @-@ known @num@ ."])
def test_tokens_are_not_torn_again(tokens):
    assert tokenize(tokens) == tokens


@pytest.mark.parametrize(
    "text", ["A '1' or '12' or 'twas", "5'sx 5'xs (Apollo-11), (Art. 12) art. 12"]
)
def test_pieces_of_one_shape_can_differ(text):
    assert tokenize(text) == MosesTokenizer("en").tokenize(text, escape=False, return_str=True)


def test_treebank_negation_is_rejoined():
    assert detokenize("I do n't know .") == "I don't know."


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from(" \n.'&,")))
def test_only_spaces_change(text):
    tokens = tokenize(text)
    assert ["".join(line.split()) for line in tokens.split("\n")] == [
        "".join(line.split()) for line in text.split("\n")
    ]


PIECES = [*'aZs5é..,()?“”"   ', "x-x", "$ ", "% ", "xx", "No", "Mr", "Ph", "cat", "..", "12"]


@given(st.lists(st.sampled_from(PIECES), min_size=10, max_size=60).map("".join))
def test_any_mixture_without_a_code_is_tokenized_as_by_sacremoses(text):
    text = " ".join(word for word in text.split() if not word_atoms(word))
    assume(not re.search(r"[0-9]\.[0-9]+[A-Za-z]+\.", text))
    assert tokenize(text) == MosesTokenizer("en").tokenize(text, escape=False, return_str=True)


def test_every_abbreviation_of_sacremoses_is_cut_as_it_does():
    words = [entry.split()[0] for entry in NonbreakingPrefixes().words("en")]
    text = " ".join(f"{word}. Then {word}. 5 {word}, {word}. so" for word in [*words, "car", "12"])
    assert tokenize(text).split() == MosesTokenizer("en").tokenize(text, escape=False)
