"""Phrase trees of a batch of sentences: the one form of dependency and constituency parses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.english.parses import RELATIONS, TAGS, Parses
from mosesprep.kernels.arrays import Ints, Longs

TreeKind = Literal["dependency", "constituency"]

HEAD_LABEL = "head"
"""In a dependency tree, the label of a word among its own dependents."""


class Trees(NamedTuple):
    """Ordered trees whose phrases are contiguous.

    The batch's words are nodes 0 to `offsets[-1] - 1`, and its phrases follow them. Sentence
    `s` owns the words `offsets[s]:offsets[s + 1]`.
    """

    kind: TreeKind
    offsets: Longs
    tag_names: Sequence[str]
    tags: Ints
    """For each word, an index into `tag_names`."""
    label_names: Sequence[str]
    labels: Ints
    """For each node, an index into `label_names`: its relation, or its category."""
    parents: Ints
    """For each node, the phrase that holds it; -1 for a root."""
    head_words: Ints
    """For each node, the word that heads it."""
    doubts: Ints | None = None
    """For each word, the parser's doubts, as in `Parses`."""


def dependency_trees(
    parses: Parses, tag_names: Sequence[str] = TAGS, relation_names: Sequence[str] = RELATIONS
) -> Trees:
    """Make a phrase of each word that has dependents; the word is one of its children."""
    word_count = len(parses.heads)
    words = np.arange(word_count)
    is_root = parses.heads < 0
    heads = parses.heads + np.repeat(parses.offsets[:-1], np.diff(parses.offsets))
    has_dependents = np.zeros(word_count, np.bool_)
    has_dependents[heads[~is_root]] = True
    phrase_of = word_count - 1 + np.cumsum(has_dependents)
    governors = np.where(is_root, -1, phrase_of[np.maximum(heads, 0)])

    def by_node(of_words: NDArray[np.integer], of_phrases: NDArray[np.integer]) -> Ints:
        return np.concatenate([of_words, of_phrases[has_dependents]]).astype(np.int32)

    return Trees(
        kind="dependency",
        offsets=parses.offsets,
        tag_names=tag_names,
        tags=parses.tags,
        label_names=(*relation_names, HEAD_LABEL),
        labels=by_node(
            np.where(has_dependents, len(relation_names), parses.relations), parses.relations
        ),
        parents=by_node(np.where(has_dependents, phrase_of, governors), governors),
        head_words=by_node(words, words),
        doubts=parses.doubts,
    )
