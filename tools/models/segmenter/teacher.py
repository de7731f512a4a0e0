"""The slow teacher: learns on vtb how far to trust each peer's vote, then labels raw text.

It is a logistic regression on each gap. It sees the votes, three dictionaries, how each peer
treats the same syllables all through the raw text, and their mutual information there.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats, Ints, Longs, Mask
from mosesprep.kernels.jit import kernel
from mosesprep.segment.counting import read_corpus
from mosesprep.segment.lattice import build_lattice
from mosesprep.segment.lexicon import build_lexicon
from mosesprep.text.lines import block_lines, lines_block, read_lines
from mosesprep.vietnamese.scanner import INITIAL, JOINED, LOWER, SPACED, Tokens, write
from tools.models.segmenter.peers import PEERS

_TABLE_BITS = 23
_STEP, _EPOCHS = 0.1, 6
_MIXER = 0x2545F4914F6CDD1D


class Votes(NamedTuple):
    """vtb's tokens and then the raw text's, with a bit for each peer that joins each gap."""

    tokens: Tokens
    votes: Longs
    gold: Mask
    """As long as vtb's part."""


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


def _mix(*columns: NDArray[Any]) -> Longs:
    mixed = np.zeros_like(columns[0], np.int64)
    for column in columns:
        mixed = (mixed + column + 1) * _MIXER
        mixed ^= mixed >> 29
    return mixed


def _memberships(tokens: Tokens, dictionaries: list[list[str]]) -> tuple[Longs, Longs]:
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
    bc = _mix(b, c)
    cases = np.roll(shapes, 1) << 4 | shapes
    before, after = np.roll(votes, 1), np.roll(votes, -1)
    pair, longer = _memberships(tokens, dictionaries)
    _, kinds, counts = np.unique(bc, return_inverse=True, return_counts=True)
    _, syllables, totals = np.unique(c, return_inverse=True, return_counts=True)
    expected = totals[syllables] / len(c) * np.roll(totals[syllables], 1)
    information = np.log(counts[kinds] / expected).astype(np.int64)
    frequency = np.digitize(counts[kinds], (2, 5, 30))
    rates = []
    for bit in range(len(PEERS)):
        joins = np.bincount(kinds, votes >> bit & 1)
        rates.append(np.digitize((joins / counts)[kinds], (0.05, 0.3, 0.7, 0.95)))
        yield _mix(votes >> bit & 1)
        yield _mix(rates[-1], frequency)
        yield _mix(votes >> bit & 1, before >> bit & 1, after >> bit & 1)
    yield from (_mix(votes), _mix(votes, cases), _mix(votes, before), _mix(votes, after))
    yield from (_mix(votes, pair), _mix(votes, longer), _mix(pair), _mix(votes, rates[0], rates[1]))
    yield _mix(pair, np.roll(pair, 1) > 0, np.roll(pair, -1) > 0, longer > 0)
    yield _mix(cases, np.roll(shapes, 2), np.roll(shapes, -1))
    yield _mix(cases, before == 7, after == 7, votes > 0)
    yield from (_mix(information, frequency), _mix(votes, information), _mix(b == c))
    yield from (_mix(b), _mix(c), _mix(b, votes), _mix(c, votes), _mix(b, cases))
    yield from (bc, bc, _mix(bc, before == 7, after == 7), _mix(a, bc), _mix(bc, d))
    yield from (_mix(a, b), _mix(c, d))


def gap_features(text: Votes, dictionaries: list[list[str]]) -> Ints:
    """Return a row of weight slots for the gap before each token."""
    slots = [
        (_mix(column + number * 7919) & (1 << _TABLE_BITS) - 1).astype(np.int32)
        for number, column in enumerate(_columns(text, dictionaries))
    ]
    return np.column_stack(slots)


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
                squares[part, slot] += gradient * gradient
                weights[part, slot] += _STEP * gradient / np.sqrt(squares[part, slot])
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


def labelled_lines(tokens: Tokens, joined: Mask) -> list[str]:
    """Write the tokens with these joins, but for those that touch a number or punctuation."""
    letters = tokens.shapes >= INITIAL
    joins = joined & letters & np.roll(letters, 1) & (tokens.gaps == SPACED)
    return block_lines(write(tokens, np.where(joins, np.uint8(JOINED), tokens.gaps)))


def decide(text: Votes, dictionaries: list[list[str]], odds: Floats, trust: float) -> Mask:
    """Choose the joins. Where the two best peers agree, `trust` is added to their side.

    They learned from far more text than vtb has, and from more recent news.
    """
    votes = text.votes
    odds = odds + trust * ((votes & 1) + (votes >> 1 & 1) - 1)
    # Two joins in a row are rivals, as in `a_b c` and `a b_c`, unless RDRsegmenter or both of the
    # others make them both. Peers also run together two words that merely overlap.
    backed = np.isin(votes & np.roll(votes, -1), (1, 3, 5, 6, 7))
    pair, longer = _memberships(text.tokens, dictionaries)
    small = text.tokens.shapes == LOWER
    overlap = (pair > 0) & np.roll((pair > 0) & small, -1) & small & (longer == 0)
    rivals = (odds > 0) & np.roll(odds > 0, -1) & (overlap | ~backed)
    first_wins = odds > np.roll(odds, -1)
    return np.asarray((odds > 0) & ~(rivals & ~first_wins) & ~np.roll(rivals & first_wins, 1))
