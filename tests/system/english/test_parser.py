from pathlib import Path

import pytest

from mosesprep.english.parser import Parser
from tools.models.parser.evaluate import agreement, read_sentences
from tools.models.parser.label import load_trees

RECORDED = Path(__file__).parents[2] / "recorded/spacy_trees/trees.npz"


@pytest.mark.parametrize(("spell", "least_tags"), [(str, 98.5), (str.lower, 98)])
def test_agreement_with_the_teachers_recorded_trees(spell, least_tags):
    sentences, wanted = load_trees(RECORDED)
    found = Parser.load().parse([list(map(spell, words)) for words in sentences])
    scores = agreement(found, wanted)
    assert scores["heads without punctuation"] > 96.8
    assert scores["heads and relations"] > 95.7
    assert scores["tags"] > least_tags


def test_agreement_with_the_teacher(data):
    pytest.importorskip("en_core_web_trf", reason="install spaCy and en_core_web_trf")
    from tools.models.parser.teacher import load_teacher

    sentences = read_sentences(data / "alt" / "dev.en")[::10]
    trees = Parser.load().parse(sentences), load_teacher().parse(sentences)
    assert agreement(*trees)["heads"] > 91
