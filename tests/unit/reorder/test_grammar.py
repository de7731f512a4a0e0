"""The attributes of words and clauses, and contractions, on hand-built parses."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.english.tree_files import TreeText, cut_trees
from mosesprep.errors import MosesprepError
from mosesprep.reorder import Reorderer, parse_rules
from mosesprep.reorder.rule_file import format_rules
from mosesprep.reorder.rules import CLOSED_DOMAINS, GRAMMAR_ATTRIBUTES
from mosesprep.reorder.sentence import Sentence
from tests.unit.reorder.trees import RandomParser, reorder, rules_of

HAS_NOT_WON = "Ann~NNP~4~nsubj has~VBZ~4~aux not~RB~4~neg won~VBN~0~ROOT"
WAS_CAUGHT = "He~PRP~3~nsubjpass was~VBD~3~auxpass caught~VBN~0~ROOT and~CC~3~cc"
IS_BEING_BUILT = "It~PRP~4~nsubjpass is~VBZ~4~aux being~VBG~4~auxpass built~VBN~0~ROOT"
TWO_SENTENCES = (
    "I~PRP~2~nsubj go~VBP~0~ROOT .~.~2~punct Do~VBP~6~aux you~PRP~6~nsubj think~VB~2~parataxis "
    "he~PRP~8~nsubj knows~VBZ~6~ccomp ?~.~6~punct"
)


def having(condition, annotated):
    marked = reorder(annotated, rules_of(f"mark every node with * if node.{condition}")).split()
    return " ".join(word for before, word in pairwise(marked) if before == "*")


@pytest.mark.parametrize(
    ("annotated", "condition", "expected"),
    [
        (HAS_NOT_WON, "voice=active", "won"),
        (HAS_NOT_WON, "aspect=perfect", "won"),
        (HAS_NOT_WON, "polarity=negative", "won"),
        (HAS_NOT_WON, "auxiliary=has", "won"),
        (IS_BEING_BUILT, "voice=passive", "built"),
        (IS_BEING_BUILT, "aspect=progressive", "built"),
        (f"{WAS_CAUGHT} fined~VBN~3~conj", "voice=passive", "caught fined"),
        (f"{WAS_CAUGHT} paid~VBN~3~conj it~PRP~5~dobj", "voice=passive", "caught"),
        (f"{WAS_CAUGHT} died~VBD~3~conj", "voice=passive", "caught"),
        ("a~DT~3~det stolen~VBN~3~amod car~NN~0~ROOT", "voice=adjectival", "stolen"),
        ("cars~NNS~0~ROOT stolen~VBN~1~acl", "voice=passive", "stolen"),
        # The parser's usual mistakes.
        ("They~PRP~2~nsubj attacked~VBN~0~ROOT", "voice=passive", ""),
        ("Go~VB~0~ROOT and~CC~1~cc set~VBD~1~conj it~PRP~3~dobj", "tag=VB", "Go set"),
        ("Run~VBN~0~ROOT to~IN~1~prep", "voice=passive", ""),
        ("has~VBZ~0~ROOT since~RB~1~advmod fled~VBN~1~acl", "voice=active", "has fled"),
        ("No~DT~2~det dog~NN~3~nsubj barked~VBD~0~ROOT", "polarity=negative", "barked"),
        ("It~PRP~2~nsubj is~VBZ~0~ROOT too~RB~4~advmod hot~JJ~2~acomp", "complement=acomp", "is"),
        ("two~CD~3~nummod old~JJ~3~amod men~NNS~0~ROOT", "number=counted", "men"),
        ("lots~NNS~0~ROOT of~IN~1~prep men~NNS~2~pobj", "number=counted", "men"),
        ("cars~NNS~0~ROOT physics~NNS~1~conj maxTries~NNS~1~conj", "number=plural", "cars"),
        (TWO_SENTENCES, "clause=yes-no", "Do you think"),
        (TWO_SENTENCES, "mood=question", "I go Do you think he knows"),
        ("Who~WP~2~nsubj came~VBD~0~ROOT ?~.~2~punct", "clause=wh", "Who came"),
    ],
)
def test_attributes(annotated, condition, expected):
    assert having(condition, annotated) == expected


@pytest.mark.parametrize(
    ("auxiliaries", "expected"),
    [("(VBZ has) (RB not)", "Ann has not won"), ("(VBD was) (RB not)", "Ann was not * won")],
)
def test_voice_in_a_constituency_tree(auxiliaries, expected):
    text = f"(S (NP (NNP Ann)) (VP {auxiliaries} (VP (VBN won))))"
    tokens, trees = TreeText.read(next(cut_trees([text], "trees", "penn", 1)))
    lines = ["mosesprep-rules 1", "trees constituency", "mark node with * if node.voice=passive"]
    (result,) = Reorderer(parse_rules(lines)).reorder_trees([Sentence(tokens[0])], trees)
    assert result.text == expected


@pytest.mark.parametrize(
    ("annotated", "expected"),
    [
        ("He~PRP~3~nsubjpass 's~VBZ~3~auxpass sold~VBN~0~ROOT it~PRP~3~dobj", "He has sold it"),
        ("He~PRP~3~nsubjpass 's~VBZ~3~auxpass left~VBN~0~ROOT", "He has left"),
        ("It~PRP~3~nsubjpass 's~VBZ~3~auxpass sold~VBN~0~ROOT", "It is sold"),
        ("It~PRP~4~nsubj ’s~VBZ~4~aux been~VBN~4~auxpass sold~VBN~0~ROOT", "It has been sold"),
        ("I~PRP~4~nsubj 'd~MD~4~aux just~RB~4~advmod left~VBN~0~ROOT", "I had just left"),
        ("I~PRP~4~nsubj 'd~MD~4~aux have~VB~4~aux left~VBN~0~ROOT", "I would have left"),
        ("Won~MD~3~aux &apos;t~RB~3~neg do~VB~0~ROOT", "Will not do"),
        ("ca|x~MD~3~aux n't|y~RB~3~neg go|z~VB~0~ROOT", "can|x not|y go|z"),
        ("Let~VB~0~ROOT 's~PRP~3~nsubj go~VB~1~ccomp", "Let us go"),
        ("Don~NNP~3~poss 's~POS~1~case side~NN~4~nsubj won~VBD~0~ROOT", "Don 's side won"),
    ],
)
def test_contractions(annotated, expected):
    assert reorder(annotated, rules_of("expand contractions")) == expected


def test_lists_may_overlap_and_are_written_back():
    rules = rules_of(
        "expand contractions",
        "class verb: won",
        "list short: Ann won",
        "list small: not won",
        "mark every node with * if node.list=short node.last-list!=small",
    )
    assert reorder(HAS_NOT_WON, rules) == "* Ann has not won"
    assert parse_rules(format_rules(rules)) == rules
    with pytest.raises(MosesprepError, match="line 3: no list line defines 'short'"):
        rules_of("delete node if node.list=short")


@pytest.fixture(scope="module")
def showing_all():
    tests = [f"{a}={value}" for a in GRAMMAR_ATTRIBUTES for value in CLOSED_DOMAINS.get(a, ["has"])]
    tests.remove("complement=has")
    tags = ("VBN", "VBZ", "VB", "RB", "WP", "NNS", "``", "''")
    parser = RandomParser(tags, ("aux", "conj", "nsubj", "dobj", "ccomp"))
    rules = (rules_of("expand contractions", f"mark every node with * if node.{x}") for x in tests)
    return [Reorderer(each, parser) for each in rules]


WORDS = "has is 's 'd don 't you cars , ? or"
LINES = st.lists(st.sampled_from(WORDS.split()), max_size=9)


@given(st.lists(LINES.map(" ".join), max_size=4), st.data())
def test_no_line_affects_another(showing_all, lines, data):
    reorderer = data.draw(st.sampled_from(showing_all))
    alone = [reorderer.reorder(line, tokenized=True) for line in lines]
    assert reorderer.reorder_lines(lines, tokenized=True) == alone
