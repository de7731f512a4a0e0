"""Dropping the sentence pairs that training cannot use, as Moses's clean-corpus-n.perl does."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.escaping import escape
from mosesprep.text.files.atomic import PathLike, atomic_writes
from mosesprep.text.lines import lines_block, single_spaced
from mosesprep.text.pairs import find_corpus
from mosesprep.text.streaming import fingerprint

MAX_TOKEN_CHARACTERS = 1000

_BATCH_PAIRS = 1024
_FACTORS = re.compile(r"[^|]+(?:\|[^|]+)+")


@dataclass(frozen=True)
class PairLimits:
    """Bounds on the number of tokens in each side, and on the ratio of the two."""

    shortest: int = 1
    longest: int = 80
    ratio: float = 9

    def __post_init__(self) -> None:
        if self.shortest > self.longest:
            raise MosesprepError(f"MIN ({self.shortest}) is above MAX ({self.longest})")

    def fault(self, source: str, target: str) -> str | None:
        """Return any reason to drop this pair, whose tokens are parted by single spaces."""
        if not (source and target):
            return "empty"
        shorter, longer = source.count(" ") + 1, target.count(" ") + 1
        if shorter > longer:
            shorter, longer = longer, shorter
        if shorter < self.shortest:
            return "too short"
        if longer > self.longest:
            return "too long"
        if longer / shorter > self.ratio:
            return "length ratio"
        if (
            "|" not in source
            and "|" not in target
            and len(source) + len(target) <= MAX_TOKEN_CHARACTERS
        ):
            return None
        factors = f"{source} {target}".replace("|", " ").split(" ")
        if "" in factors:
            return "blank factor"
        if max(map(len, factors)) > MAX_TOKEN_CHARACTERS:
            return "overlong token"
        return None


@dataclass
class CleanCounts:
    """How many pairs were kept, and how many were dropped for each reason."""

    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        summary = f"kept {self.kept} of {self.kept + self.dropped.total()} pairs"
        reasons = ", ".join(f"{count} {reason}" for reason, count in self.dropped.most_common())
        return f"{summary}; dropped: {reasons}" if reasons else summary


def _is_factored(lines: Iterable[str]) -> bool:
    """In a factored file all tokens have pipes, and not just a line such as `Home|News`."""
    sentences = [tokens for line in lines if (tokens := line.split())]
    piped = ["|" in token for tokens in sentences for token in tokens]
    whole = any(len(tokens) > 1 and all(map(_FACTORS.fullmatch, tokens)) for tokens in sentences)
    return whole and sum(piped) >= 0.9 * len(piped)


def clean_corpus(
    stem: PathLike,
    languages: tuple[str, str],
    out_stem: PathLike,
    limits: PairLimits,
    *,
    retained: PathLike | None = None,
    dedup: bool = False,
    encoding: str | None = None,
) -> CleanCounts:
    """Copy the usable pairs of `stem` to `out_stem`, with single spaces between tokens.

    `retained` gets the numbers of the kept pairs, from 1. `dedup` drops repeated pairs. Pipes
    are escaped, except in a factored file: one whose tokens are `word|factor`.
    """
    corpus = find_corpus(stem, languages)
    outputs = [Path(f"{out_stem}.{language}") for language in languages]
    if retained is not None:
        outputs.append(Path(retained))
    counts = CleanCounts()
    kept = _usable_pairs(corpus.rows(encoding), limits, dedup, counts.dropped)
    with atomic_writes(*outputs, inputs=corpus.files) as streams:
        while batch := list(islice(kept, _BATCH_PAIRS)):
            counts.kept += len(batch)
            for stream, column in zip(streams, zip(*batch, strict=True), strict=False):
                stream.write(lines_block(map(str, column)))
    return counts


def _usable_pairs(
    rows: Iterator[tuple[str, ...]], limits: PairLimits, dedup: bool, dropped: Counter[str]
) -> Iterator[tuple[str, str, int]]:
    """Yield each pair to keep, with its number, and count the others in `dropped`."""
    seen = set()
    start = list(islice(rows, _BATCH_PAIRS))
    source_pipe, target_pipe = (
        "|" if _is_factored(row[side] for row in start) else escape("|") for side in (0, 1)
    )
    for number, (source, target) in enumerate(chain(start, rows), 1):
        # Like Moses's cleaner, and unlike its decoder, this takes any white space for a space.
        source = single_spaced(source).replace("|", source_pipe)
        target = single_spaced(target).replace("|", target_pipe)
        fault = limits.fault(source, target)
        if dedup and not fault:
            digest = fingerprint(f"{source}\n{target}".encode())
            fault = "duplicate" if digest in seen else None
            seen.add(digest)
        if fault:
            dropped[fault] += 1
        else:
            yield source, target, number
