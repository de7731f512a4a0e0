"""Writing the arrays of `table.py` as a stream, in memory that does not grow with the table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs, Sentences, offsets_of, ranges
from mosesprep.kernels.byte_reading import EMPTY, Hashes, hash_words, mix
from mosesprep.kernels.byte_writing import number_as_written
from mosesprep.kernels.hash_table import Numbering
from mosesprep.kernels.jit import kernel, lean_kernel
from mosesprep.kernels.word_numbering import spell_words
from mosesprep.mapped_file import ArrayWriter, binary_writer
from mosesprep.smt.decoder.table import (
    FIRST_SCORE,
    FORMAT,
    LINKS_ROW,
    REORDERING_ROW,
    REORDERING_SCORES,
    TARGET_LENGTH,
)
from mosesprep.text.files.atomic import Inputs, PathLike
from mosesprep.text.files.scratch import scratch_file
from mosesprep.text.lines import lines_block

TEXT_DIGITS = 6
"""The significant digits of a score in Moses's tables, which the binary rounds to as well."""

_RUN = np.dtype([("source", np.uint64), ("start", np.int64)])
_RUNS_IN_MEMORY = 1 << 21
_RANGE_BITS = 8  # The runs are merged in so many ranges of their hashes.


class PhrasePairs(NamedTuple):
    """Scored pairs, a row each. The targets of one source keep their order, which breaks ties."""

    sources: Sentences
    targets: Sentences
    scores: Doubles
    reordering: Doubles
    links: Sentences
    """As `LINK_BITS` describes them."""


class NumberedPairs(NamedTuple):
    """Pairs whose words, reordering scores and links have the numbers of a `TableWriter`."""

    sources: Hashes
    targets: Sentences
    scores: Floats
    reordering_rows: Ints
    link_rows: Ints


@contextmanager
def binary_table_writer(
    phrase_table: PathLike,
    reordering_table: PathLike,
    source_words: Sequence[str],
    target_words: Sequence[str],
    inputs: Inputs = (),
) -> Iterator[Callable[[PhrasePairs], None]]:
    """Yield a function that adds pairs to the binary of two text tables.

    Scores are rounded as in those files, which are either absent or complete when the block ends.
    """
    texts = [Path(phrase_table), Path(reordering_table)]
    with binary_writer(FORMAT, texts, inputs) as arrays, table_writer(arrays) as writer:
        source_hashes, target_hashes = (
            hash_words(lines_block(words))[0] for words in (source_words, target_words)
        )
        target_numbers = writer.words.number(*spell_words(target_words), target_hashes)

        def add(pairs: PhrasePairs) -> None:
            sources, targets = pairs.sources, pairs.targets
            numbered = NumberedPairs(
                _hash_rows(source_hashes[sources.ids], sources.offsets),
                Sentences(target_numbers[targets.ids], targets.offsets),
                _as_written(pairs.scores.ravel()).reshape(pairs.scores.shape),
                writer.number_reordering(pairs.reordering, _as_written),
                writer.links.number(*pairs.links),
            )
            writer.add(numbered, int(np.diff(sources.offsets).max(initial=0)))

        yield add


@contextmanager
def table_writer(arrays: ArrayWriter) -> Iterator["TableWriter"]:
    """Yield a writer, and complete its arrays when the block ends."""
    with scratch_file(arrays.folder) as spill:
        writer = TableWriter(arrays, spill)
        yield writer
        writer.finish()


class _DistinctRows:
    """Numbers rows of values by their hashes, and keeps each distinct one."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._parts: list[tuple[NDArray[Any], NDArray[Any], Hashes]] = []

    def number(
        self,
        values: NDArray[Any],
        offsets: Longs,
        hashes: Hashes | None = None,
        convert: Callable[[NDArray[Any]], NDArray[Any]] = np.asarray,
    ) -> Ints:
        """`convert` gives what is stored of a new row."""
        if hashes is None:
            hashes = _hash_rows(values.view(f"u{values.itemsize}").astype(np.uint64), offsets)
        numbers, new = self._numbering.number(hashes)
        if len(new) or not self._parts:
            positions, new_offsets = ranges(offsets[new], offsets[new + 1])
            self._parts.append((convert(values[positions]), np.diff(new_offsets), hashes[new]))
        return numbers

    def arrays(self) -> tuple[NDArray[Any], Longs, Hashes]:
        """The distinct rows' values, the offsets between them, and their hashes."""
        values, lengths, hashes = map(np.concatenate, zip(*self._parts, strict=True))
        return values, offsets_of(lengths), hashes


class TableWriter:
    """Takes pairs in any order. Their index is sorted in parts, through the file `spill`."""

    def __init__(self, arrays: ArrayWriter, spill: IO[bytes]) -> None:
        self._arrays, self._spill = arrays, spill
        self.words, self._reordering, self.links = (_DistinctRows() for _ in range(3))
        self._cells = self._longest_source = 0
        self._runs: list[NDArray[np.void]] = []
        self._spilled: list[Longs] = []  # For each part, where its ranges begin in `spill`.
        self.number_reordering(np.ones((1, REORDERING_SCORES), np.float32))
        self.links.number(np.zeros(1, np.int32), np.arange(2))

    def number_reordering(
        self, scores: NDArray[Any], convert: Callable[[NDArray[Any]], Floats] = np.asarray
    ) -> Ints:
        """Number rows of reordering scores."""
        values = np.ascontiguousarray(scores).reshape(-1)
        offsets = np.arange(0, len(values) + 1, REORDERING_SCORES)
        return self._reordering.number(values, offsets, convert=convert)

    def add(self, pairs: NumberedPairs, longest_source: int) -> None:
        """Append pairs, of which none has more than `longest_source` source words."""
        count, score_count = pairs.scores.shape
        size = count * (1 + FIRST_SCORE + score_count) + len(pairs.targets.ids)
        cells, runs = np.empty(size, np.int32), np.empty(count, _RUN)
        size, run_count = _encode(pairs, pairs.scores.view(np.int32), cells, runs)
        runs["start"][:run_count] += self._cells
        self._arrays.append("records", cells[:size])
        self._runs.append(runs[:run_count].copy())
        self._cells += size
        self._longest_source = max(self._longest_source, longest_source)
        self._arrays.facts.update(score_count=score_count, longest_source=self._longest_source)
        if sum(map(len, self._runs)) >= _RUNS_IN_MEMORY:
            self._spill_runs()

    def finish(self) -> None:
        """Write the index, and what the pairs share."""
        self._spill_runs()
        self._write_index()
        spellings, spelling_offsets, word_hashes = self.words.arrays()
        links, link_offsets, _ = self.links.arrays()
        for name, array in {
            "word_hashes": word_hashes,
            "spellings": spellings,
            "spelling_offsets": spelling_offsets,
            "reordering": self._reordering.arrays()[0],
            "links": links,
            "link_offsets": link_offsets,
        }.items():
            self._arrays.append(name, array)

    def _spill_runs(self) -> None:
        runs, self._runs = np.concatenate([np.empty(0, _RUN), *self._runs]), []
        top_bits = (runs["source"] >> np.uint64(64 - _RANGE_BITS)).astype(np.uint8)
        sizes = np.bincount(top_bits, minlength=1 << _RANGE_BITS)
        self._spilled.append(self._spill.tell() + offsets_of(sizes) * _RUN.itemsize)
        self._spill.write(runs.take(np.argsort(top_bits, kind="stable")).view(np.uint8).data)

    def _write_index(self) -> None:
        count = self._spill.tell() // _RUN.itemsize
        sources = self._arrays.allocate("sources", count, np.uint64)
        starts = self._arrays.allocate("run_starts", count, np.int64)
        done = 0
        for bounds in pairwise(np.array(self._spilled).T.tolist()):
            parts = []
            for start, stop in zip(*bounds, strict=True):
                self._spill.seek(start)
                parts.append(self._spill.read(stop - start))
            runs = np.frombuffer(b"".join(parts), _RUN)
            runs = runs.take(np.argsort(runs["source"]))
            here = slice(done, done := done + len(runs))
            sources[here], starts[here] = runs["source"], runs["start"]
            self._arrays.release()


@lean_kernel
def _encode(
    pairs: NumberedPairs, score_bits: Ints, cells: Ints, runs: NDArray[np.void]
) -> tuple[int, int]:
    """Fill `cells` and `runs`; return how many of each are used."""
    sources, (words, offsets), _, reordering_rows, link_rows = pairs
    at = run_start = run_count = 0
    for pair in range(len(sources)):
        if pair == 0 or sources[pair] != sources[pair - 1]:
            runs[run_count]["source"], runs[run_count]["start"] = sources[pair], at
            cells[at] = 0
            run_start, run_count, at = at, run_count + 1, at + 1
        cells[run_start] += 1
        cells[at + TARGET_LENGTH] = offsets[pair + 1] - offsets[pair]
        cells[at + REORDERING_ROW], cells[at + LINKS_ROW] = reordering_rows[pair], link_rows[pair]
        at += FIRST_SCORE
        for column in range(score_bits.shape[1]):
            cells[at] = score_bits[pair, column]
            at += 1
        for position in range(offsets[pair], offsets[pair + 1]):
            cells[at] = words[position]
            at += 1
    return at, run_count


@kernel
def _hash_rows(values: Hashes, offsets: Longs) -> Hashes:
    hashes = np.empty(len(offsets) - 1, np.uint64)
    for row in range(len(hashes)):
        key = EMPTY
        for position in range(offsets[row], offsets[row + 1]):
            key = mix(key, values[position])
        hashes[row] = key
    return hashes


@kernel
def _as_written(values: Doubles) -> Floats:
    rounded = np.empty(len(values), np.float32)
    for position in range(len(values)):
        rounded[position] = number_as_written(values[position], TEXT_DIGITS)
    return rounded
