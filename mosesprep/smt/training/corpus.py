"""A word-linked corpus as arrays. As in Moses, f is the source and e the target."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.ragged import sorted_distinct
from mosesprep.kernels.vocabulary import Sentences, Vocabulary
from mosesprep.links.links import read_corpus_links
from mosesprep.smt.training import check_corpus_size
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import split_tokens
from mosesprep.text.pairs import read_parallel

_SEPARATOR = "|||"


class Side(NamedTuple):
    """One language of the corpus. A position counts tokens from the start of the corpus."""

    ids: Ints
    """The word at each position. Words are numbered in byte order, as the tables are sorted."""
    offsets: Longs
    """The position at which each sentence starts, and the end of the last."""
    link_offsets: Longs
    partners: Ints
    """Position `p` is linked to `partners[link_offsets[p] : link_offsets[p + 1]]`, ascending."""
    spelling_offsets: Longs
    spellings: Bytes
    """Each word in UTF-8, with a space after it."""
    separator: int
    """The number of `|||`, which sorts among the words."""


def read_linked_corpus(
    source: PathLike, target: PathLike, links_path: PathLike, encoding: str | None
) -> tuple[Side, Side]:
    """Read and check the three files."""
    lines: tuple[list[str], list[str]] = [], []
    sizes = [0, 0]
    for pair in read_parallel(source, target, encoding=encoding):
        for side, line in enumerate(pair):
            lines[side].append(line)
            sizes[side] += len(split_tokens(line))
        check_corpus_size(max(sizes))
    f_words, e_words = Vocabulary([_SEPARATOR]), Vocabulary([_SEPARATOR])
    f = f_words.encode(_checked_tokens(lines[0], source))
    e = e_words.encode(_checked_tokens(lines[1], target))
    links = read_corpus_links(links_path, encoding, f.offsets, e.offsets)
    link_counts = np.diff(links.offsets)
    f_ends = np.repeat(f.offsets[:-1], link_counts) + links.source.astype(np.int64)
    e_ends = np.repeat(e.offsets[:-1], link_counts) + links.target.astype(np.int64)
    return _side(f, f_words, f_ends, e_ends), _side(e, e_words, e_ends, f_ends)


def _checked_tokens(lines: list[str], path: PathLike) -> Iterator[list[str]]:
    for number, line in enumerate(lines, 1):
        tokens = split_tokens(line)
        for token in tokens if "|" in line or "[" in line else ():
            if "|" in token or (token[0], token[-1]) == ("[", "]"):
                raise MosesprepError(
                    f"{path}, line {number}: Moses's tables cannot hold the token {token!r}; "
                    "escape the text first, as 'mosesprep tokenize' does"
                )
        yield tokens


def _side(
    sentences: Sentences,
    words: Vocabulary,
    own_ends: Longs,
    other_ends: Longs,
) -> Side:
    spellings = [f"{word} ".encode() for word in words]
    order = sorted(range(len(spellings)), key=spellings.__getitem__)
    ranks = np.argsort(order).astype(np.int32)
    links = sorted_distinct(own_ends << 32 | other_ends)
    return Side(
        ids=ranks[sentences.ids],
        offsets=sentences.offsets,
        link_offsets=np.searchsorted(links >> 32, np.arange(len(sentences.ids) + 1)),
        partners=(links & 0xFFFFFFFF).astype(np.int32),
        spelling_offsets=np.cumsum([0, *(len(spellings[word]) for word in order)]),
        spellings=np.frombuffer(b"".join(spellings[word] for word in order), np.uint8),
        separator=int(ranks[words[_SEPARATOR]]),
    )
