"""Learns on vtb how far to trust each peer's vote, and gives the odds of each join in raw text.

It is a logistic regression on each gap. It sees the votes, two dictionaries, how each peer
treats the same syllables all through the raw text, and their mutual information there.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.adagrad import adagrad_step
from mosesprep.kernels.arrays import Floats, Ints, Longs, Mask
from mosesprep.kernels.jit import kernel
from mosesprep.segment.counting import read_corpus
from mosesprep.segment.lattice import build_lattice
from mosesprep.segment.lexicon import build_lexicon
from mosesprep.text.lines import lines_block, read_lines
from mosesprep.vietnamese.scanner import LOWER, Tokens
from tools.models.segmenter.peers import PEERS

_MIXER = 0x2545F4914F6CDD1D
_TABLE_BITS = 23
_STEP, _EPOCHS = 0.1, 6


class Votes(NamedTuple):
    """vtb's tokens and then the raw text's, with a bit for each peer that joins each gap."""

    tokens: Tokens
    votes: Longs
    gold: Mask
    """As long as vtb's part."""


def mix(*columns: NDArray[Any]) -> Longs:
    """Hash the rows of some columns."""
    mixed = np.zeros_like(columns[0], np.int64)
    for column in columns:
        mixed = (mixed + column + 1) * _MIXER
        mixed ^= mixed >> 29
    return mixed


def mean_by_key(keys: Longs, values: NDArray[Any]) -> NDArray[Any]:
    """Return, for each row, the mean of `values` over the rows that have its key."""
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray((np.bincount(groups, values) / sizes)[groups])


def read_votes(work: Path) -> Votes:
    votes: Any = 0
    for bit, peer in enumerate(PEERS):
        lines = [*read_lines(work / f"vtb.{peer}"), *read_lines(work / f"raw.{peer}")]
        lines = [line.replace("_", " _ ") for line in lines]
        marked = read_corpus(lines).tokens
        votes = votes | _after_underscores(marked) << bit
    tokens = read_corpus(
        [*read_lines(work / "vtb.tokens"), *read_lines(work / "raw.tokens")]
    ).tokens
    gold = read_corpus(line.replace("_", " _ ") for line in read_lines(work / "vtb.gold")).tokens
    return Votes(tokens, votes, _after_underscores(gold) > 0)


def _after_underscores(tokens: Tokens) -> Longs:
    """Peers also join punctuation, so their underscores are read as tokens of their own."""
    underscore = tokens.data[tokens.starts] == ord("_")
    return np.asarray(np.roll(underscore, 1)[~underscore], np.int64)


def memberships(tokens: Tokens, dictionaries: list[list[str]]) -> tuple[Longs, Longs]:
    """Return a bit for each dictionary: has it the pair at a gap, and a longer word across it."""
    pair, longer = np.zeros((2, len(tokens.keys)), np.int64)
    for bit, words in enumerate(dictionaries):
        traits = np.minimum(np.arange(len(words) + 1), 1)
        lengths = build_lattice(tokens, build_lexicon(lines_block(["", *words])), traits).lengths
        pair |= (np.roll(lengths, 1) >> 1 & 1) << bit
        across = np.roll(lengths, 1) >> 2 | np.roll(lengths, 2) >> 2 | np.roll(lengths, 3) >> 3
        longer |= (across > 0) << bit
    return pair, longer


def _columns(text: Votes, dictionaries: list[list[str]]) -> Iterator[Longs]:
    tokens, votes, _ = text
    shapes = tokens.shapes.astype(np.int64)
    c = np.where(shapes >= LOWER, tokens.keys, shapes)
    a, b, d = np.roll(c, 2), np.roll(c, 1), np.roll(c, -1)
    bc = mix(b, c)
    cases = np.roll(shapes, 1) << 4 | shapes
    before, after = np.roll(votes, 1), np.roll(votes, -1)
    pair, longer = memberships(tokens, dictionaries)
    _, kinds, counts = np.unique(bc, return_inverse=True, return_counts=True)
    _, syllables, totals = np.unique(c, return_inverse=True, return_counts=True)
    expected = totals[syllables] / len(c) * np.roll(totals[syllables], 1)
    information = np.log(counts[kinds] / expected).astype(np.int64)
    frequency = np.digitize(counts[kinds], (2, 5, 30))
    rates = []
    alone = (votes | after) & 1 == 0
    freedom = np.digitize((np.bincount(syllables, alone) / totals)[syllables], (0.1, 0.35, 0.7))
    for bit in range(len(PEERS)):
        joins = np.bincount(kinds, votes >> bit & 1)
        rates.append(np.digitize((joins / counts)[kinds], (0.05, 0.3, 0.7, 0.95)))
        yield mix(votes >> bit & 1)
        yield mix(rates[-1], frequency)
        yield mix(votes >> bit & 1, before >> bit & 1, after >> bit & 1)
    yield from (mix(votes), mix(votes, cases), mix(votes, before), mix(votes, after))
    yield from (mix(votes, pair), mix(votes, longer), mix(pair), mix(votes, rates[0], rates[1]))
    yield mix(pair, np.roll(pair, 1) > 0, np.roll(pair, -1) > 0, longer > 0)
    yield mix(cases, np.roll(shapes, 2), np.roll(shapes, -1))
    yield mix(cases, before == 7, after == 7, votes > 0)
    yield from (mix(information, frequency), mix(votes, information), mix(b == c))
    yield from (mix(b), mix(c), mix(b, votes), mix(c, votes), mix(b, cases))
    yield from (bc, bc, mix(bc, before == 7, after == 7), mix(a, bc), mix(bc, d))
    yield from (mix(a, b), mix(c, d))
    yield mix(votes, freedom, np.roll(freedom, 1))
    yield mix(votes, pair, frequency)
    yield mix(*rates)


def gap_features(text: Votes, dictionaries: list[list[str]]) -> Ints:
    """Return a row of weight slots for the gap before each token."""
    slots = [
        (mix(column + number * 7919) & (1 << _TABLE_BITS) - 1).astype(np.int32)
        for number, column in enumerate(_columns(text, dictionaries))
    ]
    return np.column_stack(slots)


_adagrad_step = kernel(adagrad_step)


@kernel
def _fit(features: Ints, labels: Mask, parts: Longs, order: Longs) -> Floats:
    """Return a row of weights for each of two parts of the data, and a third that they share."""
    weights = np.zeros((3, 1 << _TABLE_BITS), np.float32)
    squares = np.full((3, 1 << _TABLE_BITS), 0.1, np.float32)
    for row in order:
        score = 0.0
        for slot in features[row]:
            score += weights[parts[row], slot] + weights[2, slot]
        gradient = labels[row] - 1 / (1 + np.exp(-score))
        for slot in features[row]:
            for part in (parts[row], 2):
                weights[part, slot] += _adagrad_step(squares, (part, slot), gradient, _STEP)
    return weights


def teach(text: Votes, features: Ints, rows: Longs, in_dev: Mask) -> Floats:
    """Learn from these gaps of vtb, and return the log odds of a join at every gap.

    vtb's train and dev follow slightly different conventions; the odds are those of train.
    """
    shuffler = np.random.default_rng(0)
    order = np.concatenate([shuffler.permutation(rows) for _ in range(_EPOCHS)])
    of_train, _, shared = _fit(features, text.gold, in_dev.astype(np.int64), order)
    weights = of_train + shared
    odds = np.zeros(len(features), np.float32)
    for start in range(0, len(features), 1 << 16):
        odds[start : start + (1 << 16)] = weights[features[start : start + (1 << 16)]].sum(axis=1)
    return odds
