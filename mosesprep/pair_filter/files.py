"""Filtering a corpus from its files to new ones."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from mosesprep.pair_filter.pairs import BLOCK_PAIRS, Verdict
from mosesprep.pair_filter.reasons import dropped_line
from mosesprep.text.clean import CleanCounts
from mosesprep.text.files.atomic import PathLike, atomic_writes
from mosesprep.text.lines import lines_block


def output_files(stem: PathLike) -> list[Path]:
    """Name the files that `write_verdicts` writes."""
    return [Path(f"{stem}.{ending}") for ending in ("en", "vi", "lines", "dropped")]


def write_verdicts(verdicts: Iterable[Verdict], stem: PathLike) -> CleanCounts:
    """Write the kept pairs and their numbers, and the dropped pairs with their reasons."""
    counts, numbered = CleanCounts(), enumerate(verdicts, 1)
    with atomic_writes(*output_files(stem)) as (english, vietnamese, numbers, report):
        while batch := list(islice(numbered, BLOCK_PAIRS)):
            kept = [row for row in batch if not row[1].reason]
            dropped = [(number, why, en, vi) for number, (en, vi, why, _) in batch if why]
            english.write(lines_block([verdict.english for _, verdict in kept]))
            vietnamese.write(lines_block([verdict.vietnamese for _, verdict in kept]))
            numbers.write(lines_block([str(number) for number, _ in kept]))
            report.write(lines_block([dropped_line(*row) for row in dropped]))
            counts.kept += len(kept)
            counts.dropped.update(str(why) for _, why, *_ in dropped)
    return counts
