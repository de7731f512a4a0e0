"""The linker on real news, against the links that LaBSE made for the start of `alt/dev`."""

from pathlib import Path

import pytest

from mosesprep.links.linking import link_words
from mosesprep.links.links import write_links
from mosesprep.text.lines import read_lines
from tools.benchmarks.links import word_links

RECORDED = Path(__file__).parents[2] / "recorded/labse_links/alt-dev.links"
RECORDED_PAIRS = 200


@pytest.fixture(scope="module")
def corpus(data):
    return [list(read_lines(data / f"alt/dev.{language}")) for language in ("en", "vi")]


@pytest.fixture
def f1(corpus, tmp_path):
    scored = [side[:RECORDED_PAIRS] for side in corpus]

    def score(links):
        write_links(tmp_path / "links", links)
        found, wanted = (word_links(path, *scored) for path in (tmp_path / "links", RECORDED))
        return 2 * len(found & wanted) / (len(found) + len(wanted))

    return score


def tokens(lines, prefix=""):
    return [[prefix + token for token in line.split()] for line in lines]


def test_english_to_vietnamese(corpus, f1):
    assert f1(link_words(*map(tokens, corpus))) > 0.855


def test_vietnamese_to_english(corpus, f1):
    assert f1(link_words(*map(tokens, corpus[::-1])).swapped()) > 0.855


def test_languages_that_the_shipped_model_does_not_know(corpus, f1):
    assert f1(link_words(*(tokens(side, prefix="q") for side in corpus))) > 0.78
