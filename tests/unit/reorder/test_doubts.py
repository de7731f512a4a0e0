"""Where the parse is in doubt, words stay as they are. The sentences are model-written."""

import pytest

from mosesprep.english.parser import Parser
from mosesprep.english.parses import DOUBTFUL_HEAD
from mosesprep.reorder import Reorderer


@pytest.fixture(scope="module")
def shipped():
    return Reorderer()


@pytest.fixture(scope="module")
def full():
    return Reorderer("full")


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("He had never seen so strange a house.", "so strange a house"),
        ("Do you guys like it?", "you guys"),
        ("Save it to a new or an existing folder.", "a new or an existing folder"),
        ("It was a warmer than normal winter.", "than normal winter"),
        ("They started an internet based service.", "internet based service"),
        ("These type of errors are rare.", "These type"),
        ("It hurts not only our friends, but also our rivals.", "not only"),
        ("She is practicing the piano day and night.", "piano day"),
        ("He is the son of William and Harry's nanny.", "William and Harry 's nanny"),
        ("It enables the option for list or combo box controls.", "list or combo box controls"),
        ("What a day for her!", "What a day"),
        ("You can copy rows or delete tables.", "delete tables"),
        ("It lists the values which dpkg, apt and other tools will use.", "which dpkg"),
        ("• The Network window in the panel.", "The window Network"),
    ],
)
def test_a_doubtful_phrase_keeps_its_order(shipped, line, kept):
    assert kept in shipped.reorder(line)


def test_other_phrases_of_the_sentence_still_move(shipped):
    assert shipped.reorder("The old man saw so strange a house.").startswith("The man old saw so")


def test_the_parser_doubts_only_close_decisions():
    lines = ["The old man sleeps .", "She ’ s practicing the piano day and night ."]
    clear, close = (Parser.load().parse([line.split()]).doubts for line in lines)
    assert not clear.any()
    assert close[5] & DOUBTFUL_HEAD


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("You can install it with apt-get.", "apt-get"),
        ("The town was founded in 1848.", "in năm 1848"),
        ("He was born on May 5, 1818.", "năm 1818"),
        ("Walk along the road and turn left at the bank.", "turn left"),
        ("Our team won the most votes.", "nhiều vote nhất"),
        ("He was thrown out of school.", "out of school"),
        ("They were well, I hope, when you left home?", "when you"),
    ],
)
def test_edits_keep_the_meaning(full, line, part):
    assert part in full.reorder(line)


def test_a_count_is_no_year(full):
    assert "năm" not in full.reorder("The army of 1500 marched with 1200 horses.")
