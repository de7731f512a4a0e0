"""Whether two syllables stand side by side as equals, as in `cha mẹ` and `mua bán`."""

import numpy as np

from mosesprep.kernels.arrays import Longs, Mask
from mosesprep.lexicon.discovery.corpus import SyllableCorpus
from mosesprep.lexicon.discovery.dictionary import Dictionary
from mosesprep.lexicon.discovery.known import CONTENT_TAGS, GRAMMATICAL, LexiconFacts
from mosesprep.lexicon.discovery.peaks import Associations
from mosesprep.lexicon.keys import split_keys, swap

_LEAST_INFORMATION = 3.0
"""Bits of mutual information at which syllables count as bound."""
_CONJUNCTION_RATE = 0.02
"""About this share of syllables are conjunctions."""


class Coordination:
    """Judges keys of pairs by a dictionary, if there is one, and by the corpus."""

    def __init__(
        self,
        corpus: SyllableCorpus,
        associations: Associations,
        known: LexiconFacts,
        dictionary: Dictionary | None,
    ) -> None:
        self._corpus, self._associations, self._dictionary = corpus, associations, dictionary
        self._tags, self._compounds = known.content_tags(), known.compounds

    def relations(self, keys: Longs) -> list[str | None]:
        """Return what the dictionary says of each pair, unless their parts of speech differ."""
        if self._dictionary is None:
            return [None] * len(keys)
        first, second = split_keys(keys, 2)
        tags = self._tags[first], self._tags[second]
        fitting = ((tags[0] == tags[1]) | (np.minimum(*tags) < 0)) & (
            np.minimum(*tags) != GRAMMATICAL
        )
        syllables, relation = self._corpus.syllables, self._dictionary.relation
        rows = zip(first.tolist(), second.tolist(), fitting.tolist(), strict=True)
        return [relation(syllables[a], syllables[b]) if fit else None for a, b, fit in rows]

    def _information(self, keys: Longs, counts: Longs, chances: float) -> Mask:
        first, second = (self._associations.singles[part] for part in split_keys(keys, 2))
        expected = chances * first * second / max(self._corpus.size, 1)
        return np.asarray(counts > 2**_LEAST_INFORMATION * expected)

    def holds(self, keys: Longs) -> Mask:
        """Tell which pairs are coordinate."""
        return np.array([bool(each) for each in self.reasons(keys)], bool)

    def reasons(self, keys: Longs) -> list[tuple[str, ...]]:
        """Return why each pair is coordinate; nothing if it is not.

        By the corpus, a pair is coordinate if its syllables have one part of speech, and are bound
        in the other order too, or as `a và b`.
        """
        first, second = split_keys(keys, 2)
        tags = np.where(self._tags[first] == self._tags[second], self._tags[first], -1)
        turned = self._associations.pairs.of(swap(keys))
        conjoined = self._associations.conjoined.of(keys)
        reversible = self._information(keys, turned - 1, 1) | (self._compounds.of(swap(keys)) > 0)
        paired = self._information(keys, conjoined - 1, _CONJUNCTION_RATE)
        reasons: list[tuple[str, ...]] = [(each,) if each else () for each in self.relations(keys)]
        for row in np.flatnonzero((tags >= 0) & (first != second) & (reversible | paired)):
            reasons[row] += (f"both {CONTENT_TAGS[tags[row]]}",)
            reasons[row] += ("also reversed",) * int(reversible[row])
            reasons[row] += (f"conjoined {conjoined[row]} times",) * int(paired[row])
        return reasons
