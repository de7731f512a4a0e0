"""Sentences as the terms that the translation table knows: stems, syllables, compounds."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints, Longs, Vocabulary, offsets_of, ranges
from mosesprep.links.terms import stem
from mosesprep.text.tokens.headings import find_heading
from mosesprep.text.tokens.syllables import one_spelling

# Commas and full stops are left out: they are what a translator who joins sentences changes.
_TERM = re.compile(r"§?\d+|[^\W\d_]+|[?!%$\"(=]")
_MARKS = str.maketrans({"’": "'", "“": '"', "”": '"', "«": '"', "»": '"'})
_CLITIC = re.compile(r"n't\b|'(?:ll|re|ve|m|d|s)\b")
_CLITIC_WORDS = {
    "n't": "not",
    "'ll": "will",
    "'re": "are",
    "'ve": "have",
    "'m": "am",
    "'d": "would",
}
_Y_ONSETS = {"h", "k", "l", "m", "s", "t", "qu"}
"""The shipped table spells a final y as i after these only."""


class Terms(NamedTuple):
    """Sentence `i` is the terms `ids[offsets[i] : offsets[i + 1]]`, which index `words`."""

    ids: Ints
    offsets: Longs
    words: list[str]

    def grouped(self, starts: Sequence[int] | Longs) -> "Terms":
        """Return the same text in larger units, which begin at these sentences."""
        return self._replace(offsets=self.offsets[starts])

    def select(self, sentences: Longs) -> "Terms":
        """Return these sentences, with only the words that they have."""
        positions, offsets = ranges(self.offsets[sentences], self.offsets[sentences + 1])
        ids = self.ids[positions]
        used = np.bincount(ids) > 0
        numbers = np.cumsum(used, dtype=np.int32) - 1
        words = [self.words[word] for word in np.flatnonzero(used).tolist()]
        return Terms(numbers[ids], offsets, words)

    def shares(self) -> Floats:
        """Return each word's share of the text."""
        counts = np.bincount(self.ids, minlength=len(self.words))
        return (counts / max(len(self.ids), 1)).astype(np.float32)


def joined(texts: Iterable[Terms]) -> Terms:
    """Return one text after another, with one numbering of their words."""
    words, ids, sizes = Vocabulary(), [], []
    for text in texts:
        ids.append(words.encode([text.words]).ids[text.ids])
        sizes.append(np.diff(text.offsets))
    return Terms(np.concatenate(ids), offsets_of(np.concatenate(sizes)), list(words))


def english_terms(sentences: Sequence[str]) -> Terms:
    """Reduce English sentences to lower-case stems, numbers and a few marks."""
    return _encode(sentences, _english_chunk)


def vietnamese_terms(sentences: Sequence[str], compounds: Collection[str] = ()) -> Terms:
    """Reduce Vietnamese sentences to syllables, and to `compounds`, which are written `a b`."""
    ids, offsets, words = _encode(sentences, _vietnamese_chunk)
    number = {word: index for index, word in enumerate(words)}
    known = {
        number[first] * len(words) + number[second]: compound
        for compound in compounds
        for first, _, second in [compound.partition(" ")]
        if first in number and second in number
    }
    pairs = ids[:-1].astype(np.int64) * len(words) + ids[1:]
    inside = offsets[(offsets > 0) & (offsets < len(ids))]
    pairs[inside - 1] = -1
    found = np.flatnonzero(np.isin(pairs, np.fromiter(known, np.int64, len(known))))
    # Where compounds overlap, the first, third and so on are taken.
    ranks = np.arange(len(found))
    run_starts = np.maximum.accumulate(np.where(np.diff(found, prepend=-2) > 1, ranks, 0))
    found = found[(ranks - run_starts) % 2 == 0]
    keys, compound_ids = np.unique(pairs[found], return_inverse=True)
    ids[found] = compound_ids + len(words)
    return Terms(
        np.delete(ids, found + 1),
        offsets - np.searchsorted(found, offsets),
        words + [known[key] for key in keys.tolist()],
    )


def _english_chunk(chunk: str) -> list[str]:
    if chunk.isalpha():
        return [stem(chunk)]
    chunk = chunk.translate(_MARKS)
    if "'" in chunk:
        chunk = chunk.replace("can't", "can not").replace("won't", "will not")
        chunk = _CLITIC.sub(lambda clitic: " " + _CLITIC_WORDS.get(clitic[0], "s"), chunk)
    return [stem(word) for word in _TERM.findall(chunk)]


def _vietnamese_chunk(chunk: str) -> list[str]:
    return [one_spelling(term, _Y_ONSETS) for term in _TERM.findall(chunk.translate(_MARKS))]


def _mark_heading(sentence: str) -> str:
    """Give `Chapter 2` and `Chương II` the same rare term, which makes them an anchor."""
    heading = find_heading(sentence)
    return sentence if heading is None else f"§{heading.number} {sentence[heading.end :]}"


def _encode(sentences: Sequence[str], analyse: Callable[[str], list[str]]) -> Terms:
    """Cut at spaces, and analyse each distinct chunk once."""
    chunks, words = Vocabulary(), Vocabulary()
    text = chunks.encode(_mark_heading(sentence).lower().split() for sentence in sentences)
    parts = words.encode(map(analyse, chunks))
    positions, ends = ranges(parts.offsets[text.ids], parts.offsets[text.ids + 1])
    return Terms(parts.ids[positions], ends[text.offsets], list(words))
