"""Moses's text phrase table and reordering table, loaded into flat arrays."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes, Floats, Ints, Longs
from mosesprep.kernels.byte_reading import (
    EMPTY,
    LF,
    SPACE,
    Hashes,
    as_bytes,
    ends_word,
    mix,
    read_number,
    read_word,
    skip_blanks,
)
from mosesprep.kernels.jit import int64, kernel
from mosesprep.kernels.ragged import offsets_of
from mosesprep.text.lines import read_blocks

Probabilities = Floats

REORDERING_SCORES = 6
_BAR, _CR = b"|\r"


class PhraseTable(NamedTuple):
    """One row a phrase pair, in the file's order."""

    sorted_sources: Hashes  # A phrase's hash is a `mix` of its words' hashes.
    rows: Longs  # The row of each of `sorted_sources`.
    targets: Bytes  # A line a row, with a space after each word.
    target_offsets: Longs
    scores: Probabilities
    reordering: Probabilities  # 1, which costs nothing, for a pair that has no entry.
    longest_source: int


class _Entries(NamedTuple):
    """Lines of `source ||| target ||| scores`, as both tables have them."""

    sources: Hashes
    pairs: Hashes
    source_lengths: Ints
    target_sizes: Ints
    scores: Probabilities
    targets: Bytes


def load_table(path: Path, score_count: int, reordering_path: Path | None) -> PhraseTable:
    """Read a phrase table with `score_count` scores a line, and join its reordering table."""
    entries = _read_entries(path, score_count, keep_targets=True)
    if reordering_path is None:
        reordering = np.broadcast_to(np.float32(1), (len(entries.pairs), REORDERING_SCORES))
    else:
        reordering = _read_reordering(reordering_path, entries.pairs)
    rows = np.argsort(entries.sources, kind="stable")
    return PhraseTable(
        entries.sources[rows],
        rows,
        entries.targets,
        offsets_of(entries.target_sizes),
        entries.scores,
        reordering,
        int(entries.source_lengths.max()),
    )


def _read_reordering(path: Path, pairs: Hashes) -> Probabilities:
    """Return the scores of each of `pairs`."""
    entries = _read_entries(path, REORDERING_SCORES)
    if np.array_equal(pairs, entries.pairs):
        return entries.scores
    order = np.argsort(entries.pairs)
    rows = order[np.searchsorted(entries.pairs[order], pairs).clip(max=len(order) - 1)]
    found = entries.pairs[rows] == pairs
    if not found.any():
        raise MosesprepError(f"{path} has none of the phrase table's pairs; is it another model's?")
    scores: Probabilities = entries.scores[rows]
    scores[~found] = 1
    return scores


def _new_entries(rows: int, score_count: int, size: int) -> _Entries:
    return _Entries(
        np.empty(rows, np.uint64),
        np.empty(rows, np.uint64),
        np.empty(rows, np.int32),
        np.empty(rows, np.int32),
        np.empty((rows, score_count), np.float32),
        np.empty(size, np.uint8),
    )


def _read_entries(path: Path, score_count: int, keep_targets: bool = False) -> _Entries:
    # Growing buffers, not a list of parts: joining parts would need the memory twice.
    columns = [bytearray() for _ in _Entries._fields]
    lines_done = 0
    for block in read_blocks(path):
        text = as_bytes(block)
        part = _new_entries(int(np.count_nonzero(text == LF)), score_count, len(text))
        rows, size, bad_line = _parse_entries(text, part)
        if bad_line >= 0:
            raise MosesprepError(
                f"{path}, line {lines_done + bad_line + 1}: expected "
                f"`source ||| target ||| scores` with {score_count} scores, none negative, "
                "on a line that ends in LF"
            )
        lines_done += len(part.pairs)
        used = [*(array[:rows] for array in part[:-1]), part.targets[: size * keep_targets]]
        for column, array in zip(columns, used, strict=True):
            column += array.tobytes()
    if not columns[0]:
        raise MosesprepError(f"{path} has no phrase pairs")
    templates: Iterable[Any] = _new_entries(0, score_count, 0)
    return _Entries._make(
        np.frombuffer(column, like.dtype).reshape(-1, *like.shape[1:])
        for column, like in zip(columns, templates, strict=True)
    )


@kernel
def _at_separator(text: Bytes, at: int) -> bool:
    bars = text[at] == _BAR and text[at + 1] == _BAR and text[at + 2] == _BAR
    return bars and ends_word(text[at + 3])


@kernel
def _parse_entries(text: Bytes, entries: _Entries) -> tuple[int, int, int]:
    """Fill `entries`; return the rows and target bytes used, and a malformed line or -1."""
    sources, pairs, source_lengths, target_sizes, scores, targets = entries
    at = row = size = int64(0)
    for line in range(len(sources)):
        at = skip_blanks(text, at)
        if text[at] == LF:
            at += 1
            continue
        key, length = EMPTY, 0
        while text[at] != LF and not _at_separator(text, at):
            word, at = read_word(text, at)
            key, length = mix(key, word), length + 1
        if text[at] == LF or length == 0:
            return row, size, line
        sources[row], source_lengths[row] = key, length

        at = skip_blanks(text, at + 3)
        key, first_byte = mix(key, EMPTY), size
        while text[at] != LF and not _at_separator(text, at):
            word, following = read_word(text, at)
            while not ends_word(text[at]):
                targets[size] = text[at]
                at, size = at + 1, size + 1
            targets[size] = SPACE
            key, at, size = mix(key, word), following, size + 1
        if text[at] == LF:
            return row, size, line
        targets[size] = LF
        size += 1
        pairs[row], target_sizes[row] = key, size - first_byte

        at = skip_blanks(text, at + 3)
        for column in range(scores.shape[1]):
            scores[row, column], at = read_number(text, at)
            if not 0 <= scores[row, column] < np.inf:
                return row, size, line
        if text[at] != LF and not _at_separator(text, at):
            return row, size, line
        while text[at] != LF:
            if text[at] == _CR:  # In a file with CR line ends, this would skip all other entries.
                return row, size, line
            at += 1
        at, row = at + 1, row + 1
    return row, size, -1
