import json

import pytest

from mosesprep.metrics.alignment import score_alignment


def test_strict_and_lax():
    gold = [([0], [0]), ([1, 2], [1]), ([3], []), ([4], [2]), ([5], [3])]
    found = [([0], [0]), ([1], [1]), ([2], []), ([3], [2]), ([4, 5], []), ([], [3])]
    score = score_alignment(gold, found)
    assert score.strict == pytest.approx((1 / 3, 1 / 4, 2 / 7))
    assert score.lax == pytest.approx((2 / 3, 2 / 4, 4 / 7))
    assert score_alignment(gold, []).lax == (0, 0, 0)


def test_command(run, tmp_path):
    gold, found = tmp_path / "gold", tmp_path / "found"
    gold.write_bytes(b"\xef\xbb\xbf[0]:[0]\r\n[1,2] : [1]\r\n\r\n")
    found.write_text("[0]:[0]:0.98\n[1]:[1]:0.60\n[2]:[]:0.55\n")
    result = json.loads(run("score", "alignment", "-r", gold, found, "--json").out)
    assert (result["strict"]["f1"], result["lax"]["f1"]) == (0.5, 1)
    assert "0.5000" in run("score", "alignment", "-r", gold, found).out
    found.write_text("[0]:[0]\n1 1\n")
    outcome = run("score", "alignment", "-r", gold, found)
    assert outcome.status == 1
    assert "found, line 2" in outcome.err
