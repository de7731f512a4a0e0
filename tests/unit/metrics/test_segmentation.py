import pytest

from mosesprep.errors import MosesprepError
from mosesprep.metrics.segmentation import WordScore, score_segmentation


def test_each_kind_of_word_is_counted():
    reference = ["Lê_Văn_An học_sinh học , bàn_là", "bàn là đồ_gỗ"]
    system = ["Lê_Văn An học sinh_học , bàn_là", "bàn_là đồ_gỗ"]
    scores = score_segmentation(reference, system, ["học sinh", "sinh học", "bàn là"])
    assert scores["all"] == WordScore(reference=8, system=8, correct=3)
    assert scores["long"] == WordScore(1, 0, 0)
    assert scores["names"] == WordScore(1, 1, 0)
    assert scores["unknown"] == WordScore(2, 2, 1)
    assert scores["overlapping"] == WordScore(2, 2, 0)
    assert scores["combining"] == WordScore(3, 2, 1)
    assert scores["all"].f1 == 37.5


def test_spelling_escapes_and_tokenisation_may_differ():
    assert score_segmentation(['Văn_hóa " a_b'], ["văn_hoá &quot; a&#95;b"])["all"].f1 == 100
    assert score_segmentation(["xong 5 %"], ["xong 5%"])["all"] == WordScore(3, 2, 1)


def test_different_line_counts_are_refused():
    with pytest.raises(MosesprepError, match="1 lines, but the reference has 2"):
        score_segmentation(["a", "b"], ["a"])
