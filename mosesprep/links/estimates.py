"""One side of a text during training: from its expected counts to its probabilities.

Each token is judged without its own counts, as in a collapsed sampler. Otherwise a rare word would
prove its own links, and collect every token that nothing else explains.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats, Longs, Mask, Sentences
from mosesprep.links.cells import SMOOTHING, Emissions
from mosesprep.links.hmm import JUMPS, STAY, Direction, Expected
from mosesprep.links.model import SideCounts
from mosesprep.links.texts import number_keys

_NULL_WEIGHT = 0.6
_USUAL_UNLINKED = 0.15
_USUAL_BOND = 0.15
_USUAL_TOKENS = 2.0
"""A term's rates are smoothed with this many tokens at the usual rate."""
_BOND_RANGE = 0.002, 0.9
_DISTANCES = np.arange(JUMPS) - STAY
_USUAL_JUMPS = 50 * np.where(_DISTANCES > 0, 1, 0.5) / (1 + np.abs(_DISTANCES - 1)) ** 2
_NO_BIGRAM = 0xFFFFFFFF
"""Stands for the bigram that ends in a sentence's first token."""


class SideEstimates:
    """`terms` begin with the prior's. `joined` marks the tokens that continue a segmented word.

    `linked` is each token's expected links so far, and `expected` the HMM's last counts.
    """

    def __init__(self, text: Sentences, joined: Mask, terms: list[str], prior: SideCounts) -> None:
        self.linked = np.zeros(len(text.ids), np.float32)
        self.expected: Expected | None = None
        self._ids, self._starts = text.ids.astype(np.intp), text.offsets[:-1]
        self._joined, self._terms, self._prior = joined, terms, prior
        self._tokens = self._totals(None, prior.tokens)
        self._rarities = (self._tokens.sum() / self._tokens.clip(1e-3))[self._ids]
        keys = np.roll(self._ids, 1) << 32 | self._ids
        keys[self._starts] = _NO_BIGRAM
        numbers, firsts = number_keys((keys + 1).view(np.uint64))
        self._bigrams, ranks = np.unique(keys[firsts], return_inverse=True)
        self._bigram_ids = ranks[numbers]
        self._bigram_tokens = np.bincount(self._bigram_ids).astype(np.float32)
        self._known_bigrams = prior.look_up_bigrams(self._bigrams)

    def emissions(self) -> Emissions:
        """Estimate what both models need."""
        ids, prior = self._ids, self._prior
        links = self._totals(self.linked, prior.links)[ids] - self.linked
        # Model 1 spreads its links too thinly to tell which tokens have none.
        own = self._unlinked() if self.expected else np.zeros_like(self.linked)
        tokens = self._tokens - 1 if self.expected else self._totals(own, prior.tokens)
        unlinked = self._totals(own, prior.unlinked) + _USUAL_TOKENS * _USUAL_UNLINKED
        nulls = (unlinked[ids] - own) * (_NULL_WEIGHT / (tokens + _USUAL_TOKENS))[ids]
        return Emissions(np.reciprocal(links + SMOOTHING), self._rarities, nulls)

    def direction(self) -> Direction:
        """Estimate what the HMM needs."""
        jumps = _USUAL_JUMPS + self._prior.jumps + (self.expected.jumps if self.expected else 0)
        jumps[STAY] = 0
        return Direction(self.emissions(), self._bonds(), (jumps / jumps.sum()).astype(np.float32))

    def counts(self) -> SideCounts:
        """Add what the HMM found to the prior."""
        assert self.expected, "the HMM has not run"
        prior = self._prior
        bigrams, entries = np.unique(np.append(prior.bigrams, self._bigrams), return_inverse=True)
        bonded = np.bincount(self._bigram_ids, self.expected.bonded)
        return SideCounts(
            self._terms,
            self._tokens,
            self._totals(self.linked, prior.links),
            self._totals(self._unlinked(), prior.unlinked),
            bigrams,
            _sums(entries, np.append(prior.bigram_tokens, self._bigram_tokens)),
            _sums(entries, np.append(prior.bonded, bonded)),
            prior.jumps + self.expected.jumps,
        )

    def _unlinked(self) -> Floats:
        return np.maximum(1 - self.linked, 0)

    def _totals(self, weights: Floats | None, known: Floats) -> Floats:
        totals = np.bincount(self._ids, weights, len(self._terms)).astype(np.float32)
        totals[: len(known)] += known
        return totals

    def _bonds(self) -> Floats:
        """A bigram's rate of bonding, backed off to those of its two terms."""
        tokens, bonded = self._known_bigrams
        own, others = np.zeros_like(self.linked), tokens
        if self.expected:
            own, tokens = self.expected.bonded, tokens + self._bigram_tokens
            bonded, others = bonded + _sums(self._bigram_ids, own), tokens - 1
        inside = self._bigrams != _NO_BIGRAM
        back_off = _back_off(self._bigrams * inside, tokens * inside, bonded)
        bonds = (bonded + back_off)[self._bigram_ids] - own
        bonds = (bonds / (others + 1)[self._bigram_ids]).clip(*_BOND_RANGE)
        bonds[self._joined] = _BOND_RANGE[1]
        bonds[self._starts] = 0
        return bonds


def _sums(groups: Longs, values: NDArray[Any]) -> Floats:
    return np.bincount(groups, values).astype(np.float32)


def _back_off(bigrams: Longs, tokens: Floats, bonded: Floats) -> Floats:
    """Combine the odds of bonding after the first term and before the second, as naive Bayes.

    Bigrams count about once each, since the frequent ones say little about the unseen.
    """
    seen, bonded = tokens / (tokens + 1), bonded / (tokens + 1)
    usual = (bonded.sum() + 10 * _USUAL_BOND) / (seen.sum() + 10)
    odds = np.full(len(bigrams), (1 - usual) / usual, np.float32)
    for terms in (bigrams >> 32, bigrams & 0xFFFFFFFF):
        rates = (_sums(terms, bonded) + _USUAL_TOKENS * usual) / (
            _sums(terms, seen) + _USUAL_TOKENS
        )
        rates = rates.clip(*_BOND_RANGE)
        odds *= (rates / (1 - rates))[terms]
    return odds / (1 + odds)
