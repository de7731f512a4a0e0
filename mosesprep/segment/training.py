"""Trains a model on segmented text, alone or on top of another, and its tags on a treebank."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.model_file import pack_strings, unpack_strings
from mosesprep.segment.counting import (
    add_syllables,
    add_words,
    corpus_traits,
    count_words,
    read_corpus,
    sounds_reduplicated,
    spelling_traits,
)
from mosesprep.segment.lattice import Lattice, build_lattice, tagged_as
from mosesprep.segment.learning import learn_weights
from mosesprep.segment.lexicon import Slots, build_lexicon
from mosesprep.segment.model import AS_WORD, Model
from mosesprep.segment.paths import NO_TAG
from mosesprep.segment.traits import CLASS_WORDS
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.formats.conllu import cut_conllu, read_conllu_words
from mosesprep.text.lines import lines_block, read_lines
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese.tokens import tokenize

EPOCHS = 10
_OWN_CORPUS_WEIGHT = 20
"""A count in the user's corpus is worth this many of the base model's."""
_RARE_REDUPLICATIVE = 10
"""The most occurrences of a reduplicative that training may hide. Many unlisted words are such."""


TaggedSentence = Sequence[tuple[str, str]]


def train(
    lines: Iterable[str],
    *,
    base: Model | None = None,
    words: Iterable[str] = (),
    epochs: int = EPOCHS,
    repeats: Sequence[int] | None = None,
    least_word_count: int = 1,
    least_bigram_count: int = 1,
) -> Model:
    """Learn from lines whose words are joined by underscores.

    With `base`, its words, counts, weights and tags are the start. Without, the model knows no
    tags until `with_tags` gives it some. `words` join the lexicon, and `repeats` says how often
    each line is visited in an epoch. The same input gives the same model.
    """
    texts = tokenize(normalize("\n".join(lines))).split("\n")
    corpus = read_corpus(texts)
    if not corpus.joined.any():
        raise MosesprepError("the corpus is not segmented: no underscore joins two syllables")
    lexicon = unpack_strings(base.words) if base else [""] * CLASS_WORDS
    lexicon = add_words(lexicon, corpus, least_word_count)
    listed = read_corpus("_".join(normalize(word).split()) for word in words)
    lexicon = add_syllables(add_words(lexicon, listed, 1))
    slots, traits = build_lexicon(lines_block(lexicon)), spelling_traits(lexicon)

    sequence, counts = count_words(corpus, build_lattice(corpus.tokens, slots, traits))
    pairs, pair_counts = np.unique(_pair(sequence[:-1], sequence[1:]), return_counts=True)
    if base:
        counts = counts * _OWN_CORPUS_WEIGHT + _padded(base.counts.T, len(lexicon)).T
        pairs, pair_counts = _add_bigrams(pairs, pair_counts * _OWN_CORPUS_WEIGHT, base)
    kept = pair_counts >= least_bigram_count
    traits |= corpus_traits(lexicon, counts)

    visits = np.repeat(np.arange(len(texts)), 1 if repeats is None else repeats)
    shuffler = np.random.default_rng(0)
    order = np.concatenate([shuffler.permutation(visits) for _ in range(epochs)])
    lattice = build_lattice(corpus.tokens, _without_some_rare_words(lexicon, counts), traits)
    return Model(
        words=pack_strings(lexicon),
        counts=counts,
        traits=traits,
        weights=learn_weights(corpus, lattice, order, base.weights if base else None),
        follower_counts=np.bincount(pairs[kept] >> 32, minlength=len(lexicon)).astype(np.int32),
        followers=(pairs[kept] & 0xFFFFFFFF).astype(np.int32),
        bigram_counts=pair_counts[kept].astype(np.int32),
        tag_names=base.tag_names if base else pack_strings([]),
        tag_counts=_padded(base.tag_counts if base else np.zeros((0, 1), np.int32), len(lexicon)),
        tag_bigram_counts=base.tag_bigram_counts if base else np.zeros((1, 1), np.int32),
    )


def _without_some_rare_words(lexicon: list[str], counts: Ints) -> Slots:
    """Hide every second rare compound, so that the weights learn to find new ones."""
    shown, uses = lexicon.copy(), counts[AS_WORD]
    for word in np.flatnonzero((uses > 0) & (uses <= _RARE_REDUPLICATIVE))[::2]:
        if " " in shown[word] and (uses[word] == 1 or sounds_reduplicated(shown[word])):
            shown[word] = ""
    return build_lexicon(lines_block(shown))


def _pair(firsts: NDArray[Any], seconds: NDArray[Any]) -> Longs:
    pairs: Longs = firsts.astype(np.int64) << 32 | seconds
    return pairs


def _padded(rows: Ints, size: int) -> Ints:
    return np.pad(rows, ((0, size - len(rows)), (0, 0)))


def _add_bigrams(pairs: Longs, counts: NDArray[Any], base: Model) -> tuple[Longs, NDArray[Any]]:
    firsts = np.repeat(np.arange(len(base.traits)), base.follower_counts)
    both = np.concatenate([pairs, _pair(firsts, base.followers)])
    merged, places = np.unique(both, return_inverse=True)
    return merged, np.bincount(places, np.concatenate([counts, base.bigram_counts]))


def read_tagged(path: PathLike, encoding: str | None = None) -> list[TaggedSentence]:
    """Read the words and the universal tags of a CoNLL-U file."""
    passages = cut_conllu(read_lines(path, encoding))
    sentences = [words for passage in passages if (words := read_conllu_words(passage, str(path)))]
    if not sentences:
        raise MosesprepError(f"{path} has no tagged words")
    return [[(word.form, word.universal_tag) for word in words] for words in sentences]


def _one_token(word: str) -> str:
    """Join a word's syllables. Anything else in it is closed up, which keeps its class."""
    parts = normalize(word).replace("_", " ").replace("@", "%").split()
    return ("_" if all(map(str.isalnum, parts)) else "").join(parts) or "_"


@lean_kernel
def _find_rows(lattice: Lattice, bounds: Longs, rows: Ints) -> None:
    for word in range(len(rows)):
        rows[word] = tagged_as(lattice, bounds[word], bounds[word + 1])


def with_tags(model: Model, sentences: Sequence[TaggedSentence]) -> Model:
    """Return the model with the tags of these sentences of (word, tag) in place of its own."""
    names = sorted({tag for sentence in sentences for _, tag in sentence})
    line_end = len(names)
    if line_end >= NO_TAG:
        raise MosesprepError(f"{line_end} tags are too many; the limit is {NO_TAG - 1}")
    tags = [line_end]
    for sentence in sentences:
        tags += [*(names.index(tag) for _, tag in sentence), line_end]
    corpus = read_corpus(" ".join(_one_token(word) for word, _ in each) for each in sentences)
    rows = np.empty(len(corpus.bounds) - 1, np.int32)
    if len(rows) != len(tags):
        raise MosesprepError("the tagged words hold markup or escaped underscores")
    _find_rows(model.lattice(corpus.tokens), corpus.bounds, rows)
    sequence = np.array(tags)
    tag_counts = np.zeros((len(model.traits), line_end + 1), np.int32)
    tag_bigram_counts = np.zeros((line_end + 1, line_end + 1), np.int32)
    np.add.at(tag_counts, (rows, sequence), 1)
    np.add.at(tag_bigram_counts, (sequence[:-1], sequence[1:]), 1)
    return replace(
        model,
        tag_names=pack_strings(names),
        tag_counts=tag_counts,
        tag_bigram_counts=tag_bigram_counts,
    )
