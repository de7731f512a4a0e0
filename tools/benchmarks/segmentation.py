"""Measure the segmenter's accuracy and speed, beside the peers that can be found.

python -m tools.benchmarks.segmentation [speed] [accuracy] [training]

See tools/models/segmenter/peers.py for the variables that find the peers; CLONES finds the novels.
The speeds are from the least CPU time of three runs or more.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import click

from mosesprep.metrics.segmentation import KINDS, score_segmentation
from mosesprep.segment import METHODS
from mosesprep.segment.model import Model
from mosesprep.segment.segmenter import Segmenter
from mosesprep.segment.training import train
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import (
    MOSESPREP,
    measure,
    peer_setting,
    rate_after_start,
    show,
    show_call,
)
from tools.data.corpora import data_folder, read_vtb, read_vtb_syllables, read_vtb_tagged
from tools.data.open_text import TEST_BOOKS, read_literature
from tools.models.segmenter.collect_votes import peer_sentences
from tools.models.segmenter.peers import PEERS, peer_command, peer_variable, run_peer

_NEWS = ("alt/dev", "ntrex/all")
# Each defines `segment`, from a string to a string.
_IMPORTS = {
    "pyvi": "from pyvi.ViTokenizer import tokenize as segment",
    "underthesea": "from underthesea import word_tokenize\n"
    "def segment(line): return word_tokenize(line, format='text')",
} | {
    method: f"from mosesprep import Segmenter; segment = Segmenter({method!r}).segment"
    for method in METHODS
}
_TIMER = """
import sys, time
lines = open(sys.argv[1], encoding="utf-8").read().splitlines()
def best(texts):
    times = []
    while len(times) < 3 or sum(times) < 0.5:
        start = time.process_time()
        for text in texts:
            segment(text)
        times.append(time.process_time() - start)
    return min(times)
by_line = best(lines)
print(by_line, best(["\\n".join(lines)]) if sys.argv[2] == "whole" else by_line)
"""


def _spans(line: str) -> set[tuple[int, int]]:
    spans, start = set(), 0
    for word in line.split():
        spans.add((start, start := start + word.count("_") + 1))
    return spans


def _consensus_share(lines: list[str], first: list[str], second: list[str]) -> float:
    """Return the percentage found of the words on which two peers agree."""
    agreed = [_spans(one) & _spans(other) for one, other in zip(first, second, strict=True)]
    found = sum(len(words & _spans(line)) for words, line in zip(agreed, lines, strict=True))
    return 100 * found / sum(map(len, agreed))


def _unseen_texts() -> dict[str, list[str]]:
    """Return recent news and, if its clones can be found, fiction."""
    texts = {name: list(read_lines(data_folder() / f"{name}.vi")) for name in _NEWS}
    if clones := peer_setting("CLONES", "fiction"):
        texts["novels"] = [
            line for name in TEST_BOOKS for line in read_literature(Path(clones), name)
        ]
    return {name: peer_sentences(lines) for name, lines in texts.items()}


def measure_accuracy(peers: list[str]) -> None:
    model = Model.load()
    gold = read_vtb("test")
    unseen = _unseen_texts()
    texts = [read_vtb_syllables("test"), *unseen.values()]
    outputs = {peer: [run_peer(peer, lines) for lines in texts] for peer in peers}
    for method in METHODS:
        segment = Segmenter(method, model=model).segment
        outputs[method] = [segment("\n".join(each), tokenized=True).split("\n") for each in texts]
    print("F1 on vtb test:", *KINDS, "| consensus found on", *unseen)
    lexicon = model.listed_words()
    for name, (treebank, *others) in outputs.items():
        figures = [score.f1 for score in score_segmentation(gold, treebank, lexicon).values()]
        if set(PEERS[:2]) <= set(peers):
            judges = zip(others, outputs[PEERS[0]][1:], outputs[PEERS[1]][1:], strict=True)
            figures += [_consensus_share(*lines) for lines in judges]
        print(f"{name:14}", *(f"{figure:6.2f}" for figure in figures))


def measure_tagging() -> None:
    right = total = 0
    segment = Segmenter().segment
    for sentence in read_vtb_tagged("test"):
        wanted = [f"{word.replace(' ', '_')}/{tag}" for word, tag in sentence]
        tagged = segment(" ".join(word for word, _ in sentence), tokenized=True, pos=True)
        placed = [
            set(zip(sorted(_spans(line)), line.split(), strict=True))
            for line in (" ".join(wanted), tagged)
        ]
        right, total = right + len(placed[0] & placed[1]), total + len(wanted)
    print(f"--pos: {100 * right / total:.1f}% of words get the right bounds and tag")


def measure_speed(peers: list[str], folder: Path) -> None:
    lines = list(read_lines(data_folder() / "ntrex/all.vi"))
    syllables = sum(len(line.split()) for line in lines)
    write_lines(folder / "small", lines)
    print("Python API: syllables/s, microseconds a sentence")
    for name in [*METHODS, *(peer for peer in peers if peer in _IMPORTS)]:
        python = sys.executable if name in METHODS else os.environ[peer_variable(name)]
        mode = "whole" if name in METHODS else "lines"
        command = [python, "-c", _IMPORTS[name] + _TIMER, str(folder / "small"), mode]
        by_line, whole = map(float, subprocess.check_output(command).split())
        print(f"{name:14}{syllables / whole:12,.0f}{1e6 * by_line / len(lines):8.0f}")
    # Written only now, because writing so much disturbs whatever is timed meanwhile.
    for name, copies in (("one", 0), ("medium", 10), ("large", 100), ("huge", 1000)):
        write_lines(folder / name, lines * copies or lines[:1])
    os.sync()
    print("Command line: seconds for one line; syllables/s after start-up")
    ours = [*MOSESPREP, "segment", "-q"]
    runs = [("context", ours, "large", 100), ("context", ours, "huge", 1000)]
    for peer in peers:
        if peer in _IMPORTS:
            loop = "\nimport sys\nfor line in sys.stdin: print(segment(line.strip()))"
            command = [os.environ[peer_variable(peer)], "-c", _IMPORTS[peer] + loop]
            runs.append((peer, command, "small", 1))
        else:
            runs.append((peer, peer_command(peer) or [], "medium", 10))
    for name, command, size, copies in runs:
        start, cost = (measure(command, folder / text, repeats=3) for text in ("one", size))
        rate = rate_after_start(copies * syllables, start, cost)
        print(f"{name:14}{start.cpu:6.2f}{rate:12,.0f}  on {copies} x ntrex, {cost.megabytes} MB")


def measure_training(folder: Path) -> None:
    """Train from scratch on a little of vtb, on all of it, and with `alt` as we segment it."""
    treebank, gold = read_vtb("train"), read_vtb("test")
    news = Segmenter().segment("\n".join(read_lines(data_folder() / "alt/train.vi"))).split("\n")
    corpus, model = folder / "corpus", folder / "model.npz"
    for lines in (treebank[:20], treebank, treebank + news):
        print(f"Training on {len(lines):,} sentences")
        write_lines(corpus, lines)
        command: list[PathLike] = [
            *MOSESPREP,
            "train-segmenter",
            "--from-scratch",
            corpus,
            "-o",
            model,
        ]
        cost = measure(command, repeats=2)
        segment = Segmenter(model=model).segment
        output = [segment(line, tokenized=True) for line in read_vtb_syllables("test")]
        show("train-segmenter", cost, f"F1 {score_segmentation(gold, output)['all'].f1:.2f}")
        show_call("train()", partial(train, lines), repeats=2)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["speed", "accuracy", "training"]))
def main(parts: tuple[str, ...]) -> None:
    peers = [peer for peer in PEERS if peer_setting(peer_variable(peer), peer)]
    with tempfile.TemporaryDirectory() as folder:
        if not parts or "speed" in parts:
            measure_speed(peers, Path(folder))
        if not parts or "accuracy" in parts:
            measure_accuracy(peers)
            measure_tagging()
        if not parts or "training" in parts:
            measure_training(Path(folder))


if __name__ == "__main__":
    main()
