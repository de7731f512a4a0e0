"""Files of parsed English, read in batches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from mosesprep.english.conllu import DependencyTree, read_conllu
from mosesprep.english.constituents import (
    ConstituencyTree,
    cut_moses_xml,
    cut_penn,
    read_moses_xml,
    read_penn,
)
from mosesprep.english.parses import Parses
from mosesprep.english.trees import TreeKind, Trees, dependency_trees
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Vocabulary
from mosesprep.text.formats.conllu import cut_conllu
from mosesprep.text.lines import Passage

TREE_FORMATS: dict[str, TreeKind] = {
    "conllu": "dependency",
    "penn": "constituency",
    "moses-xml": "constituency",
}
_CUTTERS = {"conllu": cut_conllu, "penn": cut_penn, "moses-xml": cut_moses_xml}


class ParsedBatch(NamedTuple):
    """Sentences' tokens, and their trees."""

    tokens: list[list[str]]
    trees: Trees


class TreeText(NamedTuple):
    """Sentences cut from the file `name`. Reading them is the slow part, which workers can do."""

    passages: list[Passage]
    name: str
    tree_format: str

    def read(self) -> ParsedBatch:
        if self.tree_format == "conllu":
            batch = [read_conllu(passage, self.name) for passage in self.passages]
            return ParsedBatch([tree.tokens for tree in batch], _join_dependencies(batch))
        read = read_penn if self.tree_format == "penn" else read_moses_xml
        trees = [read(passage, self.name) for passage in self.passages]
        return ParsedBatch([tree.tokens for tree in trees], _join_constituents(trees))


def cut_trees(lines: Iterable[str], name: str, tree_format: str, size: int) -> Iterator[TreeText]:
    """Yield the text of `size` sentences at a time."""
    if tree_format not in TREE_FORMATS:
        raise MosesprepError(f"unknown format {tree_format!r}; choose from {[*TREE_FORMATS]}")
    passages = _CUTTERS[tree_format](lines)
    while batch := list(islice(passages, size)):
        yield TreeText(batch, name, tree_format)


def _join_dependencies(batch: Sequence[DependencyTree]) -> Trees:
    tag_names, relation_names = Vocabulary(), Vocabulary()
    tags, offsets = tag_names.encode(tree.tags for tree in batch)
    relations = relation_names.encode(tree.relations for tree in batch).ids
    heads = np.fromiter(chain.from_iterable(tree.heads for tree in batch), np.int32)
    parses = Parses(offsets, tags, heads, relations)
    return dependency_trees(parses, list(tag_names), list(relation_names))


def _join_constituents(batch: Sequence[ConstituencyTree]) -> Trees:
    names = Vocabulary()
    tags, offsets = names.encode(tree.tags for tree in batch)
    tag_names = list(names)
    categories = names.encode(tree.categories for tree in batch).ids
    parents = [-1] * (len(tags) + len(categories))
    head_words = list(range(len(tags)))
    for tree, first_word in zip(batch, offsets.tolist(), strict=False):
        first_phrase = len(head_words)
        head_words += [first_word + word for word in tree.head_words]
        for phrase, children in enumerate(tree.children, first_phrase):
            for child in children:
                parents[first_word + child if child >= 0 else first_phrase - 1 - child] = phrase
    return Trees(
        kind="constituency",
        offsets=offsets,
        tag_names=tag_names,
        tags=tags,
        label_names=list(names),
        labels=np.concatenate([tags, categories]),
        parents=np.array(parents, np.int32),
        head_words=np.array(head_words, np.int32),
    )
