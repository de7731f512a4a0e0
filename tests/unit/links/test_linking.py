import sys

import pytest

from mosesprep.english.tokens import tokenize
from mosesprep.errors import MosesprepError
from mosesprep.links.linking import MODELS, DirectedLinks, link_words
from mosesprep.text.lines import read_lines


@pytest.fixture(scope="module")
def corpus(sample):
    return [
        [tokenize(line).lower().split() for line in read_lines(sample / f"train.{language}")]
        for language in ("en", "vi")
    ]


@pytest.mark.parametrize("model", MODELS)
def test_a_word_is_linked_to_its_translation_every_time(corpus, model):
    links = list(link_words(*corpus, model=model).pairs())
    assert links == list(link_words(*corpus, model=model).pairs())
    found = [
        (source.index("cat"), target.index("mèo")) in pairs
        for source, target, pairs in zip(*corpus, links, strict=True)
        if "cat" in source and "mèo" in target
    ]
    assert sum(found) > 0.8 * len(found)


def test_empty_and_overlong_pairs_keep_their_places():
    source, target = [[], ["a"] * 2000, ["a"]] + [["a"]] * 9, [["x"], ["x"], []] + [["x"]] * 9
    assert list(link_words(source, target).pairs())[:4] == [[], [], [], [(0, 0)]]


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [("intersect", [(0, 0)]), ("grow-diag-final-and", [(0, 0), (0, 1), (1, 3)])],
)
def test_directions_are_combined(heuristic, expected):
    directed = DirectedLinks(of_source=[[1, 4]], of_target=[[1, 1, 0, 0]])
    assert list(directed.combine(heuristic).pairs()) == [expected]


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "thot.alignment", None)
    with pytest.raises(MosesprepError, match="pip install sil-thot"):
        link_words([["a"]], [["x"]])
