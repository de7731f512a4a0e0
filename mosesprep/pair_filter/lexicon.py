"""The word linker's counts as probabilities, and what they say of a single term."""

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints
from mosesprep.links.model import LinkModel, SideCounts

_PRIOR_LINKS = 0.3
"""Each term has this many links more, to nothing in particular. One real link counts 0.15."""
_UNSEEN_TOKENS = 0.1
_USUAL_UNLINKED = 0.15


class SideLexicon:
    """The terms of one language. The last entry of each array stands for an unknown term."""

    def __init__(self, side: SideCounts, terms: Ints, counts: Floats) -> None:
        """`counts` are the links of `terms` to the single terms of the other language."""
        self.numbers = {term: number for number, term in enumerate(side.terms)}
        self.unknown = len(side.terms)
        tokens = np.append(side.tokens, 0) + _UNSEEN_TOKENS
        self.tokens: list[float] = [*side.tokens.tolist(), 0]
        self.rarities = (tokens.sum() / tokens).astype(np.float32)
        links = np.bincount(terms, counts, len(tokens)) + _PRIOR_LINKS
        self.shares = (counts / links[terms]).astype(np.float32)
        unlinked = np.append(side.unlinked, 0) + _UNSEEN_TOKENS * _USUAL_UNLINKED
        # The chance that two links of a term agree: high if it has one usual translation.
        agreement = np.bincount(terms, self.shares**2, len(tokens))
        self.traits = np.stack(
            [np.log(self.rarities) / 10, _PRIOR_LINKS / links, unlinked / tokens, agreement**0.5]
        ).astype(np.float32)


class Lexicon:
    """English term `e` translates `targets[k]`, for `k` in `offsets[e] : offsets[e + 1]`.

    `shares[k]` is the probability of that entry given its term, on either side.
    """

    def __init__(self, model: LinkModel) -> None:
        counts = model.counts
        self.offsets = np.append(counts.offsets, counts.offsets[-1])
        self.targets = counts.targets
        self.english = SideLexicon(model.source, counts.sources().astype(np.int32), counts.counts)
        self.vietnamese = SideLexicon(model.target, counts.targets, counts.counts)
