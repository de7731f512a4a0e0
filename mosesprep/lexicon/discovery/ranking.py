"""Scores pairs of syllables as words. Changing a column changes the model's format."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Floats, Longs
from mosesprep.lexicon.discovery.known import LexiconFacts
from mosesprep.lexicon.discovery.pairs import Pairs
from mosesprep.lexicon.discovery.peaks import Associations
from mosesprep.lexicon.keys import split_keys, swap
from mosesprep.lexicon.network import Network, as_features
from mosesprep.model_file import load_model, save_model, shipped_model
from mosesprep.segment.patterns import SAME_ONSET, SAME_RHYME, SAME_SYLLABLE
from mosesprep.text.files.atomic import PathLike

SHIPPED_MODEL = "discovery.npz"
_KIND, _VERSION = "discovery", 1
_EXCLUSIVE_SCORE, _INDEPENDENT = 0.85, 0.75
_SMALL_CORPUS = 5000
_RARE = 300
"""Counts in the segmenter's training text are blurred below this. The network learns from hidden
words, which that text always had; it must not learn that unseen syllables make no word."""


class Ranker(NamedTuple):
    """All that is fitted."""

    thresholds: list[float]
    """The least strength of a peak, by measure."""
    network: Network
    dictionary_bonus: float
    """Log odds that a pair gains when a dictionary relates its syllables."""

    def save(self, path: PathLike) -> None:
        """Write the model to a file."""
        arrays = {"thresholds": np.array(self.thresholds), "bonus": np.array(self.dictionary_bonus)}
        save_model(path, _KIND, _VERSION, arrays | self.network._asdict())

    @classmethod
    def load(cls) -> "Ranker":
        """Read the shipped model."""
        arrays = load_model(shipped_model(SHIPPED_MODEL), _KIND, _VERSION)
        network = Network(arrays["hidden"], arrays["output"])
        return cls(arrays["thresholds"].tolist(), network, float(arrays["bonus"]))


def _log(counts: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.log(counts + 0.5))


def _largest(counts: Longs, owners: Longs) -> Longs:
    largest = np.zeros(owners.max(initial=0) + 1, np.int64)
    np.maximum.at(largest, owners, counts)
    return largest


def exclusive_odds(pairs: Pairs, associations: Associations, known: LexiconFacts) -> Doubles:
    """Return the least log odds of each pair, whatever the network makes of an unusual corpus.

    Syllables that hardly occur apart, and together in varied company, are a word; unless one of
    them is known to stand alone nearly always.
    """
    parts = np.array(split_keys(pairs.keys, 2))
    commoner = associations.singles[parts].max(axis=0)
    independent = (known.as_word > _INDEPENDENT * (known.as_syllable + _RARE))[parts].any(axis=0)
    variety = np.minimum(pairs.before.variety, pairs.after.variety)
    chances = _EXCLUSIVE_SCORE * pairs.free / commoner * variety / (variety + 1)
    return np.where(independent, -np.inf, np.log(chances / (1 - chances)))


def pair_features(
    pairs: Pairs, associations: Associations, known: LexiconFacts, size: int
) -> Floats:
    """Return a row for each pair of a corpus of `size` syllables."""
    turned = associations.pairs.of(swap(pairs.keys))
    conjoined = associations.conjoined.of(pairs.keys)
    columns = [
        np.full(len(pairs.keys), np.log(size + _SMALL_CORPUS)),
        *map(_log, (pairs.counts, pairs.free, turned, conjoined)),
        *(counts / pairs.counts for counts in (pairs.free, *pairs.contexts, *pairs.peaks)),
        pairs.strengths[-1],
        *(pairs.patterns == pattern for pattern in (SAME_SYLLABLE, SAME_ONSET, SAME_RHYME)),
        known.compounds.of(swap(pairs.keys)) > 0,
    ]
    sides = zip(split_keys(pairs.keys, 2), known.compound_counts(), strict=True)
    for (syllables, compounds), beside in zip(sides, (pairs.before, pairs.after), strict=True):
        columns += [
            *(counts / pairs.free for counts in beside),
            _log(beside.variety),
            _log(associations.singles)[syllables],
            _log(pairs.alone)[syllables],
            pairs.free / pairs.alone[syllables],
            _log(known.as_word + _RARE)[syllables],
            np.log((known.as_word + _RARE / 10) / (known.as_syllable + _RARE))[syllables],
            _log(compounds)[syllables],
            _log(np.bincount(syllables, minlength=len(compounds)))[syllables],
            *known.tags[:, syllables],
            # The pair's association, beside the others that this syllable has on this side.
            _log(pairs.free) - _log(_largest(pairs.free, syllables))[syllables],
        ]
    return as_features(columns)
