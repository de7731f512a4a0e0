"""A sentence's tree before and after, and which rule did what."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.english.trees import Trees
from mosesprep.kernels.arrays import Ints
from mosesprep.reorder.forest.building import Forest, Symbols
from mosesprep.reorder.forest.inflection import respelled
from mosesprep.reorder.forest.matching import apply_in_rounds, compile_rules
from mosesprep.reorder.forest.nodes import (
    DELETED,
    FIRST_CHILD,
    FLAGS,
    HEAD_WORD,
    INSERTED_AFTER,
    INSERTED_BEFORE,
    LABEL,
    LAST_CHILD,
    MARKER,
    PARENT,
    PREVIOUS,
    SEALED,
    TAG,
)
from mosesprep.reorder.reorderer import Reordered, Reorderer
from mosesprep.reorder.rule_file import format_rule
from mosesprep.reorder.rules import Action, Rule
from mosesprep.reorder.sentence import Sentence

_EDITS = {
    Action.INSERT_BEFORE: "inserted {new} before {words}",
    Action.INSERT_AFTER: "inserted {new} after {words}",
    Action.DELETE: "deleted {words}",
    Action.DO_NOT_DELETE: "put {words} back",
    Action.LEMMATIZE: "replaced {words} by its lemma",
    Action.DO_NOT_LEMMATIZE: "gave {words} its ending back",
    Action.SPLIT: "split {words}",
    Action.DO_NOT_SPLIT: "joined {words} again",
    Action.MARK: "marked {words} with {new}",
    Action.DO_NOT_MARK: "took the marker from {words}",
    Action.REPLACE: "replaced {words} by {new}",
    Action.DO_NOT_REPLACE: "put {words} back",
}


class TreeNode(NamedTuple):
    """One node of a tree that is listed top-down, from the left."""

    depth: int
    label: str
    tag: str
    position: int | None
    """A word's place in the input; None for a phrase."""
    sealed: bool
    """Whether it is kept whole, as a name, a number, a quotation or a zone is."""
    number: int
    """The same in the sentence's trees before and after."""
    head: int
    """The place in the input of the word that heads it."""
    written: str
    """A word as the rules have left it. It is empty if deleted, and for a phrase."""
    before: tuple[str, ...]
    """The words that rules have put before it: an inserted one, then a marker."""
    after: tuple[str, ...]


class Step(NamedTuple):
    """One action of one rule."""

    number: int
    """The rule's place in its file, from 1."""
    rule: Rule
    words: str
    anchor_words: str
    node: int
    """The number of the node that it acted on."""

    def __str__(self) -> str:
        action = self.rule.action
        side = "after" if action & 1 else "before"
        if action.moves:
            return f"moved [{self.words}] {side} [{self.anchor_words}]"
        return _EDITS[action].format(words=f"[{self.words}]", new=self.rule.word)


class Explanation(NamedTuple):
    """How a sentence got its new order."""

    tokens: list[str]
    result: Reordered
    tree: list[TreeNode]
    steps: list[Step]
    final_tree: list[TreeNode]

    def lines(self) -> Iterator[str]:
        """The explanation as text."""
        yield f"before: {' '.join(self.tokens)}"
        for node in self.tree:
            word = "" if node.position is None else f": {self.tokens[node.position]} ({node.tag})"
            yield "  " * (node.depth + 1) + node.label + word + " (kept whole)" * node.sealed
        for step in self.steps:
            yield f"rule {step.number} {step}"
            yield f"  {format_rule(step.rule)}"
        yield f"after:  {self.result.text}"


def explain(reorderer: Reorderer, sentences: Sequence[Sentence], trees: Trees) -> list[Explanation]:
    """Reorder parsed sentences as `reorderer` does, recording each step."""
    # Symbols of its own, which have names for the labels and tags that no rule tests.
    symbols = Symbols(reorderer.rules)
    symbols.add("label", trees.label_names)
    symbols.add("tag", trees.tag_names)
    program = compile_rules(reorderer.rules.rules, symbols)
    forest = reorderer.forest(sentences, trees, symbols)
    nodes, offsets = forest.nodes, forest.offsets
    tokens = [token for sentence in sentences for token in sentence.tokens]

    def spell(top: int) -> str:
        return " ".join(tokens[node - 1] for node, _ in _walk(nodes, top) if node <= len(tokens))

    before = list(_list_trees(forest, sentences, symbols, tokens))
    steps: list[list[Step]] = [[] for _ in sentences]
    for index, rule in enumerate(reorderer.rules.rules):
        for matches in apply_in_rounds(forest, program, index):
            for _, node, anchor in matches.tolist():
                number = np.searchsorted(offsets, nodes[node, HEAD_WORD], "right") - 1
                steps[number].append(Step(index + 1, rule, spell(node), spell(anchor), node))
    spellings = respelled(nodes, sentences, list(symbols.domains["inserted"]))
    results = reorderer.write(sentences, forest)
    after = _list_trees(forest, sentences, symbols, spellings)
    inputs = [sentence.tokens for sentence in sentences]
    return list(map(Explanation, inputs, results, before, steps, after))


def _list_trees(
    forest: Forest, sentences: Sequence[Sentence], symbols: Symbols, spellings: Sequence[str]
) -> Iterator[list[TreeNode]]:
    """Each sentence's tree as it stands."""
    labels, tags, new_words = (list(symbols.domains[name]) for name in ("label", "tag", "inserted"))

    def describe(node: int, depth: int, offset: int) -> TreeNode:
        row = forest.nodes[node].tolist()
        is_word = not row[FIRST_CHILD]
        is_written = is_word and not row[FLAGS] & DELETED
        before = (row[INSERTED_BEFORE], row[MARKER] * is_written)
        return TreeNode(
            depth=depth,
            label=labels[row[LABEL]],
            tag=tags[row[TAG]],
            position=node - 1 - offset if is_word else None,
            sealed=bool(row[FLAGS] & SEALED),
            number=node,
            head=row[HEAD_WORD] - offset,
            written=spellings[node - 1] if is_written else "",
            before=tuple(new_words[word] for word in before if word),
            after=(new_words[row[INSERTED_AFTER]],) if row[INSERTED_AFTER] else (),
        )

    for sentence, offset in zip(sentences, forest.offsets.tolist(), strict=False):
        root = offset + 1 if sentence.tokens else 0
        while forest.nodes[root, PARENT]:
            root = forest.nodes[root, PARENT]
        yield [describe(node, depth, offset) for node, depth in _walk(forest.nodes, root)]


def _walk(nodes: Ints, top: int) -> Iterator[tuple[int, int]]:
    """The nodes under `top`, top-down from the left, with their depths."""
    waiting = [(int(top), 0)] if top else []
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        child = int(nodes[node, LAST_CHILD])
        while child:
            waiting.append((child, depth + 1))
            child = int(nodes[child, PREVIOUS])
