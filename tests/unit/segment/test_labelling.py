"""The rules that make the shipped segmenter's training labels out of its teachers' votes."""

import numpy as np
import pytest

from mosesprep.segment.counting import read_corpus
from tools.models.segmenter.labelling import join_affixes, labelled_lines, pooled_odds
from tools.models.segmenter.teacher import Votes


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sự toàn_cầu hoá đã đến", "sự toàn_cầu_hoá đã đến"),
        ("hội phi lợi_nhuận tái cấu_trúc", "hội phi_lợi_nhuận tái_cấu_trúc"),
        ("câu_chuyện hoá ra dài", None),
        ("châu Phi phát_triển", None),
        ("về nhà nghỉ_ngơi", None),
    ],
)
def test_affixes_join_their_stems(line, expected):
    tokens, joined, _ = read_corpus([line])
    joined = join_affixes(tokens, joined, 7 * joined)
    assert labelled_lines(tokens, joined) == [expected or line]


@pytest.mark.parametrize(("labels", "word"), [(2, "người_ta"), (1, "người ta")])
def test_one_word_gets_one_label_and_the_treebank_needs_two_to_overrule_the_peers(labels, word):
    treebank = ["thấy người_ta về"] * labels
    tokens, _, _ = read_corpus([*treebank, "rồi người ta đi", "gặp người ta ngay"])
    gold = read_corpus(treebank).joined
    odds = np.full(len(tokens.keys), -9, np.float32)
    odds[3::5] = 1
    odds[-3] = -4
    text = Votes(tokens, np.zeros(len(odds), np.int64), gold)
    pooled = pooled_odds(text, odds, np.ones(len(gold) - 1, np.float32))
    assert labelled_lines(tokens, pooled > 0)[labels:] == [f"rồi {word} đi", f"gặp {word} ngay"]
