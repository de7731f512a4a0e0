"""Joining corpora into one, and keeping development and test sentences out of it."""

import heapq
import json
import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import draft_of, replace_if_changed
from mosesprep.pipeline.sentence_keys import SentenceIndex, sentence_key, wording_keys
from mosesprep.text.files.atomic import PathLike, atomic_writes, refuse_overwrite
from mosesprep.text.lines import lines_block, read_lines
from mosesprep.text.pairs import find_corpus, read_parallel
from mosesprep.text.streaming import fingerprint

LARGEST_SET = 1000
_BUCKETS = 20
_SMALLEST_SET = 2
_FEWEST_PAIRS = 20
_BATCH_ROWS = 256

Row = tuple[str, ...]

log = logging.getLogger(__name__)


def hold_out(
    stems: Sequence[PathLike],
    extensions: Sequence[str],
    rest: PathLike,
    held: Sequence[PathLike] = (),
    encoding: str | None = None,
    *,
    exclude: Iterable[tuple[str, PathLike]] = (),
    update: bool = False,
) -> None:
    """Draw a set for each stem in `held`, and write all other pairs to the stem `rest`.

    `extensions` name the parallel files: source, target, and any others. No sentence of a set
    stays in `rest`, on either side, nor one of the files in `exclude`, each after its set's name.

    With `update`, sets from an earlier run stay if the corpora still hold them, unchanged files
    keep their dates, and `REST.counts` tells how many lines each set cost.
    """
    corpora = [find_corpus(stem, extensions) for stem in stems]
    files = [[Path(f"{stem}.{extension}") for extension in extensions] for stem in (rest, *held)]
    outputs, exclude = [path for paths in files for path in paths], list(exclude)
    inputs = [*(path for each in corpora for path in each.files), *(path for _, path in exclude)]
    drafts = [*map(draft_of, outputs), draft_of(Path(f"{rest}.counts"))] if update else []
    refuse_overwrite(inputs, [*outputs, *drafts])

    def sifted(left_out: Counter[str]) -> Iterator[list[Row]]:
        """Yield batches of the rows that hold no sentence of a set, and count the others."""
        rows = chain.from_iterable(corpus.rows(encoding) for corpus in corpora)
        while batch := list(islice(rows, _BATCH_ROWS)):
            owners: dict[int, str] = {}
            for side in list(zip(*batch, strict=True))[1::-1]:
                owners |= index.find(side)
            left_out.update(owners.values())
            if others := [row for number, row in enumerate(batch) if number not in owners]:
                yield others

    index = SentenceIndex()
    for name, path in exclude:
        index.add(name, read_lines(path, encoding))
    sets: list[list[Row]] = []
    if held:
        earlier = [_earlier_keys(paths) if update else set() for paths in files[1:]]
        sets = _draw(sifted(Counter()), earlier)
    for stem, chosen in zip(held, sets, strict=True):
        index.add(Path(stem).name, (line for row in chosen for line in row[:2]))

    kept, left_out = 0, Counter[str]()
    with atomic_writes(*(drafts or outputs), inputs=inputs) as streams:
        for batch in sifted(left_out):
            kept += len(batch)
            for stream, side in zip(streams, zip(*batch, strict=True), strict=False):
                stream.write(lines_block(side))
        sides = (side for chosen in sets for side in zip(*chosen, strict=True))
        for stream, side in zip(streams[len(extensions) :], sides, strict=False):
            stream.write(lines_block(side))
        left_out -= {Path(stem).name: len(chosen) for stem, chosen in zip(held, sets, strict=True)}
        if left_out and not kept and len(extensions) > 1:
            raise MosesprepError("every training pair is in a development or test set")
        if update:
            streams[-1].write(json.dumps({"kept": kept, "left_out": left_out}).encode())
    if update:
        _update(outputs, Path(f"{rest}.counts"))
    for stem, chosen in zip(held, sets, strict=True):
        log.info("held out %d pairs as %s", len(chosen), stem)
    for name, count in left_out.items():
        log.info("left %d lines out of %s, since they are in %s", count, rest, name)


def _earlier_keys(paths: list[Path]) -> set[bytes]:
    if not all(map(Path.exists, paths)):
        return set()
    return {sentence_key(row[0]) for row in read_parallel(*paths)}


def _draw(row_batches: Iterable[list[Row]], earlier: list[set[bytes]]) -> list[list[Row]]:
    """Choose each set's rows, in the corpus's order.

    A sentence's hash puts it in one of `_BUCKETS`, and each set takes the lowest hashes of its
    own bucket. More data therefore moves no sentence from one set to another.
    """
    if len(earlier) >= _BUCKETS // 2:
        raise MosesprepError(f"{len(earlier)} sets would take half the pairs; hold out fewer")
    # The last bucket pools all that belong to no set, for sets that come out too small.
    heaps: list[list[tuple[int, bytes]]] = [[] for _ in range(len(earlier) + 1)]
    found: dict[bytes, tuple[int, Row]] = {}
    again: dict[bytes, tuple[int, Row]] = {}
    wanted = set().union(*earlier)
    keyed = (zip(rows, wording_keys(row[0] for row in rows), strict=True) for rows in row_batches)
    for number, (row, key) in enumerate(chain.from_iterable(keyed)):
        if wanted and (exact := sentence_key(row[0])) in wanted and _is_complete(row):
            again.setdefault(exact, (number, row))
        if not key or key in found:
            continue
        rank, bucket = divmod(fingerprint(key), _BUCKETS)
        heap = heaps[min(bucket, len(earlier))]
        if (len(heap) == LARGEST_SET and -rank < heap[0][0]) or not _is_complete(row):
            continue
        found[key] = number, row
        heapq.heappush(heap, (-rank, key))
        if len(heap) > LARGEST_SET:
            del found[heapq.heappop(heap)[1]]
    if len(found) < _FEWEST_PAIRS:
        raise MosesprepError(
            f"only {len(found)} distinct sentence pairs, numbers aside, too few to hold any out; "
            "give more text, or your own --dev and --test"
        )
    staying = [[again[key] for key in keys] if keys <= again.keys() else [] for keys in earlier]
    taken = set(wording_keys(row[0] for chosen in staying for _, row in chosen))
    *buckets, spare = (
        [found[key] for _, key in sorted(heap) if key not in taken] for heap in heaps
    )
    # The test set comes last, and keeps its bucket whether or not others are drawn.
    sets = [chosen or bucket for chosen, bucket in zip(staying, buckets[::-1], strict=True)]
    for chosen in sets:
        while spare and len(chosen) < _SMALLEST_SET:
            chosen.append(spare.pop())
    return [[row for _, row in sorted(chosen)] for chosen in sets]


def _is_complete(row: Row) -> bool:
    return all(map(str.strip, row[:2]))


def _update(outputs: list[Path], counts: Path) -> None:
    """Make takes `counts` for the step's target: it comes last, but must not be the newest."""
    date = min(draft_of(path).stat().st_mtime_ns for path in outputs)
    os.utime(draft_of(counts), ns=(date, date))
    for path in outputs:
        replace_if_changed(path)
    draft_of(counts).replace(counts)
