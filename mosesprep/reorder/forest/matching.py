"""Apply rules to a forest: each rule in turn, to all the phrases that an index suggests."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.reorder.forest.building import INDEXED_COLUMNS, Forest, Symbols
from mosesprep.reorder.forest.candidates import (
    AFTER_NODE,
    ANCHOR,
    BEFORE_NODE,
    BEYOND,
    LOWER,
    NODE,
    PHRASE,
    RAISE,
    VIA,
    list_anchors,
    next_node,
    role_node,
    take_action,
)
from mosesprep.reorder.forest.nodes import COLUMN_OF, FIRST_CHILD, HEAD_WORD, PARENT, WORD
from mosesprep.reorder.rules import ATTRIBUTE_DOMAINS, ROLES, Rule

MAX_REPEATS = 16

# A row of `Program.rules`. Its tests run from the cheapest: those from PHRASE_TESTS look at the
# phrase alone, those from NODE_TESTS at the node too, those from ANCHOR_TESTS at the anchor too.
ACTION, INSERTED_WORD, ROUNDS, PHRASE_TESTS, NODE_TESTS, ANCHOR_TESTS, TESTS_END = range(7)
# A row of `Program.tests`. DEPTH says how far below the phrase the tested node stands.
ROLE, COLUMN, NEGATED, VALUES, VALUES_END, INDEX_ROW, DEPTH = range(7)


class Program(NamedTuple):
    """Rules as arrays."""

    rules: Ints
    tests: Ints
    values: Ints


def compile_rules(rules: Iterable[Rule], symbols: Symbols) -> Program:
    """Turn rules, whose values `symbols` knows, into arrays."""
    rows: list[list[int]] = []
    tests: list[tuple[int, ...]] = []
    values: list[int] = []
    for rule in rules:
        verb = rule.action >> 1
        groups: tuple[list[tuple[int, ...]], ...] = ([], [], [])
        for condition in rule.conditions:
            role, column = ROLES.index(condition.role), COLUMN_OF[condition.attribute]
            start = len(values)
            values += symbols.add(ATTRIBUTE_DOMAINS[condition.attribute], condition.values)
            depths = {PHRASE: 0, VIA: 1, NODE: 1 + (verb == RAISE), ANCHOR: 1 + (verb == LOWER)}
            if column == WORD:  # Not by its label, which a missing neighbour has too.
                depths |= dict.fromkeys([BEFORE_NODE, AFTER_NODE], depths[NODE])
            indexed = role in depths and column in INDEXED_COLUMNS and not condition.negated
            index_row = INDEXED_COLUMNS.index(column) if indexed else -1
            needs_anchor = role in (ANCHOR, BEYOND) or (role == VIA and verb == LOWER)
            group = 0 if condition.role in ("phrase", "parent") else 1 + needs_anchor
            test = (role, column, condition.negated, start, len(values))
            groups[group].append((*test, index_row, depths.get(role, 0)))
        rounds = MAX_REPEATS if rule.repeats else 1
        rows.append([rule.action, symbols.domains["inserted"][rule.word], rounds, len(tests)])
        for group_tests in groups:
            tests += group_tests
            rows[-1].append(len(tests))
    return Program(
        np.array(rows, np.int32).reshape(-1, TESTS_END + 1),
        np.array(tests, np.int32).reshape(-1, DEPTH + 1),
        np.array(values, np.int32),
    )


@lean_inline_kernel
def _passes(
    nodes: Ints, program: Program, rule: int, group: int, phrase: int, node: int, anchor: int
) -> bool:
    """Whether a group of the rule's tests, such as NODE_TESTS, holds at a candidate."""
    rules, tests, values = program
    for test in range(rules[rule, group], rules[rule, group + 1]):
        tested = role_node(nodes, tests[test, ROLE], rules[rule, ACTION], phrase, node, anchor)
        symbol = nodes[tested, tests[test, COLUMN]]
        found = 0
        for value in range(tests[test, VALUES], tests[test, VALUES_END]):
            found |= values[value] == symbol
        if found == tests[test, NEGATED]:
            return False
    return True


@lean_inline_kernel
def _first_match(forest: Forest, program: Program, rule: int, phrase: int) -> tuple[int, int]:
    """The node and the anchor; node 0 if the rule does not match in `phrase`."""
    nodes, anchors, action = forest.nodes, forest.anchors, program.rules[rule, ACTION]
    if not _passes(nodes, program, rule, PHRASE_TESTS, phrase, 0, 0):
        return 0, 0
    node = next_node(nodes, phrase, action >> 1, 0)
    while node:
        if _passes(nodes, program, rule, NODE_TESTS, phrase, node, 0):
            for index in range(list_anchors(nodes, node, action, anchors)):
                if _passes(nodes, program, rule, ANCHOR_TESTS, phrase, node, anchors[index]):
                    return node, anchors[index]
        node = next_node(nodes, phrase, action >> 1, node)
    return 0, 0


@lean_kernel
def _suggest_phrases(forest: Forest, program: Program, rule: int) -> int:
    """Put in `forest.matches` the phrases that the rule's rarest indexed test leaves."""
    nodes, offsets, starts, postings, matches, seen, _ = forest
    rules, tests, values = program
    rarest, fewest = -1, 0
    for test in range(rules[rule, PHRASE_TESTS], rules[rule, TESTS_END]):
        row = tests[test, INDEX_ROW]
        if row >= 0:
            count = 0
            for value in range(tests[test, VALUES], tests[test, VALUES_END]):
                count += starts[row, values[value] + 1] - starts[row, values[value]]
            if rarest < 0 or count < fewest:
                rarest, fewest = test, count
    if rarest < 0:
        for row in range(len(matches) - 1):
            matches[row, 0] = offsets[-1] + 1 + row
        return len(matches) - 1
    seen[0] += 1
    row, count = tests[rarest, INDEX_ROW], 0
    for value in range(tests[rarest, VALUES], tests[rarest, VALUES_END]):
        for posting in range(starts[row, values[value]], starts[row, values[value] + 1]):
            phrase = postings[row, posting]
            for _ in range(tests[rarest, DEPTH]):
                phrase = nodes[phrase, PARENT]
            if seen[phrase] != seen[0] and nodes[phrase, FIRST_CHILD]:
                seen[phrase] = seen[0]
                matches[count, 0] = phrase
                count += 1
    return count


@lean_kernel
def find_matches(forest: Forest, program: Program, rule: int, count: int) -> int:
    """Write the rule's first match in each phrase to `forest.matches`; return their number.

    Unless `count` is 0, it tries only the phrases that stand in so many rows there.
    """
    matches, kept = forest.matches, 0
    for row in range(count or _suggest_phrases(forest, program, rule)):
        phrase = matches[row, 0]
        node, anchor = _first_match(forest, program, rule, phrase)
        if node:
            matches[kept, 0], matches[kept, 1], matches[kept, 2] = phrase, node, anchor
            kept += 1
    return kept


@lean_kernel
def _drop_conflicts(forest: Forest, action: int, count: int) -> int:
    """Drop each move across levels whose `via` has a match of its own; return how many stay.

    The moves that stay are independent, so their order does not matter.
    """
    matches, seen = forest.matches, forest.seen
    if not RAISE <= action >> 1 <= LOWER:
        return count
    seen[0] += 1
    for row in range(count):
        seen[matches[row, 0]] = seen[0]
    kept = 0
    for row in range(count):
        phrase, node, anchor = matches[row, 0], matches[row, 1], matches[row, 2]
        if seen[role_node(forest.nodes, VIA, action, phrase, node, anchor)] != seen[0]:
            matches[kept, 0], matches[kept, 1], matches[kept, 2] = phrase, node, anchor
            kept += 1
    return kept


@lean_kernel
def _fire(forest: Forest, action: int, word: int, count: int) -> None:
    for row in range(count):
        take_action(forest.nodes, action, word, forest.matches[row, 1], forest.matches[row, 2])


@lean_kernel
def apply_rules(forest: Forest, program: Program) -> None:
    """Apply all the rules, in their order."""
    rules = program.rules
    for rule in range(len(rules)):
        action, count = rules[rule, ACTION], 0
        for _ in range(rules[rule, ROUNDS]):
            count = _drop_conflicts(forest, action, find_matches(forest, program, rule, count))
            if not count:
                break
            _fire(forest, action, rules[rule, INSERTED_WORD], count)


def apply_in_rounds(forest: Forest, program: Program, rule: int) -> Iterator[Ints]:
    """Apply one rule as `apply_rules` does, and yield each round's matches before they fire."""
    action, word, rounds = program.rules[rule, :PHRASE_TESTS].tolist()
    count = 0
    for _ in range(rounds):
        count = _drop_conflicts(forest, action, find_matches(forest, program, rule, count))
        if not count:
            return
        yield in_word_order(forest, count)
        _fire(forest, action, word, count)


def in_word_order(forest: Forest, count: int) -> Ints:
    """A copy of the `count` matches just found, sorted by the place of each phrase's head word."""
    phrases = forest.matches[:count, 0]
    return forest.matches[np.lexsort((phrases, forest.nodes[phrases, HEAD_WORD]))]
