"""Apply rules to a forest: each rule in turn, to all the phrases that an index suggests."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import inline_kernel, kernel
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
    REACH,
    VIA,
    list_anchors,
    next_node,
    role_node,
    take_action,
)
from mosesprep.reorder.forest.nodes import FIRST_CHILD, HEAD_WORD, LABEL, PARENT, WORD
from mosesprep.reorder.rules import ATTRIBUTE_DOMAINS, ATTRIBUTES, ROLES, Rule

MAX_REPEATS = 16

# A row of `Program.rules`. Its tests run from the cheapest: those from PHRASE_TESTS look at the
# phrase alone, those from NODE_TESTS at the node too, those from ANCHOR_TESTS at the anchor too.
ACTION, INSERTED_WORD, REPEATS, PHRASE_TESTS, NODE_TESTS, ANCHOR_TESTS, TESTS_END = range(7)
# A row of `Program.tests`. DEPTH says how far below the phrase the tested node stands.
ROLE, COLUMN, NEGATED, VALUES, VALUES_END, INDEX_ROW, DEPTH = range(7)


class Program(NamedTuple):
    """Rules as arrays."""

    rules: Ints
    tests: Ints
    values: Ints


class Scratch(NamedTuple):
    """Working memory for one forest."""

    matches: Ints
    """Rows of (phrase, node, anchor)."""
    seen: Ints
    """For each phrase, the number of the search that last tried it; entry 0 counts searches."""
    anchors: Ints

    @classmethod
    def for_forest(cls, forest: Forest) -> "Scratch":
        """Make room for every phrase of `forest` to match."""
        size = len(forest.nodes)
        matches = np.empty((size - forest.offsets[-1], 3), np.int32)
        return cls(matches, np.zeros(size, np.int32), np.empty(REACH, np.int32))


def compile_rules(rules: Iterable[Rule], symbols: Symbols) -> Program:
    """Turn rules, whose values `symbols` knows, into arrays."""
    rows: list[list[int]] = []
    tests: list[tuple[int, ...]] = []
    values: list[int] = []
    for rule in rules:
        verb = rule.action >> 1
        groups: tuple[list[tuple[int, ...]], ...] = ([], [], [])
        for condition in rule.conditions:
            role, column = (
                ROLES.index(condition.role),
                LABEL + ATTRIBUTES.index(condition.attribute),
            )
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
        rows.append([rule.action, symbols.domains["inserted"][rule.word], rule.repeats, len(tests)])
        for group_tests in groups:
            tests += group_tests
            rows[-1].append(len(tests))
    return Program(
        np.array(rows, np.int32).reshape(-1, TESTS_END + 1),
        np.array(tests, np.int32).reshape(-1, DEPTH + 1),
        np.array(values, np.int32),
    )


@inline_kernel
def _passes(
    nodes: Ints, tests: Ints, values: Ints, first: int, end: int, place: tuple[int, int, int, int]
) -> bool:
    """Whether tests `first:end` hold at `place`: an action, a phrase, a node and an anchor."""
    holds = True
    while holds and first < end:
        tested = role_node(nodes, tests[first, ROLE], place[0], place[1], place[2], place[3])
        symbol = nodes[tested, tests[first, COLUMN]]
        found = 0
        for value in range(tests[first, VALUES], tests[first, VALUES_END]):
            found |= values[value] == symbol
        holds = found != tests[first, NEGATED]
        first += 1
    return holds


@kernel
def _match_phrases(nodes: Ints, program: Program, rule: int, scratch: Scratch, count: int) -> int:
    """Keep those of the first `count` phrases in `scratch.matches` where the rule matches."""
    rules, tests, values = program
    matches, anchors = scratch.matches, scratch.anchors
    action, node_tests = rules[rule, ACTION], rules[rule, NODE_TESTS]
    anchor_tests, tests_end = rules[rule, ANCHOR_TESTS], rules[rule, TESTS_END]
    kept = 0
    for row in range(count):
        phrase = matches[row, 0]
        place = (action, phrase, 0, 0)
        if not _passes(nodes, tests, values, rules[rule, PHRASE_TESTS], node_tests, place):
            continue
        node, found = 0, False
        while not found:
            node = next_node(nodes, phrase, action >> 1, node)
            if not node:
                break
            if _passes(nodes, tests, values, node_tests, anchor_tests, (action, phrase, node, 0)):
                for index in range(list_anchors(nodes, node, action, anchors)):
                    candidate = (action, phrase, node, anchors[index])
                    if _passes(nodes, tests, values, anchor_tests, tests_end, candidate):
                        matches[kept, 0], matches[kept, 1] = phrase, node
                        matches[kept, 2] = anchors[index]
                        kept, found = kept + 1, True
                        break
    return kept


@kernel
def _rarest_test(starts: Longs, program: Program, rule: int) -> int:
    """The rule's indexed test that the fewest nodes pass; -1 if it has none."""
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
    return rarest


@kernel
def find_matches(forest: Forest, program: Program, rule: int, scratch: Scratch) -> int:
    """Write the rule's first match in each phrase to `scratch.matches`; return their number."""
    nodes, offsets, starts, postings = forest
    matches, seen, _ = scratch
    tests, values = program.tests, program.values
    test = _rarest_test(starts, program, rule)
    count = 0
    if test < 0:
        count = len(matches) - 1
        for row in range(count):
            matches[row, 0] = offsets[-1] + 1 + row
    else:
        seen[0] += 1
        row, depth = tests[test, INDEX_ROW], tests[test, DEPTH]
        for value in range(tests[test, VALUES], tests[test, VALUES_END]):
            for posting in range(starts[row, values[value]], starts[row, values[value] + 1]):
                phrase = postings[row, posting]
                for _ in range(depth):
                    phrase = nodes[phrase, PARENT]
                if seen[phrase] != seen[0] and nodes[phrase, FIRST_CHILD]:
                    seen[phrase] = seen[0]
                    matches[count, 0] = phrase
                    count += 1
    return _match_phrases(nodes, program, rule, scratch, count)


@kernel
def drop_conflicts(nodes: Ints, action: int, scratch: Scratch, count: int) -> int:
    """Drop each move across levels whose `via` has a match of its own; return how many stay.

    The moves that stay are independent, so their order does not matter.
    """
    matches, seen, _ = scratch
    if not RAISE <= action >> 1 <= LOWER:
        return count
    seen[0] += 1
    for row in range(count):
        seen[matches[row, 0]] = seen[0]
    kept = 0
    for row in range(count):
        phrase, node, anchor = matches[row, 0], matches[row, 1], matches[row, 2]
        if seen[role_node(nodes, VIA, action, phrase, node, anchor)] != seen[0]:
            matches[kept, 0], matches[kept, 1], matches[kept, 2] = phrase, node, anchor
            kept += 1
    return kept


@kernel
def fire(nodes: Ints, action: int, word: int, matches: Ints) -> None:
    """Act at each of `matches`. `word` is the number of the word to insert."""
    for row in range(len(matches)):
        take_action(nodes, action, word, matches[row, 1], matches[row, 2])


@kernel
def apply_rules(forest: Forest, program: Program, scratch: Scratch) -> None:
    """Apply all the rules, in their order."""
    nodes, rules = forest.nodes, program.rules
    for rule in range(len(rules)):
        action, word = rules[rule, ACTION], rules[rule, INSERTED_WORD]
        count = find_matches(forest, program, rule, scratch)
        rounds = MAX_REPEATS if rules[rule, REPEATS] else 1
        while count:
            count = drop_conflicts(nodes, action, scratch, count)
            fire(nodes, action, word, scratch.matches[:count])
            rounds -= 1
            count = _match_phrases(nodes, program, rule, scratch, count) if rounds else 0


def rounds_of_matches(
    forest: Forest, program: Program, rule: int, scratch: Scratch
) -> Iterator[Ints]:
    """Follow `apply_rules` through one rule. The caller fires each array of matches in turn."""
    count = find_matches(forest, program, rule, scratch)
    for _ in range(MAX_REPEATS if program.rules[rule, REPEATS] else 1):
        count = drop_conflicts(forest.nodes, program.rules[rule, ACTION], scratch, count)
        if not count:
            return
        yield in_word_order(forest.nodes, scratch.matches[:count])
        if program.rules[rule, REPEATS]:
            count = _match_phrases(forest.nodes, program, rule, scratch, count)


def in_word_order(nodes: Ints, matches: Ints) -> Ints:
    """A copy of `matches`, sorted by the place of each phrase's head word."""
    return matches[np.lexsort((matches[:, 0], nodes[matches[:, 0], HEAD_WORD]))]
