"""Turns the teacher's odds into labels that treat one word in one way everywhere."""

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs, Mask
from mosesprep.text.lines import block_lines, lines_block
from mosesprep.vietnamese.scanner import (
    INITIAL,
    JOINED,
    LINE_END,
    LOWER,
    SPACED,
    TITLE,
    Tokens,
    scan,
    write,
)
from tools.models.segmenter.teacher import Votes, mean_by_key, memberships, mix

PEER_TRUST = 3.0
"""Added to the side of RDRsegmenter and underthesea where they agree and vtb is silent. They
learned from far more text than vtb has, and from more recent news."""
TREEBANK_TRUST = 3.0
"""Added to the side that vtb takes on the same two syllables."""
LEAST_MARGIN = 1.3
"""By how many labels that side must lead. A single label is too often an accident."""
AGENT_SHARE = 0.3
"""`nhà` is also "house", so some peer must take it for a prefix of this stem so often."""


def uncontested_gaps(text: Votes) -> Mask:
    """Mark the gaps between two ordinary syllables that no peer joins to any third."""
    shapes = text.tokens.shapes
    ordinary = (shapes == LOWER) | (shapes > LOWER) & np.roll(shapes == LINE_END, 1)
    free = (np.roll(text.votes, 1) | np.roll(text.votes, -1)) == 0
    return np.asarray(free & (shapes == LOWER) & np.roll(ordinary, 1))


def pooled_odds(text: Votes, odds: Floats, gold_weights: Floats) -> Floats:
    """Give all uncontested gaps of a pair of syllables, such as `người ta`, the same odds.

    RDRsegmenter's vote still parts them, as it changes only by a rule about the context.
    """
    keys, votes = text.tokens.keys, text.votes
    uncontested = uncontested_gaps(text)
    _, pairs = np.unique(mix(np.roll(keys, 1), keys), return_inverse=True)
    labelled = len(text.gold) - 1
    weights = gold_weights * uncontested[:labelled]
    margins = np.bincount(pairs[:labelled], weights * (2 * text.gold[:-1] - 1), pairs.max() + 1)
    sides = np.sign(margins) * (abs(margins) >= LEAST_MARGIN)
    margin = sides[pairs] * (text.tokens.shapes == LOWER)
    odds = odds + TREEBANK_TRUST * margin * (uncontested | (votes > 0) & (margin < 0))
    odds += PEER_TRUST * ((votes & 1) + (votes >> 1 & 1) - 1) * (margin == 0)
    odds[uncontested] = mean_by_key((2 * pairs + (votes & 1))[uncontested], odds[uncontested])
    return np.asarray(odds, np.float32)


def decide(text: Votes, dictionaries: list[list[str]], odds: Floats) -> Mask:
    """Join the gaps whose odds are positive, but only the likelier of two rivals.

    Two joins in a row are rivals, as in `a_b c` and `a b_c`, unless RDRsegmenter or both of the
    others make them both. Peers also run together two words that merely overlap.
    """
    backed = np.isin(text.votes & np.roll(text.votes, -1), (1, 3, 5, 6, 7))
    pair, longer = memberships(text.tokens, dictionaries)
    small = text.tokens.shapes == LOWER
    overlap = (pair > 0) & np.roll((pair > 0) & small, -1) & small & (longer == 0)
    rivals = (odds > 0) & np.roll(odds > 0, -1) & (overlap | ~backed)
    first_wins = odds > np.roll(odds, -1)
    return np.asarray((odds > 0) & ~(rivals & ~first_wins) & ~np.roll(rivals & first_wins, 1))


def label(text: Votes, dictionaries: list[list[str]], odds: Floats) -> list[str]:
    """Return vtb's lines and the raw text's, segmented. vtb yields only to one word's one label."""
    joined = decide(text, dictionaries, odds)
    size = len(text.gold)
    near_gold = np.roll(text.gold, 1) | np.roll(text.gold, -1)
    joined[:size] = np.where(uncontested_gaps(text)[:size] & ~near_gold, joined[:size], text.gold)
    return labelled_lines(text.tokens, join_affixes(text.tokens, joined, text.votes))


def labelled_lines(tokens: Tokens, joined: Mask) -> list[str]:
    """Write the tokens with these joins, but for those that touch a number or punctuation."""
    letters = tokens.shapes >= INITIAL
    joins = joined & letters & np.roll(letters, 1) & (tokens.gaps == SPACED)
    return block_lines(write(tokens, np.where(joins, np.uint8(JOINED), tokens.gaps)))


def _is_one_of(tokens: Tokens, syllables: str) -> Mask:
    wanted = scan(lines_block([syllables]))
    return np.isin(tokens.keys, wanted.keys[wanted.shapes != LINE_END])


def join_affixes(tokens: Tokens, joined: Mask, votes: Longs) -> Mask:
    """Make `toàn_cầu_hoá`, `phi_lợi_nhuận`, `tái_cấu_trúc` and `nhà_nghiên_cứu` one word each.

    The peers join a productive affix to its stem only in the words that they list.
    """
    lower = tokens.shapes == LOWER
    alone = ~joined & ~np.roll(joined, -1)
    stem = ~joined & np.roll(joined & lower, -1) & ~np.roll(joined, -2)  # Two syllables from here.
    before_verb_particle = np.roll(_is_one_of(tokens, "ra thành") & alone, -1)
    suffixed = _is_one_of(tokens, "hoá") & lower & alone & np.roll(stem, 2) & ~before_verb_particle

    # A capital Phi is a name or Africa, unless it opens the line.
    plain = alone & (lower | (tokens.shapes == TITLE) & np.roll(tokens.shapes == LINE_END, 1))
    prefixed = np.roll(_is_one_of(tokens, "phi tái") & plain, 1)
    phrases = mix(np.roll(tokens.keys, 1), tokens.keys, np.roll(tokens.keys, -1))
    after_agent = np.roll(_is_one_of(tokens, "nhà") & plain, 1)
    prefixed |= after_agent & (mean_by_key(phrases, votes > 0) >= AGENT_SHARE)
    return np.asarray(joined | suffixed | prefixed & stem & lower)
