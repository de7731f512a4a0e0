"""Runs other segmenters on tokenised lines, as teachers and for comparison.

SEGMENTATION_PEERS_PYTHON names a Python that has pyvi and underthesea; it runs this file.
RDRSEGMENTER names a command that segments tokenised lines from stdin to stdout.
"""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import cache

PEERS = ("rdrsegmenter", "underthesea", "pyvi")


def peer_variable(peer: str) -> str:
    """Name the environment variable that says where a peer is."""
    return "RDRSEGMENTER" if peer == "rdrsegmenter" else "SEGMENTATION_PEERS_PYTHON"


def peer_command(peer: str) -> list[str] | None:
    """Return the filter that runs a peer, or None if its variable is unset."""
    setting = os.environ.get(peer_variable(peer))
    if not setting:
        return None
    return shlex.split(setting) if peer == "rdrsegmenter" else [setting, __file__, peer]


def run_peer(peer: str, lines: list[str]) -> list[str]:
    """Segment lines of tokens without underscores. The spelling is that of `lines`."""
    command = peer_command(peer)
    if command is None:
        raise SystemExit(f"set {peer_variable(peer)} to run {peer}")
    text = "".join(line + "\n" for line in lines).encode()
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout
    answers = output.decode().split("\n")[:-1]
    return [_respell(line, answer) for line, answer in zip(lines, answers, strict=True)]


def _respell(line: str, answer: str) -> str:
    tokens = iter(line.split())
    sizes = [word.count("_") + 1 for word in answer.split()]
    if sum(sizes) != len(line.split()):
        return line
    return " ".join("_".join(next(tokens) for _ in range(size)) for size in sizes)


def _load_tagger(peer: str) -> Callable[[list[str]], list[str]]:
    """Reach past each peer's own tokeniser, so that all label the same tokens."""
    if peer == "pyvi":
        from pyvi.ViTokenizer import ViTokenizer

        return lambda tokens: ViTokenizer.model.predict_single(
            ViTokenizer.sent2features(tokens, False)
        )
    from underthesea import word_tokenize
    from underthesea.pipeline.text_normalize import token_normalize

    word_tokenize("xin chào")  # Loads the model.
    model = sys.modules["underthesea.pipeline.word_tokenize"].word_tokenize_model
    normalize = cache(token_normalize)
    return lambda tokens: model.predict([[normalize(token)] for token in tokens])


def main() -> None:
    tag = _load_tagger(sys.argv[1])
    for line in sys.stdin:
        tokens = line.split()
        gaps = ["_" if label[0] == "I" else " " for label in tag(tokens)] if tokens else []
        print("".join(gap + token for gap, token in zip(gaps, tokens, strict=True))[1:])


if __name__ == "__main__":
    main()
