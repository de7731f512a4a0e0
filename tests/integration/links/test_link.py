import os
import random
import threading

import pytest

from mosesprep.links import streaming
from mosesprep.links.links import read_links
from mosesprep.links.streaming import stable_sample

PAIRS = 1500


@pytest.fixture
def large(tmp_path, monkeypatch):
    """A corpus several times the sample. Word `sN` is `tN`, in any order; a rare word stands in
    a few neighbouring pairs."""
    monkeypatch.setattr(streaming, "BLOCK_CHARACTERS", 4000)
    monkeypatch.setattr(streaming, "SAMPLE_PARTS", 1)
    generator = random.Random(0)
    rows = [[*generator.sample(range(60), 5), 1000 + pair // 4] for pair in range(PAIRS)]
    for letter in "st":
        lines = (" ".join(f"{letter}{n}" for n in generator.sample(row, 6)) for row in rows)
        (tmp_path / letter).write_text("\n".join(lines) + "\n")
    return tmp_path / "s", tmp_path / "t"


def test_words_outside_the_sample_are_linked_too(run, large, tmp_path):
    run("link", *large, "-o", tmp_path / "links", "--sure", tmp_path / "sure")
    source, target = ([line.split() for line in path.read_text().splitlines()] for path in large)
    for name in ("links", "sure"):
        rare = [
            words[i][1:] == others[j][1:]
            for words, others, pairs in zip(
                source, target, read_links(tmp_path / name).pairs(), strict=True
            )
            for i, j in pairs
            if len(words[i]) == 5
        ]
        assert sum(rare) > 0.95 * max(PAIRS, len(rare))


def test_workers_and_pipes_change_no_link(run, large, tmp_path):
    run("link", *large, "-o", tmp_path / "one")
    os.mkfifo(tmp_path / "pipe")
    writer = threading.Thread(target=(tmp_path / "pipe").write_text, args=[large[0].read_text()])
    writer.start()
    run("link", tmp_path / "pipe", large[1], "-o", tmp_path / "piped")
    writer.join()
    run("link", *large, "-o", tmp_path / "two", "-threads", "2")
    assert len({(tmp_path / name).read_text() for name in ("one", "two", "piped")}) == 1


def test_map_links_follows_both_sides_and_lays_the_result_over_others(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"links": "0-1 1-0", "order": "1 0 2", "words": "xe_đạp đỏ", "others": "0-2 2-2"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    changes = "--source", "order", "order", "--target", "split", "words"
    run("map-links", "links", *changes, "--over", "others", "-o", "out")
    assert (tmp_path / "out").read_text() == "0-0 0-1 1-2 2-2\n"


def test_the_sample_outlasts_dropped_and_repeated_pairs_but_not_another_seed():
    pairs = [(f"source {number}", f"target {number}") for number in range(5000)]
    sample, total = stable_sample(pairs, 10_000, seed=0)
    assert total == 5000 and 350 < len(sample) < 450
    assert stable_sample(pairs[::-1] + pairs, 10_000, seed=0)[0] == sample
    assert len(set(sample) - set(stable_sample(pairs[5:], 10_000, seed=0)[0])) <= 5
    assert len(set(sample) & set(stable_sample(pairs, 10_000, seed=1)[0])) < len(sample) / 5
