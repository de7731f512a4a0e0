from sacremoses import MosesTokenizer

from mosesprep.english.tokens import tokenize
from mosesprep.text.lines import read_lines
from mosesprep.text.tokens.atoms import word_atoms


def test_word_by_word_equals_sacremoses_on_whole_lines(data):
    moses = MosesTokenizer("en")
    questions = list(read_lines(data / "xquad/questions.en"))
    lines = [line for line in questions if not any(map(word_atoms, line.split()))]
    assert len(lines) > 0.99 * len(questions)
    expected = [moses.tokenize(line, escape=False, return_str=True) for line in lines]
    # Clitics that already stand alone are kept here, and torn there.
    assert sum(a != tokenize(b) for a, b in zip(expected, lines, strict=True)) <= 5
