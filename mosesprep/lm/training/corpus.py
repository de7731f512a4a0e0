"""Reading a text, once, into blocks of word numbers in a scratch folder."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Longs
from mosesprep.kernels.hash_table import Numbering
from mosesprep.kernels.word_numbering import WordNumbering
from mosesprep.lm import END, RESERVED_WORDS, START
from mosesprep.text.files.shards import Job, PieceFiles
from mosesprep.text.lines import BLOCK_BYTES, single_spaced
from mosesprep.text.streaming import fingerprint, line_batches

_CHARACTERS_PER_TOKEN = 4

log = logging.getLogger(__name__)


class StoredText(NamedTuple):
    """A block holds whole sentences in a row, each between <s> and </s>."""

    files: PieceFiles
    blocks: int
    vocabulary: list[str]
    """In the order of first use."""
    counts: Longs


def distinct_lines(lines: Iterable[str]) -> Iterator[str]:
    """Drop the lines that repeat an earlier one, whatever their spacing."""
    seen = Numbering()
    for batch in line_batches(lines, BLOCK_BYTES):
        texts = (single_spaced(line).encode() for line in batch)
        _, new = seen.number(np.fromiter(map(fingerprint, texts), np.uint64))
        yield from (batch[row] for row in new.tolist())


def store_text(job: Job, lines: Iterable[str], block_tokens: int) -> StoredText:
    """Number the words of tokenised sentences. `<s>`, `</s>` and `<unk>` are skipped."""
    files, numbering = job.files("text"), WordNumbering(RESERVED_WORDS)
    counts = np.zeros(0, np.int64)
    blocks = done = skipped = 0
    for batch in line_batches(lines, _CHARACTERS_PER_TOKEN * block_tokens):
        text = "".join(f"{line.replace(chr(10), ' ')}\n" for line in batch).encode()
        # KenLM reads CR and NUL as spaces, and would not load a word that holds one.
        ids, offsets = numbering.encode(text.replace(b"\r", b" ").replace(b"\0", b" "))
        reserved = np.flatnonzero(ids < len(RESERVED_WORDS))
        ids, offsets = np.delete(ids, reserved), offsets - np.searchsorted(reserved, offsets)
        ids = np.insert(ids, offsets.repeat(2)[1:-1], np.tile([START, END], len(batch)))
        files.save(blocks, [ids])
        earlier, counts = counts, np.bincount(ids, minlength=len(numbering.words))
        counts[: len(earlier)] += earlier
        blocks, done, skipped = blocks + 1, done + len(batch), skipped + len(reserved)
        job.progress.report(f"read {done:,} lines")
    if len(numbering.words) == len(RESERVED_WORDS):
        raise MosesprepError("the text for the language model has no words")
    if skipped:
        log.warning("skipped <s>, </s> or <unk> in the text, %d in all", skipped)
    return StoredText(files, blocks, numbering.words, counts)
