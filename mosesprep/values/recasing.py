"""Letter case for lower-cased translations, from a word's neighbours and its source word's case.

Whether a word has a capital is a logistic regression over hashed features.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.adagrad import adagrad_step
from mosesprep.kernels.arrays import Mask
from mosesprep.model_file import Arrays, load_model, pack_strings, save_model, unpack_strings
from mosesprep.text.files.atomic import PathLike

_KIND, _VERSION = "recaser", 1
_HASH_BITS = 20
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_NEGLIGIBLE_ERROR = 0.02
_EPOCHS, _BATCH, _LEARNING_RATE = 3, 2048, 0.5
_SENTENCE_ENDS = frozenset(".!?")
_WORD = re.compile(r"▁?[^\W_]")  # SentencePiece marks the start of a word.
_DIGITS = re.compile("[0-9]+")
_UNLINKED, _SMALL, _CAPITAL_ON_COMMON_WORD, _CAPITAL, _ALL_CAPITALS = range(5)

Ids = NDArray[np.uint64]


class Sentence(NamedTuple):
    """The words of a translation, and for each the source word that it is linked to, or ""."""

    words: Sequence[str]
    sources: Sequence[str]


class _Column(NamedTuple):
    """A text's distinct words, and each token's index among them. "" parts the sentences."""

    words: list[str]
    ids: NDArray[np.int32]

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]]) -> Self:
        index: dict[str, int] = defaultdict(count().__next__)
        tokens = chain.from_iterable(("", "", *sentence) for sentence in sentences)
        ids = np.fromiter(map(index.__getitem__, tokens), np.int32)
        return cls(list(index), ids)

    def map(self, function: Callable[[str], int]) -> Ids:
        return np.array(list(map(function, self.words)), np.uint64)[self.ids]

    def counts(self, chosen: Mask) -> Counter[str]:
        counts = np.bincount(self.ids[chosen], minlength=len(self.words)).tolist()
        return +Counter(dict(zip(self.words, counts, strict=True)))


@dataclass(frozen=True)
class Recaser:
    """What `train` learned from a cased corpus."""

    weights: NDArray[np.float32]
    spellings: dict[str, str]
    """The target words that are written otherwise than with a first capital, such as `USD`."""
    common_words: frozenset[str]
    """The source words that are often written in lower case."""
    loanwords: frozenset[str] = frozenset()
    """The words that translators copy from the source in lower case, such as `blog`."""
    copies: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """What `count_copies` found about the source's names. An earlier release's file has none."""

    @classmethod
    def train(cls, sentences: Sequence[Sentence]) -> Self:
        """Learn from sentences in their true case."""
        words, sources = map(_Column.of, zip(Sentence([], []), *sentences, strict=True))
        seen = sources.counts(words.ids > 0)
        common = frozenset(w for w, n in seen.items() if w.islower() and 2 * n >= seen[w.title()])
        # A capital at the start of a sentence says nothing about the word.
        kinds = words.map(lambda w: 2 if _WORD.match(w) else not w or w in _SENTENCE_ENDS)
        marks = np.flatnonzero(kinds)
        telling = words.map(lambda word: word.lower() != word.upper()) > 0
        telling[marks[1:][kinds[marks[:-1]] == 1]] = False
        rarest_first = words.counts(telling).most_common()[::-1]
        usual = {word.lower(): word for word, _ in rarest_first if word != word.lower()}
        spellings = {lower: word for lower, word in usual.items() if word != capitalized(lower)}
        capital = words.map(lambda word: word != word.lower())[telling].astype(np.float32)
        weights = _fit(_features(words, sources, common, telling), capital)
        copied = words.counts(words.map(_word_id) == sources.map(_word_id))
        loanwords = frozenset(word for word, n in copied.items() if n > 1 and word.islower())
        return cls(weights, spellings, common, loanwords)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read what `save` wrote."""
        arrays = load_model(path, _KIND, _VERSION)
        spellings = {word.lower(): word for word in unpack_strings(arrays["spellings"])}
        common = frozenset(unpack_strings(arrays["common_words"]))
        loanwords = frozenset(unpack_strings(arrays["loanwords"]))
        names = unpack_strings(arrays["names"]) if "names" in arrays else []
        copies = dict(zip(names, arrays["copies"].tolist(), strict=True)) if names else {}
        return cls(arrays["weights"].astype(np.float32), spellings, common, loanwords, copies)

    def save(self, path: PathLike) -> None:
        """Write a model file."""
        arrays: Arrays = {
            "weights": self.weights.astype(np.float16),
            "spellings": pack_strings(sorted(self.spellings.values())),
            "common_words": pack_strings(sorted(self.common_words)),
            "loanwords": pack_strings(sorted(self.loanwords)),
            "names": pack_strings(self.copies),
            "copies": np.array(list(self.copies.values()), np.int32),
        }
        save_model(path, _KIND, _VERSION, arrays)

    def recase(self, sentence: Sentence) -> list[str]:
        """Spell each word as it would be inside a sentence. A copied word keeps its spelling."""
        own, sources = _Column.of([sentence.words]), _Column.of([sentence.sources])
        features = _features(own, sources, self.common_words, slice(2, None))
        scores = self.weights[features].sum(axis=1).tolist()
        words = []
        for word, source, score in zip(*sentence, scores, strict=True):
            if source.lower() == word:
                word = source
            elif score > 0:
                word = self.spellings.get(word) or capitalized(word)
            words.append(word)
        return words

    def incidental_capitals(self, words: Sequence[str]) -> set[str]:
        """Return the source words whose capitals come from a sentence's start or a headline."""
        common = [word for word in words if word.lower() in self.common_words]
        # Headlines leave short words in lower case.
        long = [word for word in common if len(word) > 3]
        headline = len(long) > 2 and not any(map(str.islower, long))
        if headline or is_shouted(words):
            return set(common)
        first = {words[index] for index in sentence_starts(words)}
        return {word for word in first.intersection(common) if word[1:] == word[1:].lower()}


def capitalized(word: str) -> str:
    """Give a word a first capital, and leave its other letters alone."""
    return _WORD.sub(lambda start: start[0].upper(), word, 1) if _WORD.match(word) else word


def is_shouted(words: Sequence[str]) -> bool:
    """Tell whether a sentence is all in capitals, and is no mere list of abbreviations."""
    cased = [word for word in words if word.isalpha()]
    return len(cased) > 1 and sum(map(len, cased)) > 7 and all(map(str.isupper, cased))


def sentence_starts(words: Sequence[str]) -> Iterator[int]:
    """Yield the position of each sentence's first word or number."""
    waiting = True
    for index, word in enumerate(words):
        if word in _SENTENCE_ENDS:
            waiting = True
        elif waiting and _WORD.match(word):
            waiting = False
            yield index


@lru_cache(1 << 16)
def _word_id(word: str) -> int:
    return zlib.crc32(_DIGITS.sub("0", word).encode())


def _case_of(source: str, common_words: frozenset[str]) -> int:
    if source == source.lower():
        return _SMALL if source else _UNLINKED
    if source.isupper():
        return _ALL_CAPITALS
    return _CAPITAL_ON_COMMON_WORD if source.lower() in common_words else _CAPITAL


def _features(
    words: _Column, sources: _Column, common_words: frozenset[str], chosen: Mask | slice
) -> NDArray[np.uint32]:
    """Return a row of weight indices for each chosen token."""
    word, source = words.map(lambda word: _word_id(word.lower())), sources.map(_word_id)
    case = sources.map(lambda source: _case_of(source, common_words))
    before, after = _rolled(word, 1), _rolled(word, -1)
    case_before, case_after = _rolled(case, 1), _rolled(case, -1)
    # Where one source word gives several, the first is often a classifier: `người Nhật`.
    part = ((source == _rolled(source, 1)) * 2 + (source == _rolled(source, -1))).astype(np.uint64)
    templates: list[tuple[Ids, ...]] = [
        (word,),
        (word, before),
        (word, after),
        (word, before, after),
        (word, before, _rolled(word, 2)),
        (word, after, _rolled(word, -2)),
        (word, source),
        (word, case),
        (word, case, part),
        (word, case, before),
        (word, case_before, case_after),
        (source, part),
        (case,),
        (case, part),
        (case, part, case_before, case_after),
        (case, part, before),
    ]
    features, mixed = np.empty((len(templates), len(word)), np.uint32), np.empty_like(word)
    for number, columns in enumerate(templates):
        mixed.fill((number + 1) * int(_MULTIPLIER) % 2**64)
        for column in columns:
            mixed += column
            mixed *= _MULTIPLIER
        mixed >>= np.uint64(64 - _HASH_BITS)
        features[number] = mixed
    return features.T[chosen]


def _rolled(ids: Ids, shift: int) -> Ids:
    """As `np.roll`, which takes five times as long on one sentence."""
    return np.concatenate([ids[-shift:], ids[:-shift]])


def _fit(features: NDArray[np.uint32], labels: NDArray[np.float32]) -> NDArray[np.float32]:
    """AdaGrad, on small batches in a fixed random order."""
    weights, squares = np.zeros(1 << _HASH_BITS, np.float32), np.ones(1 << _HASH_BITS, np.float32)
    random = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        order = random.permutation(len(labels))
        for batch in np.array_split(order, max(len(order) // _BATCH, 50)):
            indices = features.take(batch, axis=0)
            probabilities = 0.5 + 0.5 * np.tanh(weights.take(indices).sum(axis=1) / 2)
            errors = probabilities - labels[batch]
            wrong = np.abs(errors) > _NEGLIGIBLE_ERROR
            touched, slots = np.unique(indices[wrong].ravel(), return_inverse=True)
            gradient = np.bincount(slots, errors[wrong].repeat(indices.shape[1]), len(touched))
            weights[touched] -= adagrad_step(squares, touched, gradient, _LEARNING_RATE)
    return weights.astype(np.float16).astype(np.float32)  # As a file holds them.
