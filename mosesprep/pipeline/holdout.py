"""Joining corpora into one, and holding development and test pairs out of it."""

import hashlib
import heapq
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike, atomic_writes, refuse_overwrite
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import find_corpus

LARGEST_SET = 1000
SHARE = 0.05
_FEWEST_PAIRS = 20

log = logging.getLogger(__name__)


def hold_out(
    stems: Sequence[PathLike],
    extensions: Sequence[str],
    rest: PathLike,
    held: Sequence[PathLike] = (),
    encoding: str | None = None,
) -> None:
    """Draw a set for each stem in `held`, and write all other pairs to the stem `rest`.

    `extensions` name the parallel files: source, target, and any others. A set gets `SHARE` of the
    pairs, `LARGEST_SET` at most. The draw depends on the text alone, and no held-out source
    sentence stays in `rest`, however often it occurs.
    """
    corpora = [find_corpus(stem, extensions) for stem in stems]
    outputs = [Path(f"{stem}.{extension}") for stem in (rest, *held) for extension in extensions]
    refuse_overwrite((path for corpus in corpora for path in corpus.files), outputs)

    def rows() -> Iterator[tuple[str, ...]]:
        for corpus in corpora:
            yield from corpus.rows(encoding)

    sets = _draw(rows(), len(held)) if held else {}
    written = set()
    with atomic_writes(*outputs) as streams:
        for row in rows():
            key = _key(row) if sets else b""
            number = sets.get(key, 0)
            if number:
                if key in written or not _is_complete(row):
                    continue
                written.add(key)
            for stream, line in zip(streams[number * len(extensions) :], row, strict=False):
                stream.write(f"{line}\n".encode())
    for stem in held:
        log.info("held out %d pairs as %s", len(sets) // len(held), stem)


def _draw(rows: Iterator[tuple[str, ...]], set_count: int) -> dict[bytes, int]:
    """Map the keys of the chosen sentences to their sets, counting from 1."""
    keys = {_key(row) for row in rows if _is_complete(row)}
    if len(keys) < _FEWEST_PAIRS:
        raise MosesprepError(
            f"only {len(keys)} distinct sentence pairs, too few to hold any out; "
            "give more text, or your own --dev and --test"
        )
    size = min(LARGEST_SET, round(SHARE * len(keys)))
    if size * set_count >= len(keys):
        raise MosesprepError(f"{set_count} sets would take all the pairs; hold out fewer")
    chosen = heapq.nsmallest(size * set_count, keys)
    return {key: 1 + rank % set_count for rank, key in enumerate(chosen)}


def _is_complete(row: tuple[str, ...]) -> bool:
    return bool(row[0].strip() and row[1].strip())


def _key(row: tuple[str, ...]) -> bytes:
    letters = "".join(normalize(row[0]).lower().split())
    return hashlib.blake2b(letters.encode(), digest_size=8).digest()
