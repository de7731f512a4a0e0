import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.pipeline.corpus_style import TokenStyle
from mosesprep.pipeline.preparation import make_readable, prepare


@pytest.mark.parametrize("language", ["en", "vi"])
@pytest.mark.parametrize("text", ["Tin mới | Thể thao [2]", "Biến max_len lưu."])
def test_reserved_characters_are_escaped_and_come_back(language, text):
    prepared = prepare(text, language)
    assert not set(prepared) & set("|[]_")
    assert make_readable(prepared, language) == text


def test_tokens_are_escaped_once_and_otherwise_kept():
    line = " <s>  a|||b &amp; do n’t <wall/>"
    expected = "&lt;s&gt; a&#124;&#124;&#124;b &amp; do n&apos;t &lt;wall/&gt;"
    assert prepare(line, "en", tokenized=True, source=True) == expected


@given(st.text(), st.sampled_from(["en", "vi"]), st.booleans())
def test_any_text_keeps_its_lines_and_is_safe_for_the_engines(text, language, tokenized):
    prepared = prepare(text, language, tokenized=tokenized)
    assert prepared.count("\n") == text.count("\n")
    assert not set(prepared) & set("|<>[]_\t\r")


@pytest.mark.parametrize(
    ("corpus", "expected"),
    [
        ("it doesn 't ( well-known )", "I don &apos;t ( say &quot; so-so &quot; )"),
        ("it does n't ( well @-@ known )", "I do n&apos;t ( say &quot; so @-@ so &quot; )"),
        ("-LRB- `` a '' -RRB-", "I don &apos;t -LRB- say `` so-so &apos;&apos; -RRB-"),
    ],
)
def test_new_text_is_tokenised_as_the_corpus_was(corpus, expected):
    style = TokenStyle.of([prepare(corpus, "en", tokenized=True)])
    assert style.apply(prepare('I don’t (say "so-so")', "en", source=True)) == expected


def test_a_corpus_that_splits_hyphens_does_not_split_values():
    style = TokenStyle.of(["well @-@ known"])
    line = prepare('<a id="x-y">so-so</a> a-b.org 2031-05-12', "en")
    assert style.apply(line) == line.replace("so-so", "so @-@ so")


def test_an_entity_in_an_address_or_a_tag_comes_back():
    text = 'See <a href="?a&amp;b">http://a.org/?a&amp;b</a>.'
    assert make_readable(prepare(text, "en"), "en") == text


def test_a_dollar_sign_keeps_its_country_and_not_an_article():
    assert prepare("A $5 bill, A$6 or US$7, X$8", "en") == "A $ 5 bill , A$ 6 or US$ 7 , X $ 8"


@pytest.mark.parametrize("language", ["en", "vi"])
def test_a_tag_does_not_part_a_number_from_its_sign(language):
    expected = "&lt;b&gt; -5 &lt;/b&gt; a &lt;wall/&gt; b"
    assert prepare("<b>-5</b> a<wall/>b", language) == expected
