"""The scores of all rules that fix anything, kept up to date as the trees change (FnTBL).

A rule's score is the sum of its gains, less a multiple of their standard error. Only rules with
a positive gain somewhere are stored. One that appears after the first count starts *inexact*:
its losses elsewhere are unknown, so its score is an upper bound, and `best` has it counted in
full if it ever leads.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.hash_table import Slots, find_slot, home_slot
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.reorder.forest.candidates import REACH, list_anchors, next_node, role_node
from mosesprep.reorder.forest.nodes import HEAD_WORD
from mosesprep.reorder.learning.gains import MAX_WORDS, Evidence, Layout, lay_out, move_gain
from mosesprep.reorder.learning.space import KeyRecipe

Entries = NDArray[Any]
ENTRY = np.dtype(
    [("key", "i8"), ("squares", "i8"), ("total", "i4"), ("exact", "?"), ("listed", "?")], align=True
)

_MAX_LOAD = 0.7
_MAX_CANDIDATES = MAX_WORDS * REACH
_BAR_STEP = 0.8
_BANNED_TOTAL = -(1 << 30)
_MET_SLOTS = 3  # For each key that a phrase can give.
_ENTRY_COUNT, _LEADER_COUNT, _ANY_EXACT = range(3)


class Table(NamedTuple):
    """A hash table of rules, and a list of those whose score reached the bar."""

    entries: Entries
    leaders: Ints
    sizes: Longs
    """The number of entries, the number of leaders, and 1 once any entry is exact."""


class Scoring(NamedTuple):
    """How gains become a score."""

    max_gain: int
    caution: float


class _Found(NamedTuple):
    """The rules that `_list_keys` found and their gains, and its working memory."""

    keys: Longs
    gains: Longs
    met: Slots
    values: Longs


@lean_inline_kernel
def _score(entry: Any, caution: float) -> float:
    score: float = entry["total"] - caution * np.sqrt(entry["squares"])
    return score


@lean_kernel
def _list_candidates(
    nodes: Ints, evidence: Evidence, layout: Layout, action: int, phrase: int, out: Ints
) -> int:
    """Write rows of (node, anchor, gain), up to the last that has a gain; return their number.

    The last row of `out` is working memory.
    """
    anchors, sums = out[-1], layout.sums
    count = needed = 0
    node = next_node(nodes, phrase, action >> 1, 0)
    while node:
        for index in range(list_anchors(nodes, node, action, anchors)):
            gain = move_gain(nodes, sums, evidence.shift_cost, action, node, anchors[index])
            out[count, 0], out[count, 1], out[count, 2] = node, anchors[index], gain
            count += 1
            needed = count if gain else needed
        node = next_node(nodes, phrase, action >> 1, node)
    return needed


@lean_kernel
def _list_keys(
    nodes: Ints, recipe: KeyRecipe, number: int, phrase: int, candidates: Ints, found: _Found
) -> int:
    """Find the rules of action `number` whose first match in the phrase has a gain."""
    actions, features, starts, terms, multipliers = recipe
    keys, gains, met, values = found
    template_count = len(starts) - 1
    met = met[: _MET_SLOTS * len(candidates) * template_count]
    for slot in range(len(met)):
        met[slot]["key"] = 0
    count = 0
    for row in range(len(candidates)):
        node, anchor, gain = candidates[row, 0], candidates[row, 1], candidates[row, 2]
        for feature in range(len(features)):
            tested = role_node(nodes, features[feature, 0], actions[number], phrase, node, anchor)
            values[feature] = nodes[tested, features[feature, 1]]
        for template in range(template_count):
            key, named = number * template_count + template, True
            for term in range(starts[template], starts[template + 1]):
                key += values[terms[term]] * multipliers[term]
                named &= values[terms[term]] != 0
            if not named:
                continue
            slot = find_slot(met, key)
            if met[slot]["key"] == 0:
                met[slot]["key"] = keys[count] = key
                gains[count] = gain
                count += gain != 0
    return count


@lean_kernel
def _tally(
    table: Table, found: _Found, count: int, sign: int, scoring: Scoring, bar: float
) -> None:
    """Add the gains that `_list_keys` found to their rules, or take them away."""
    entries, leaders, sizes = table
    keys, gains, _, prefetched = found
    # The table is far larger than the cache. This loop has no branch, so its misses overlap.
    for index in range(count):
        prefetched[index] = entries[home_slot(entries, keys[index])]["key"]
    for index in range(count):
        key = keys[index]
        gain = max(-scoring.max_gain, min(gains[index], scoring.max_gain))
        slot = find_slot(entries, key)
        entry = entries[slot]
        if gain < 0 and not entry["exact"]:
            continue
        sizes[_ENTRY_COUNT] += entry["key"] == 0
        entry["key"] = key
        entry["total"] += sign * gain
        entry["squares"] += sign * gain * gain
        if entry["total"] >= bar and not entry["listed"] and _score(entry, scoring.caution) >= bar:
            entry["listed"] = True
            leaders[sizes[_LEADER_COUNT]] = slot
            sizes[_LEADER_COUNT] += 1


@lean_kernel
def _recount(
    nodes: Ints,
    evidence: Evidence,
    recipe: KeyRecipe,
    phrases: Ints,
    sign: int,
    table: Table,
    scoring: Scoring,
    bar: float,
    work: tuple[Layout, Ints, _Found],
) -> int:
    """Tally `phrases` until the table needs room; return how many are done."""
    layout, candidates, found = work
    laid_out = -1
    for done in range(len(phrases)):
        if table.sizes[_ENTRY_COUNT] > _MAX_LOAD * len(table.entries):
            return done
        phrase = phrases[done]
        sentence = evidence.sentence_of[nodes[phrase, HEAD_WORD]]
        if sentence != laid_out:
            lay_out(nodes, evidence, sentence, layout)
            laid_out = sentence
        for number in range(len(recipe.actions)):
            action = recipe.actions[number]
            count = _list_candidates(nodes, evidence, layout, action, phrase, candidates)
            # Before any rule is exact, losses are not counted.
            while count and not table.sizes[_ANY_EXACT] and candidates[count - 1, 2] <= 0:
                count -= 1
            if count:
                count = _list_keys(nodes, recipe, number, phrase, candidates[:count], found)
                _tally(table, found, count, sign, scoring, bar)
    return len(phrases)


@lean_kernel
def _copy_entries(old: Entries, new: Entries) -> None:
    for entry in old:
        if entry["key"]:
            new[find_slot(new, entry["key"])] = entry


@lean_kernel
def _list_leaders(table: Table, caution: float, bar: float) -> None:
    entries, leaders, sizes = table
    sizes[_LEADER_COUNT] = 0
    for slot in range(len(entries)):
        entry = entries[slot]
        entry["listed"] = entry["total"] >= bar and _score(entry, caution) >= bar
        if entry["listed"]:
            leaders[sizes[_LEADER_COUNT]] = slot
            sizes[_LEADER_COUNT] += 1


@lean_kernel
def _best_leader(table: Table, caution: float, template_count: int) -> tuple[int, float]:
    """The slot and score of the best; ties go to the earlier template, then the lower key."""
    best_slot, best = -1, (0.0, 0, 0)
    for slot in table.leaders[: table.sizes[_LEADER_COUNT]]:
        entry = table.entries[slot]
        rank = (_score(entry, caution), -(entry["key"] % template_count), -entry["key"])
        if rank > best:
            best_slot, best = slot, rank
    return best_slot, best[0]


class RuleCounts:
    """The scores of a space of rules over some phrases. `update` must see every change."""

    def __init__(
        self, nodes: Ints, evidence: Evidence, recipe: KeyRecipe, phrases: Ints, scoring: Scoring
    ) -> None:
        self._nodes, self._evidence, self._recipe, self._scoring = nodes, evidence, recipe, scoring
        self._template_count = len(recipe.starts) - 1
        most_keys = _MAX_CANDIDATES * self._template_count
        self._work = (
            Layout.empty(),
            np.zeros((_MAX_CANDIDATES + 1, REACH), np.int32),
            _Found(
                np.zeros(most_keys, np.int64),
                np.zeros(most_keys, np.int64),
                np.zeros(_MET_SLOTS * most_keys, [("key", np.int64)]),
                np.zeros(max(most_keys, len(recipe.features)), np.int64),
            ),
        )
        self._bar = np.inf
        self._table = Table(np.zeros(0, ENTRY), np.empty(0, np.int32), np.zeros(3, np.int64))
        # The free part of the table must hold all the rules of any one phrase.
        self._grow(int(most_keys * len(recipe.actions) / (1 - _MAX_LOAD)) + 1)

        # The first pass finds the rules that fix something; the second counts them in full.
        self.update(phrases, 1)
        entries = self._table.entries
        entries["exact"] = entries["key"] != 0
        entries["total"] = entries["squares"] = 0
        self._table.sizes[_ANY_EXACT] = 1
        self.update(phrases, 1)

    def update(self, phrases: Ints, sign: int) -> None:
        """Count `phrases`, sorted by sentence: with -1 before they change, and with 1 after."""
        while len(phrases):
            arguments = (phrases, sign, self._table, self._scoring, self._bar, self._work)
            phrases = phrases[_recount(self._nodes, self._evidence, self._recipe, *arguments) :]
            if len(phrases):
                self._grow(len(self._table.entries) * 3 // 2)

    def _grow(self, size: int) -> None:
        old, _, sizes = self._table
        self._table = Table(np.zeros(size, ENTRY), np.empty(size, np.int32), sizes)
        _copy_entries(old, self._table.entries)
        _list_leaders(self._table, self._scoring.caution, self._bar)

    def ban(self, key: int) -> None:
        """Keep a rule that `best` gave from ever leading again."""
        entries, leaders, sizes = self._table
        slots = leaders[: sizes[_LEADER_COUNT]]
        entries["total"][slots[entries["key"][slots] == key]] = _BANNED_TOTAL

    def best(self, lowest: float, gains_of: Callable[[int], Longs]) -> tuple[int, float] | None:
        """The key and score of the best rule, unless its score is below `lowest`.

        `gains_of` gives a key's gains in all the counted phrases, for rules that are inexact.
        """
        max_gain, caution = self._scoring
        while True:
            slot, score = _best_leader(self._table, caution, self._template_count)
            if slot < 0 or score < self._bar:
                if self._bar <= lowest:
                    return None
                top = score or min(self._bar, float(self._table.entries["total"].max()))
                self._bar = max(lowest, top * _BAR_STEP)
                _list_leaders(self._table, caution, self._bar)
                continue
            entry = self._table.entries[slot]
            if entry["exact"]:
                return int(entry["key"]), score
            gains = np.clip(gains_of(int(entry["key"])), -max_gain, max_gain)
            entry["total"], entry["squares"], entry["exact"] = gains.sum(), gains @ gains, True
