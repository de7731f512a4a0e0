"""The sentences of a CoNLL-U file, in either language."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from mosesprep.errors import MosesprepError

_COLUMNS = 10


class Word(NamedTuple):
    """A word's line number, and its columns from the second to the eighth."""

    line: int
    form: str
    lemma: str
    universal_tag: str
    specific_tag: str
    features: str
    head: str
    relation: str


def read_sentences(lines: Iterable[str], name: str) -> Iterator[list[Word]]:
    """Yield each sentence of the file `name`. Comments without words are an empty sentence."""
    words: list[Word] = []
    has_text_comment = False
    for number, line in enumerate(chain(lines, [""]), 1):
        if "\r" in line:
            raise MosesprepError(f"{name}, line {number}: lines must end in LF or CRLF, not CR")
        if line.lstrip().startswith("#"):
            has_text_comment |= line.lstrip("# \t").startswith(("text", "sent_id"))
        elif line.strip():
            row = [field.strip() for field in line.strip().split("\t" if "\t" in line else None)]
            if len(row) != _COLUMNS:
                raise MosesprepError(
                    f"{name}, line {number}: CoNLL-U has {_COLUMNS} columns parted by tabs, "
                    f"but this line has {len(row)}"
                )
            if "-" in row[0] or "." in row[0]:  # A multiword token, or an empty node.
                continue
            if row[0] != str(len(words) + 1) or not row[1]:
                raise MosesprepError(
                    f"{name}, line {number}: expected word number {len(words) + 1}, with its form "
                    "in column 2; a blank line ends a sentence"
                )
            words.append(Word(number, *row[1:8]))
        elif words or has_text_comment:
            yield words
            words, has_text_comment = [], False
