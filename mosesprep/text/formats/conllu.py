"""The sentences of a CoNLL-U file, in either language."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.text.lines import MAX_PASSAGE_LINES, Passage

_COLUMNS = 10
_REMARK = re.compile(r"\s*#[# \t]*+(?!text|sent_id)[^\r]*")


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


def cut_conllu(lines: Iterable[str]) -> Iterator[Passage]:
    """Yield each sentence's lines. Its comments without words are an empty sentence."""
    sentence: list[str] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        if line.strip() and len(sentence) <= MAX_PASSAGE_LINES:
            sentence.append(line)
        elif sentence:
            if line.strip() or not all(map(_REMARK.fullmatch, sentence)):
                yield Passage(number - len(sentence), sentence)
            sentence = []


def read_conllu_words(passage: Passage, name: str) -> list[Word]:
    """Read one sentence of the file `name`."""
    words: list[Word] = []
    for number, line in passage.numbered(name):
        if line.lstrip().startswith("#"):
            continue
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
    if len(passage.lines) > MAX_PASSAGE_LINES:
        raise MosesprepError(
            f"{name}, line {passage.start}: a sentence may have {MAX_PASSAGE_LINES:,} lines"
        )
    return words
