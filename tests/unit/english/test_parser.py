import importlib.util
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.english.parser import FORMAT_VERSION, MODEL_KIND, Parser
from mosesprep.english.parses import RELATIONS, TAGS
from mosesprep.english.projective import make_projective
from mosesprep.english.spacy_parser import SpacyParser
from mosesprep.english.treebank import LONGEST_PIECE
from mosesprep.errors import MosesprepError
from mosesprep.model_file import load_model, save_model, shipped_model

COMMON = "the Dog don can 't n't &apos;t ’ s t saw big of and , . ? \" ( ) @-@ 3.5 @num@"
TOKENS = st.sampled_from(COMMON.split()) | st.text(max_size=6)
BATCHES = st.lists(st.lists(TOKENS, max_size=14), max_size=30)


@pytest.fixture(scope="module")
def parser():
    return Parser.load()


@pytest.fixture(scope="module")
def spacy_parser():
    if not importlib.util.find_spec("en_core_web_sm"):
        pytest.skip("install spaCy and en_core_web_sm")
    return SpacyParser("en_core_web_sm")


@pytest.fixture(scope="module", params=["parser", "spacy_parser"])
def either(request):
    return request.getfixturevalue(request.param)


def trees(parses):
    """List each sentence's words as (tag, head, relation)."""
    nodes = [
        (TAGS[tag], head, RELATIONS[relation])
        for tag, head, relation in zip(*(column.tolist() for column in parses[1:4]), strict=True)
    ]
    return [nodes[start:end] for start, end in pairwise(parses.offsets)]


def tree(parser, line):
    return trees(parser.parse([line.split()]))[0]


def assert_sound(parses, sentences):
    assert parses.offsets.dtype == np.int64
    assert parses.heads.dtype == np.int32
    for nodes, tokens in zip(trees(parses), sentences, strict=True):
        heads = [head for _, head, _ in nodes]
        assert len(nodes) == len(tokens)
        assert make_projective(heads) == heads
        assert all((head == -1) == (relation == "ROOT") for _, head, relation in nodes)


def test_a_plain_sentence(either):
    assert tree(either, "The old farmer sold a red tractor .") == [
        ("DT", 2, "det"),
        ("JJ", 2, "amod"),
        ("NN", 3, "nsubj"),
        ("VBD", -1, "ROOT"),
        ("DT", 6, "det"),
        ("JJ", 6, "amod"),
        ("NN", 3, "dobj"),
        (".", 3, "punct"),
    ]


@pytest.mark.parametrize(
    ("line", "heads"),
    [
        ("What did your sister buy ?", [4, 4, 3, 4, -1, 4]),
        ("She bought a well @-@ known book .", [1, -1, 6, 5, 5, 6, 1, 1]),
        ("They sold @num@ cars .", [1, -1, 3, 1, 1]),
        ("The Zorblandic minister resigned .", [2, 2, 3, -1, 3]),
        ("I don ’ t like Mary ’ s shirt .", [4, 4, 3, 4, -1, 8, 7, 5, 4, 4]),
        ("He left early . She stayed home .", [1, -1, 1, 1, 5, 1, 5, 5]),
    ],
)
def test_heads(either, line, heads):
    assert [head for _, head, _ in tree(either, line)] == heads


def test_bare_phrases_and_questions(parser):
    assert [tag for tag, _, _ in tree(parser, "a good type of book")[:3]] == ["DT", "JJ", "NN"]
    assert [head for _, head, _ in tree(parser, "Whom did your dog bite ?")] == [4, 4, 3, 4, -1, 4]


@pytest.mark.parametrize(
    ("line", "relations"),
    [
        ("What color is your car ?", "det attr ROOT poss nsubj"),
        ("Is the focus on profit high or low ?", "ROOT det nsubj prep pobj acomp cc conj"),
        ("How old is he ?", "advmod acomp ROOT nsubj"),
        ("Which book did your teacher recommend ?", "det dobj aux poss nsubj ROOT"),
        ("We ate at McDonald 's .", "nsubj ROOT prep pobj case"),
        ("Select the cells .", "ROOT det dobj"),
        ("Storm hits northern coast", "nsubj ROOT amod dobj"),
    ],
)
def test_questions_commands_and_headlines(parser, line, relations):
    for text in (line, line.lower()):
        assert [r for _, _, r in tree(parser, text) if r != "punct"] == relations.split()


@pytest.mark.parametrize(
    ("treebank", "moses"),
    [
        ("I do n't like Mary 's shirt .", "I don &apos;t like Mary &apos;s shirt ."),
        ("We ca n't and wo n't go .", "We can 't and won 't go ."),
        ('He said " stop " [ twice ] .', "He said &quot; stop &quot; &#91; twice &#93; ."),
        ('He said " stop " ( twice ) .', "He said “ stop ” -LRB- twice -RRB- ."),
    ],
)
def test_spellings_give_one_tree(either, treebank, moses):
    assert tree(either, moses) == tree(either, treebank)


@given(BATCHES)
def test_any_tokens_get_sound_trees(either, sentences):
    assert_sound(either.parse(sentences), sentences)


@given(BATCHES)
def test_a_tree_does_not_depend_on_its_batch(parser, sentences):
    alone = [trees(parser.parse([tokens]))[0] for tokens in sentences]
    assert trees(parser.parse(sentences)) == alone


def test_capitals_tell_a_name_from_common_words(parser):
    for name, tags in (("green party", ["JJ", "NN"]), ("Green Party", ["NNP", "NNP"])):
        assert [tag for tag, _, _ in tree(parser, f"She joined the {name} .")[3:5]] == tags


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_a_line_in_one_case_keeps_its_heads(parser, recase):
    line = "The old farmer sold a red tractor to Mary ."
    assert [head for _, head, _ in tree(parser, recase(line))] == [2, 2, 3, -1, 6, 6, 3, 3, 7, 3]


def test_a_model_of_format_1_loads_and_ignores_case(tmp_path):
    arrays = load_model(shipped_model("english-parser.npz"), MODEL_KIND, FORMAT_VERSION)
    del arrays["cases"], arrays["format_version"]
    np.savez(tmp_path / "old.npz", format_version=1, **arrays)
    old, line = Parser.load(tmp_path / "old.npz"), "She joined the Green Party ."
    assert tree(old, line) == tree(old, line.lower())
    assert [head for _, head, _ in tree(old, line)] == [1, -1, 4, 4, 1, 1]


@pytest.mark.parametrize("unit", ["word", ",", '. "', "it ’ s a dog ;"])
def test_a_long_line_is_one_tree(parser, unit):
    sentences = [["first"], unit.split() * 5 * LONGEST_PIECE, [], ["last", "one"]]
    assert_sound(parser.parse(sentences), sentences)


def test_a_long_line_is_cut_between_sentences(parser):
    sentence = 'The farmer said , " We sold a tractor . " '
    alone = tree(parser, sentence)
    for position, (_, head, relation) in enumerate(tree(parser, sentence * 40)):
        start = position - position % len(alone)
        if relation not in ("ROOT", "parataxis", "punct"):
            assert head - start == alone[position - start][1]


def test_a_string_is_not_taken_for_tokens(parser):
    with pytest.raises(TypeError, match="list of tokens"):
        parser.parse(["the dog barks"])


@pytest.mark.parametrize(
    "change",
    [
        lambda arrays: arrays.pop("output"),
        lambda arrays: arrays.pop("cases"),
        lambda arrays: arrays.update(embeddings=arrays["embeddings"][:9]),
        lambda arrays: arrays.update(forward1=arrays["forward0"]),
        lambda arrays: arrays.update(output=arrays["output"] * np.nan),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, change):
    arrays = load_model(shipped_model("english-parser.npz"), MODEL_KIND, FORMAT_VERSION)
    arrays["embeddings"] = np.zeros_like(arrays["embeddings"])  # Quick to compress.
    change(arrays)
    save_model(tmp_path / "model", MODEL_KIND, FORMAT_VERSION, arrays)
    with pytest.raises(MosesprepError, match="is damaged"):
        Parser.load(tmp_path / "model")


def test_missing_spacy_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MosesprepError, match="pip install spacy"):
        SpacyParser("en_core_web_sm")


@pytest.mark.parametrize("name", ["no_such_model", "blank:en"])
def test_an_unfit_spacy_model_is_explained(spacy_parser, name):
    with pytest.raises(MosesprepError, match=name):
        SpacyParser(name)
