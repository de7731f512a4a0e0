"""Loading the tables: from their binary, or from Moses's text files."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes, Floats, Ints, Longs, Sentences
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
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.mapped_file import ArrayWriter, MappedFile, map_model, text_in_use
from mosesprep.smt.config import TABLE, Config
from mosesprep.smt.decoder.table import FORMAT, FREE_REORDERING, LINK_BITS, REORDERING_SCORES
from mosesprep.smt.decoder.table_writing import NumberedPairs, TableWriter, table_writer
from mosesprep.text.files.scratch import scratch_file
from mosesprep.text.lines import read_blocks

_BAR, _CR, _DASH, _DIGIT_0, _DIGIT_9 = b"|\r-09"
_LAST_POSITION = (1 << LINK_BITS - 1) - 1
_NO_LINE = -1
_REORDERING_ENTRY = np.dtype([("pair", np.uint64), ("row", np.int32)])


class _Entries(NamedTuple):
    """Lines of `source ||| target ||| scores ||| links`, as both tables have them."""

    sources: Hashes
    pairs: Hashes
    source_lengths: Ints
    scores: Floats
    word_offsets: Longs  # By line.
    word_hashes: Hashes
    spellings: Bytes  # Each target word with a space after it.
    spelling_offsets: Longs
    link_offsets: Longs  # By line.
    links: Ints


def map_tables(config: Config, keep: bool) -> MappedFile:
    """Map the tables' binary, as `map_model` does."""
    phrases, reordering = config.phrase_table, config.reordering_table
    texts = [text_in_use(table, phrases) for table in (phrases, reordering) if table]
    score_count = len(config.weights[TABLE])
    mapped = map_model(FORMAT, texts, lambda arrays: _convert(arrays, score_count, *texts), keep)
    if mapped.facts["score_count"] != score_count:
        raise MosesprepError(
            f"{texts[0]} has {mapped.facts['score_count']} scores a line, but moses.ini has "
            f"weights for {score_count}"
        )
    return mapped


def _convert(
    arrays: ArrayWriter, score_count: int, path: Path, reordering: Path | None = None
) -> None:
    with ExitStack() as stack:
        writer, join = stack.enter_context(table_writer(arrays)), None
        if reordering:
            spill = stack.enter_context(scratch_file(arrays.folder))
            join = _ReorderingJoin(reordering, writer, spill)
        for entries in _read_entries(path, score_count):
            words = writer.words.number(
                entries.spellings, entries.spelling_offsets, entries.word_hashes
            )
            free = np.full(len(entries.pairs), FREE_REORDERING, np.int32)
            pairs = NumberedPairs(
                entries.sources,
                Sentences(words, entries.word_offsets),
                entries.scores,
                join.rows(entries.pairs) if join else free,
                writer.links.number(entries.links, entries.link_offsets),
            )
            writer.add(pairs, int(entries.source_lengths.max()))
        if join and not join.found_any:
            raise MosesprepError(
                f"{reordering} has none of the phrase table's pairs; is it another model's?"
            )


class _ReorderingJoin:
    """Finds the pairs' reordering scores: in step while both tables list the same pairs."""

    def __init__(self, path: Path, writer: TableWriter, spill: IO[bytes]) -> None:
        self.found_any = False
        self._spill = spill
        self._sorted: tuple[Hashes, Ints] | None = None
        for entries in _read_entries(path, REORDERING_SCORES):
            part = np.empty(len(entries.pairs), _REORDERING_ENTRY)
            part["pair"], part["row"] = entries.pairs, writer.number_reordering(entries.scores)
            spill.write(part.tobytes())
        spill.seek(0)

    def rows(self, pairs: Hashes) -> Ints:
        if self._sorted is None:
            following = self._read(len(pairs) * _REORDERING_ENTRY.itemsize)
            if np.array_equal(following["pair"], pairs):
                self.found_any = True
                return following["row"].copy()
            self._spill.seek(0)
            entries = self._read(-1)
            order = np.argsort(entries["pair"])
            self._sorted = entries["pair"][order], entries["row"][order]
        listed, rows = self._sorted
        places = np.searchsorted(listed, pairs).clip(max=len(listed) - 1)
        found = listed[places] == pairs
        self.found_any |= bool(found.any())
        return np.where(found, rows[places], np.int32(FREE_REORDERING))

    def _read(self, size: int) -> NDArray[np.void]:
        return np.frombuffer(self._spill.read(size), _REORDERING_ENTRY)


def _read_entries(path: Path, score_count: int) -> Iterator[_Entries]:
    lines_done = pair_count = 0
    for block in read_blocks(path, "utf-8"):
        text = as_bytes(block)
        lines, most_words = int(np.count_nonzero(text == LF)), len(text) // 2
        room = _Entries(
            np.empty(lines, np.uint64),
            np.empty(lines, np.uint64),
            np.empty(lines, np.int32),
            np.empty((lines, score_count), np.float32),
            np.zeros(lines + 1, np.int64),
            np.empty(most_words, np.uint64),
            np.empty(len(text), np.uint8),
            np.empty(most_words + 1, np.int64),
            np.zeros(lines + 1, np.int64),
            np.empty(most_words, np.int32),
        )
        rows, bad_line = _parse_entries(text, room)
        if bad_line != _NO_LINE:
            raise MosesprepError(
                f"{path}, line {lines_done + bad_line + 1}: expected "
                f"`source ||| target ||| scores` with {score_count} scores, none negative, "
                "on a line that ends in LF"
            )
        lines_done, pair_count = lines_done + lines, pair_count + rows
        if rows:
            yield room._replace(
                sources=room.sources[:rows],
                pairs=room.pairs[:rows],
                source_lengths=room.source_lengths[:rows],
                scores=room.scores[:rows],
                word_offsets=room.word_offsets[: rows + 1],
                word_hashes=room.word_hashes[: room.word_offsets[rows]],
                link_offsets=room.link_offsets[: rows + 1],
                links=room.links[: room.link_offsets[rows]],
            )
    if not pair_count:
        raise MosesprepError(f"{path} has no phrase pairs")


@lean_inline_kernel
def _ends_field(text: Bytes, at: int) -> bool:
    """Whether the line ends here, or the separator `|||` follows."""
    bars = text[at] == _BAR and text[at + 1] == _BAR and text[at + 2] == _BAR
    return text[at] == LF or (bars and ends_word(text[at + 3]))


@lean_inline_kernel
def _read_position(text: Bytes, at: int) -> tuple[int, int]:
    """Return the whole number at `at`, or one too large for a position, and where it ends."""
    position, start = 0, at
    while _DIGIT_0 <= text[at] <= _DIGIT_9:
        position = min(position * 10 + (text[at] - _DIGIT_0), _LAST_POSITION)
        at += 1
    return position if at > start else _LAST_POSITION, at


@lean_kernel
def _parse_entries(text: Bytes, entries: _Entries) -> tuple[int, int]:
    """Fill `entries`; return the rows used, and a malformed line or _NO_LINE."""
    scores, spellings, links = entries.scores, entries.spellings, entries.links
    word_hashes, spelling_offsets = entries.word_hashes, entries.spelling_offsets
    at = row = size = word_count = link_count = 0
    spelling_offsets[0] = 0
    for line in range(len(scores)):
        at = skip_blanks(text, at)
        if text[at] == LF:
            at += 1
            continue
        key, source_length = EMPTY, 0
        while not _ends_field(text, at):
            word, at = read_word(text, at)
            key, source_length = mix(key, word), source_length + 1
        if text[at] == LF or source_length == 0:
            return row, line
        entries.sources[row], entries.source_lengths[row] = key, source_length

        at = skip_blanks(text, at + 3)
        key, first_word = mix(key, EMPTY), word_count
        while not _ends_field(text, at):
            word, following = read_word(text, at)
            while not ends_word(text[at]):
                spellings[size] = text[at]
                at, size = at + 1, size + 1
            spellings[size], word_hashes[word_count] = SPACE, word
            key, at, size, word_count = mix(key, word), following, size + 1, word_count + 1
            spelling_offsets[word_count] = size
        if text[at] == LF:
            return row, line
        entries.pairs[row], entries.word_offsets[row + 1] = key, word_count

        at = skip_blanks(text, at + 3)
        for column in range(scores.shape[1]):
            scores[row, column], at = read_number(text, at)
            if not 0 <= scores[row, column] < np.inf:
                return row, line
        if not _ends_field(text, at):
            return row, line

        # Old tables have other things in this field, so whatever is no link ends it.
        at = at if text[at] == LF else skip_blanks(text, at + 3)
        while True:
            source, at = _read_position(text, at)
            if text[at] != _DASH or source >= source_length:
                break
            target, at = _read_position(text, at + 1)
            if not ends_word(text[at]) or target >= min(word_count - first_word, _LAST_POSITION):
                break
            links[link_count] = source << LINK_BITS | target
            link_count, at = link_count + 1, skip_blanks(text, at)
        entries.link_offsets[row + 1] = link_count

        while text[at] != LF:
            if text[at] == _CR:  # In a file with CR line ends, this would skip all other entries.
                return row, line
            at += 1
        at, row = at + 1, row + 1
    return row, _NO_LINE
