"""Compare our readers with the programs that users trust, on a folder of real documents.

A file's words are counted as often as they occur, in any order and case. `read` is the share of
the reference's words that we have; `extra` is the share of our words that the reference lacks.
"""

import logging
import re
import subprocess
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from mosesprep.errors import MosesprepError
from tools.benchmarks import book_references, corpus_references

Reader = Callable[[Path], Iterable[str]]
"""Gives a file's lines. A reference raises FileNotFoundError if its program is missing, and
CalledProcessError or ValueError if it refuses the file."""

READERS: dict[str, tuple[Reader, Reader]] = {
    **book_references.READERS,
    **corpus_references.READERS,
}
"""For each file ending, our reader and the reference."""

_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def list_lines(label: str, lines: list[str], others: list[str], unmatched: Counter[str]) -> None:
    """Print the lines that hold the unmatched words, trying first those that `others` lacks."""
    other_text, left = " ".join(words("\n".join(others))), unmatched.copy()
    for line in sorted(lines, key=lambda line: " ".join(words(line)) in other_text):
        if found := Counter(words(line)) & left:
            left -= found
            print(f"{label} [{' '.join(found)[:60]}] {line[:200]}")


def compare(path: Path, missing: bool, extra: bool) -> Counter[str]:
    """Count one file. If only we refuse it, all its words are missing."""
    read, read_reference = READERS[path.suffix.lower()]
    try:
        theirs = list(read_reference(path))
    except (subprocess.CalledProcessError, ValueError):
        theirs = []
    if not any(map(_WORD.search, theirs)):
        return Counter(unjudged=1)
    counts = Counter(files=1)
    try:
        ours = list(read(path))
    except MosesprepError as error:
        ours, counts["refused"] = [], 1
        if missing:
            print(f"refused: {error}")
    our_words, their_words = (Counter(words("\n".join(lines))) for lines in (ours, theirs))
    if missing and not counts["refused"]:
        list_lines(f"missing: {path}", theirs, ours, their_words - our_words)
    if extra:
        list_lines(f"extra: {path}", ours, theirs, our_words - their_words)
    shared = (our_words & their_words).total()
    return counts + Counter(ours=our_words.total(), theirs=their_words.total(), shared=shared)


@click.command(help=__doc__)
@click.argument(
    "folder",
    envvar="MOSESPREP_DOCUMENTS",
    required=False,
    type=click.Path(exists=True, path_type=Path),
)
@click.option("--missing", is_flag=True, help="List the lines whose words we do not read.")
@click.option("--extra", is_flag=True, help="List our lines whose words the reference lacks.")
def main(folder: Path | None, missing: bool, extra: bool) -> None:
    if folder is None:
        print("skipping the readers: MOSESPREP_DOCUMENTS is not set")
        return
    logging.disable(logging.WARNING)
    formats = defaultdict(list)
    for path in sorted(folder.rglob("*")) or [folder]:
        if path.suffix.lower() in READERS and path.is_file():
            formats[path.suffix.lower()].append(path)
    print(f"{'format':10}{'files':>7}{'refused':>9}{'words':>12}{'read':>10}{'extra':>10}")
    for ending, paths in sorted(formats.items()):
        try:
            total = sum((compare(path, missing, extra) for path in paths), Counter[str]())
        except FileNotFoundError as error:
            print(f"skipping {ending}: {error.filename or error} is not installed")
            continue
        read = total["shared"] / max(total["theirs"], 1)
        added = (total["ours"] - total["shared"]) / max(total["ours"], 1)
        note = f"  no text from the reference in {total['unjudged']} more" * bool(total["unjudged"])
        print(
            f"{ending:10}{total['files']:7}{total['refused']:9}{total['theirs']:12,}"
            f"{read:10.2%}{added:10.2%}{note}"
        )


if __name__ == "__main__":
    main()
