"""Gives a model its parts of speech, from a treebank."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.model_file import pack_strings
from mosesprep.segment.counting import read_corpus
from mosesprep.segment.lattice import Lattice, tagged_as
from mosesprep.segment.model import Model
from mosesprep.segment.paths import NO_TAG
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.formats.conllu import cut_conllu, read_conllu_words
from mosesprep.text.lines import read_lines
from mosesprep.text.normalize import normalize

TaggedSentence = Sequence[tuple[str, str]]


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
