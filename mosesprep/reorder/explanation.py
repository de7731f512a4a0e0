"""A sentence's tree before and after, and which rule did what."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.english.trees import Trees
from mosesprep.kernels.arrays import Ints
from mosesprep.reorder.forest import Symbols
from mosesprep.reorder.matching import (
    INSERTED_WORD,
    Scratch,
    compile_rules,
    fire,
    rounds_of_matches,
)
from mosesprep.reorder.nodes import (
    FIRST_CHILD,
    FLAGS,
    HEAD_WORD,
    LABEL,
    LAST_CHILD,
    PARENT,
    PREVIOUS,
    SEALED,
    TAG,
)
from mosesprep.reorder.reorderer import Reordered, Reorderer
from mosesprep.reorder.rule_file import format_rule
from mosesprep.reorder.rules import Action, Rule
from mosesprep.reorder.sentence import Sentence


class TreeNode(NamedTuple):
    """One node of a tree that is listed top-down, from the left."""

    depth: int
    label: str
    tag: str
    position: int | None
    """A word's place in the input; None for a phrase."""
    sealed: bool
    """Whether it is kept whole, as a name, a number, a quotation or a zone is."""


class Step(NamedTuple):
    """One action of one rule."""

    number: int
    """The rule's place in its file, from 1."""
    rule: Rule
    words: str
    anchor_words: str

    def __str__(self) -> str:
        side = "after" if self.rule.action & 1 else "before"
        if self.rule.action.moves:
            return f"moved [{self.words}] {side} [{self.anchor_words}]"
        if self.rule.action == Action.DELETE:
            return f"deleted [{self.words}]"
        return f"inserted {self.rule.word} {side} [{self.words}]"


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
    nodes, offsets, scratch = forest.nodes, forest.offsets, Scratch.for_forest(forest)
    tokens = [token for sentence in sentences for token in sentence.tokens]
    labels, tags = list(symbols.domains["label"]), list(symbols.domains["tag"])

    def spell(top: int) -> str:
        return " ".join(tokens[node - 1] for node, _ in _walk(nodes, top) if node <= len(tokens))

    def list_tree(number: int) -> list[TreeNode]:
        first = int(offsets[number]) + 1
        root = first if sentences[number].tokens else 0
        while nodes[root, PARENT]:
            root = nodes[root, PARENT]
        return [
            TreeNode(
                depth,
                labels[nodes[node, LABEL]],
                tags[nodes[node, TAG]],
                None if nodes[node, FIRST_CHILD] else node - first,
                bool(nodes[node, FLAGS] & SEALED),
            )
            for node, depth in _walk(nodes, root)
        ]

    before = list(map(list_tree, range(len(sentences))))
    steps: list[list[Step]] = [[] for _ in sentences]
    for index, rule in enumerate(reorderer.rules.rules):
        for matches in rounds_of_matches(forest, program, index, scratch):
            for _, node, anchor in matches.tolist():
                number = np.searchsorted(offsets, nodes[node, HEAD_WORD], "right") - 1
                steps[number].append(Step(index + 1, rule, spell(node), spell(anchor)))
            fire(nodes, int(rule.action), int(program.rules[index, INSERTED_WORD]), matches)
    return [
        Explanation(
            sentences[number].tokens, result, before[number], steps[number], list_tree(number)
        )
        for number, result in enumerate(reorderer.write(sentences, forest))
    ]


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
