"""Whether and why a pair is dropped, and the files of kept and of dropped pairs."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mosesprep.text.clean import CleanCounts
from mosesprep.text.files.atomic import PathLike, atomic_writes
from mosesprep.text.lines import lines_block, read_lines, single_spaced

_PAIRS_AT_ONCE = 2000
UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Reason(StrEnum):
    """A pair gets the first of these that applies. The values are written to files."""

    TOO_LONG = "too long"
    CONTENTS = "contents line"
    NO_WORDS = "no words"
    CODE = "code"
    UNTRANSLATED = "untranslated"
    SWAPPED = "swapped languages"
    WRONG_LANGUAGE = "wrong language"
    UNRELATED = "no translation"
    PARTIAL = "partial translation"
    NUMBER = "changed number"
    PLACEHOLDER = "changed placeholder"
    NEGATION = "lost negation"
    REPEAT = "repeat"


class Verdict(NamedTuple):
    """A pair as it was given, and the `reason` to drop it, or None to keep it.

    `score` is the probability that it is a whole translation; 0 if it is no prose in the two
    languages.
    """

    english: str
    vietnamese: str
    reason: Reason | None
    score: float


def output_files(stem: PathLike) -> list[Path]:
    """Name the files that `write_verdicts` writes."""
    return [Path(f"{stem}.{ending}") for ending in ("en", "vi", "lines", "dropped")]


def write_verdicts(verdicts: Iterable[Verdict], stem: PathLike) -> CleanCounts:
    """Write the kept pairs and their numbers, and the dropped pairs with their reasons."""
    counts, numbered = CleanCounts(), enumerate(verdicts, 1)
    with atomic_writes(*output_files(stem)) as (english, vietnamese, numbers, report):
        while batch := list(islice(numbered, _PAIRS_AT_ONCE)):
            kept = [row for row in batch if not row[1].reason]
            dropped = [(number, why, en, vi) for number, (en, vi, why, _) in batch if why]
            english.write(lines_block([verdict.english for _, verdict in kept]))
            vietnamese.write(lines_block([verdict.vietnamese for _, verdict in kept]))
            numbers.write(lines_block([str(number) for number, _ in kept]))
            report.write(lines_block([dropped_line(*row) for row in dropped]))
            counts.kept += len(kept)
            counts.dropped.update(str(why) for _, why, *_ in dropped)
    return counts


def dropped_line(number: int, reason: str, english: str, vietnamese: str) -> str:
    """Put these between tabs."""
    return f"{number}\t{reason}\t{text_cell(english)}\t{text_cell(vietnamese)}"


def text_cell(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula, or for a quoted field."""
    text = single_spaced(UNPRINTABLE.sub(" ", text))
    if text.startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def count_reasons(dropped: PathLike) -> Counter[str]:
    """Count the pairs of a `.dropped` file by their reason."""
    return Counter(line.split("\t", 2)[1] for line in read_lines(dropped))
