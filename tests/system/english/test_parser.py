import pytest

from mosesprep.english.parser import Parser
from mosesprep.english.spacy_parser import SpacyParser
from tools.models.parser.evaluate import agreement, read_sentences


def test_agreement_with_the_teacher(data):
    pytest.importorskip("en_core_web_sm", reason="install spaCy and en_core_web_sm")
    sentences = read_sentences(data / "alt" / "dev.en")
    trees = Parser.load().parse(sentences), SpacyParser("en_core_web_sm").parse(sentences)
    assert agreement(*trees)["heads"] > 93
