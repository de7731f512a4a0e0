"""Turns a model's counts into the costs that each path method minimises."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Floats, Ints, Mask
from mosesprep.lm import Ngrams
from mosesprep.lm.automaton import build_automaton
from mosesprep.segment.model import AS_WORD, Model
from mosesprep.segment.paths import NO_TAG, Costs
from mosesprep.segment.traits import (
    CLASS_WORDS,
    LINE_END_WORD,
    NAME,
    NAME_WORD,
    PUNCTUATION_WORD,
    UNKNOWN_WORD,
)
from mosesprep.vietnamese.scanner import LINE_END, PUNCTUATION, scan

UNITS_PER_NAT = 1000
_WORD_PENALTY = 100 * UNITS_PER_NAT
_DISCOUNT = 0.9
_TAGS_PER_WORD = 4
_RAREST_TAG = 0.02


def _cost(probabilities: NDArray[Any]) -> Ints:
    rounded: Ints = np.rint(-UNITS_PER_NAT * np.log(probabilities)).astype(np.int32)
    return rounded


def path_costs(model: Model, method: str) -> Costs:
    """Return the costs of `best-path`, `bigram`, `hmm` or `bigram-hmm`."""
    size = len(model.traits)
    counts = model.counts[AS_WORD] + 0.1
    unigrams = counts / counts.sum()
    # Best-path matching wants the fewest words, and of those the likeliest.
    word_costs = _cost(unigrams) + _WORD_PENALTY * (method == "best-path")
    backoffs, bigrams = np.zeros(size), _ngrams(np.zeros((0, 2)), np.zeros(0))
    if "bigram" in method:
        backoffs, bigrams = _bigram_costs(model, counts, unigrams)
    costs = Costs(
        listed_only="bigram" not in method,
        words=build_automaton([_ngrams(np.arange(size)[:, None], word_costs, backoffs), bigrams]),
        tags=np.zeros((size, 1), np.uint8),
        tag_costs=np.zeros((size, 1), np.int32),
        transitions=np.zeros((1, 1), np.int32),
    )
    return _with_tags(costs, model) if "hmm" in method else costs


def _ngrams(words: NDArray[Any], costs: NDArray[Any], backoffs: NDArray[Any] | int = 0) -> Ngrams:
    """Costs are whole numbers that single precision holds exactly."""
    backoffs = np.full(len(costs), backoffs, np.float32)
    return Ngrams(words.astype(np.int32), costs.astype(np.float32), backoffs)


def _bigram_costs(
    model: Model, counts: NDArray[Any], unigrams: NDArray[Any]
) -> tuple[NDArray[Any], Ngrams]:
    """Interpolated absolute discounting; the bigrams too rare to be kept add to the backoff."""
    firsts = np.repeat(np.arange(len(counts)), model.follower_counts)
    shares = (model.bigram_counts - _DISCOUNT) / counts[firsts]
    left_over = np.maximum(1 - np.bincount(firsts, shares, len(counts)), 1e-4)
    costs = _cost(shares + left_over[firsts] * unigrams[model.followers])
    return _cost(left_over), _ngrams(np.column_stack([firsts, model.followers]), costs)


def _with_tags(costs: Costs, model: Model) -> Costs:
    """P(word | tag) is P(tag | word) P(word) / P(tag), so P(word) can come from untagged text."""
    if not len(model.tag_names):
        raise MosesprepError("this model knows no parts of speech; train it with --tagged")
    pairs = model.tag_bigram_counts + 0.1
    tag_shares = pairs.sum(axis=0) / pairs.sum()
    given_word = _tags_given_words(model)
    words = np.arange(len(given_word))
    tags = np.empty((len(words), _TAGS_PER_WORD), np.uint8)
    tag_costs = np.empty(tags.shape, np.int32)
    for rank in range(_TAGS_PER_WORD):
        best = given_word.argmax(axis=1)
        chances = given_word[words, best]
        tags[:, rank] = np.where((chances >= _RAREST_TAG) | (rank == 0), best, NO_TAG)
        tag_costs[:, rank] = _cost(np.maximum(chances, _RAREST_TAG) / tag_shares[best])
        given_word[words, best] = 0
    transitions = _cost(pairs / pairs.sum(axis=1, keepdims=True))
    return costs._replace(tags=tags, tag_costs=tag_costs, transitions=transitions)


def _normalize(rows: NDArray[Any]) -> NDArray[Any]:
    rows /= rows.sum(axis=-1, keepdims=True)
    return rows


def _word_edges(model: Model) -> tuple[NDArray[Any], NDArray[Any], Mask]:
    """Return each word's first and last syllable, as words, and whether it is punctuation."""
    tokens = scan(model.words.tobytes(), tokenized=True)
    syllables = model.lattice(tokens).words[:, 0]
    line_ends = np.flatnonzero(tokens.shapes == LINE_END)
    firsts, lasts = line_ends[:-1] + 1, line_ends[1:] - 1
    return syllables[firsts], syllables[lasts], tokens.shapes[firsts] == PUNCTUATION


def _tags_given_words(model: Model) -> Floats:
    """Smooth each word's tags towards those of the words that begin or end as it does."""
    firsts, lasts, punctuation = _word_edges(model)
    tagged = np.flatnonzero(model.tag_counts.any(axis=1))
    counts = model.tag_counts[tagged].astype(np.float32)
    types = _normalize(counts.copy())
    rare = _normalize(types[counts.sum(axis=1) < 3].sum(axis=0) + np.float32(1e-3))
    prior = np.tile(1 / rare, (len(firsts), 1))
    for edge in (firsts, lasts):
        syllables, rows = np.unique(edge, return_inverse=True)
        alike = np.tile(2 * rare, (len(syllables), 1))
        np.add.at(alike, rows[tagged], types * (edge[tagged, None] > 0))
        prior *= _normalize(alike)[rows]
    prior[:CLASS_WORDS] = model.tag_counts[:CLASS_WORDS] + 1e-3 * rare
    prior[UNKNOWN_WORD] = rare
    prior[(model.traits & NAME != 0) & (firsts != np.arange(len(firsts)))] = prior[NAME_WORD]
    prior[punctuation] = prior[PUNCTUATION_WORD]
    _normalize(prior)[tagged] += 2 * counts
    prior[LINE_END_WORD] = np.eye(len(rare))[-1]
    return _normalize(prior)
