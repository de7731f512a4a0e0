"""Linking files of any size: learn from a sample, then link block by block."""

import logging
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import IO

from mosesprep.links.linker import Linker, learn_linker, linker_for
from mosesprep.links.linking import MODELS, WHOLE_CHARACTERS, train_links
from mosesprep.links.links import format_links
from mosesprep.links.texts import Text, read_text_lines
from mosesprep.text.files.atomic import PathLike, atomic_writes
from mosesprep.text.files.resources import Progress
from mosesprep.text.files.scratch import scratch_file
from mosesprep.text.pairs import read_parallel, read_token_pairs
from mosesprep.text.parallel import ordered_map
from mosesprep.text.streaming import batches, fingerprint

Pair = tuple[str, ...]

BLOCKS_AT_ONCE = 4
"""A corpus of no more is trained whole. A larger one's sample is trained in parts of this size."""
BLOCK_CHARACTERS = WHOLE_CHARACTERS // BLOCKS_AT_ONCE
"""A block is a worker's task, and learns its own rare words."""
SAMPLE_PARTS = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LinkOptions:
    """`workers` and `scheduler` are as for `ordered_map`, and change no link."""

    model: str = MODELS[0]
    seed: int = 0
    encoding: str | None = None
    workers: int = 1
    scheduler: str | None = None


def link_files(
    source: PathLike,
    target: PathLike,
    outputs: Sequence[tuple[PathLike, str]],
    options: LinkOptions = LinkOptions(),
) -> None:
    """Write the links of a tokenised corpus to each output: a path and one of `HEURISTICS`."""
    paths, heuristics = zip(*outputs, strict=True)
    with atomic_writes(*paths, inputs=[source, target]) as streams:
        for texts in _link_blocks((source, target), heuristics, options):
            for stream, text in zip(streams, texts, strict=True):
                stream.write(text)


def _link_blocks(
    files: tuple[PathLike, PathLike], heuristics: Sequence[str], options: LinkOptions
) -> Iterator[list[bytes]]:
    if options.model != "hmm":
        sides = read_token_pairs(*files, options.encoding)
        directed = train_links(*sides, options.model, options.seed)
        yield [format_links(directed.combine(heuristic)) for heuristic in heuristics]
        return
    blocks = _blocks(read_parallel(*files, encoding=options.encoding), BLOCK_CHARACTERS)
    start = list(islice(blocks, BLOCKS_AT_ONCE + 1))
    if len(start) <= BLOCKS_AT_ONCE:
        yield _link(None, list(chain(*start)), heuristics)
        return
    with ExitStack() as stack:
        first_pass: Iterator[list[Pair]] = chain(iter(start), blocks)
        del start
        if all(Path(path).is_file() for path in files):
            again = _blocks(read_parallel(*files, encoding=options.encoding), BLOCK_CHARACTERS)
        else:  # A pipe can be read only once.
            copy = stack.enter_context(scratch_file())
            first_pass, again = _copied(first_pass, copy), _read_copy(copy)
        linker, total = _learn(chain.from_iterable(first_pass), options.seed)
        results = ordered_map(
            lambda block: _link(linker, block, heuristics),
            again,
            options.workers,
            options.scheduler,
        )
        progress, done = Progress("link"), 0
        for texts in results:
            yield texts
            done += texts[0].count(b"\n")
            progress.report("linking", done / total)


def _link(linker: Linker | None, pairs: list[Pair], heuristics: Sequence[str]) -> list[bytes]:
    texts = _texts(pairs)
    directed = (linker or linker_for(*texts)).link(*texts)
    return [format_links(directed.combine(heuristic)) for heuristic in heuristics]


def _learn(pairs: Iterable[Pair], seed: int) -> tuple[Linker, int]:
    """Return a linker that knows a sample of the pairs, and the number of pairs."""
    size = BLOCK_CHARACTERS * BLOCKS_AT_ONCE
    sample, total = stable_sample(pairs, size * SAMPLE_PARTS, seed)
    log.info("learning from %s of %s pairs", f"{len(sample):,}", f"{total:,}")
    return learn_linker(map(_texts, _blocks(sample, size))), total


def stable_sample(pairs: Iterable[Pair], characters: int, seed: int) -> tuple[list[Pair], int]:
    """Return the distinct pairs of least hash that fill `characters`, and the number of all.

    Adding or dropping a few pairs changes only a few of the sample.
    """
    kept: dict[int, Pair] = {}
    limit, size, total = 1 << 64, 0, 0

    def trim() -> list[tuple[int, Pair]]:
        lots = sorted(kept.items())
        return lots[: len(next(_blocks((pair for _, pair in lots), characters), []))]

    for pair in pairs:
        total += 1
        lot = fingerprint(f"{seed}\n{pair[0]}\n{pair[1]}".encode())
        if lot <= limit and lot not in kept:
            kept[lot], size = pair, size + _characters(pair)
            if size > 1.5 * characters:
                kept = dict(trim())
                limit, size = max(kept), characters
    return [pair for _, pair in trim()], total


def _characters(pair: Pair) -> int:
    return len(pair[0]) + len(pair[1]) + 2


def _blocks(pairs: Iterable[Pair], characters: int) -> Iterator[list[Pair]]:
    return batches(pairs, _characters, characters)


def _texts(pairs: list[Pair]) -> tuple[Text, Text]:
    source, target = (read_text_lines(map(itemgetter(side), pairs)) for side in (0, 1))
    return source, target


def _copied(blocks: Iterable[list[Pair]], copy: IO[bytes]) -> Iterator[list[Pair]]:
    for block in blocks:
        pickle.dump(block, copy)
        yield block


def _read_copy(copy: IO[bytes]) -> Iterator[list[Pair]]:
    end = copy.tell()
    copy.seek(0)
    while copy.tell() < end:
        yield pickle.load(copy)
