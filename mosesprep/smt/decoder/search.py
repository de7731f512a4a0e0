"""The search: one stack for each number of covered words, filled best first.

A *node* is a partial translation, after recombination. A *move* is a node with a source span to
translate next. Moves wait in a heap, ranked by their best untried option with everything counted
but the language model's view across the seam. Each pop scores one option in full and gives an
*arc* into a node of the stack. That is cube pruning in which each cube has one row, so that
distortion and reordering are exact before the pop.

Coverage is the first uncovered position, `gap`, and a mask of the positions from there on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Ints, Longs
from mosesprep.kernels.byte_reading import EMPTY, mix
from mosesprep.kernels.hash_table import Slots, find_slot, new_slots
from mosesprep.kernels.jit import inline_kernel, int64, kernel
from mosesprep.lm.model import Automaton, advance
from mosesprep.lm.ngrams import END
from mosesprep.smt.config import DISCONTINUOUS, MONOTONE, SWAP
from mosesprep.smt.decoder.features import Vector
from mosesprep.smt.decoder.heap import Heap, entry, heapify, item_of, sift_down
from mosesprep.smt.decoder.options import NO_PHRASE, Menu

WINDOW = 60
"""The longest jump and the longest phrase that the coverage mask can hold."""

NONE = -1

Records = NDArray[np.void]

# A span is `start` up to `stop`. `future` is the estimate for the uncovered words, and `outlook`
# adds the jumps that they will need.
_PLACE = [
    ("mask", np.int64),
    ("future", np.float64),
    ("outlook", np.float64),
    ("gap", np.int16),
    ("start", np.int16),
    ("stop", np.int16),
]
_MOVE = np.dtype(
    [
        *_PLACE,
        ("orientation", np.int16),
        ("score", np.float64),  # The node's, with the jump and its last phrase's orientation.
        ("node", np.int32),
        ("lm_state", np.int32),
        ("choice", np.int32),
        ("stop_choice", np.int32),
    ],
    align=True,
)
_NODE = np.dtype(
    [
        ("score", np.float64),  # Of its best arc.
        ("move", np.int32),  # Where its coverage and last span stand, while its stack is open.
        ("option", np.int32),
        ("lm_state", np.int32),
        ("last_arc", np.int32),
    ],
    align=True,
)
_ARC = np.dtype(
    [
        ("score", np.float64),  # Of the best path that ends in this arc.
        ("source", np.int32),
        ("option", np.int32),
        ("earlier_arc", np.int32),  # Into the same node, or NONE.
        ("start", np.int16),
        ("stop", np.int16),
    ],
    align=True,
)


class Settings(NamedTuple):
    """`beam` is how far below a stack's best a node may fall. `lm_weight` applies to log10."""

    distortion_limit: int
    pop_limit: int
    stack_size: int
    beam: float
    distortion_weight: float
    lm_weight: float


class Workspace(NamedTuple):
    """Memory for one search after another. Node 0 is the empty translation."""

    nodes: Records
    arcs: Records
    moves: Records  # By stack, in a ring: a phrase reaches only a few stacks ahead.
    move_heaps: Heap
    move_counts: Longs
    node_heap: Heap
    recombined: Slots
    futures: Doubles  # By start and length; the last column reaches to the end.


def new_workspace(words: int, longest_phrase: int, settings: Settings) -> Workspace:
    """Make room for sentences of up to `words` words."""
    jumps = min(settings.distortion_limit, words) + 1
    moves = (longest_phrase + 1, longest_phrase * settings.stack_size * jumps)
    return Workspace(
        np.empty(words * settings.pop_limit + 1, _NODE),
        np.empty(words * settings.pop_limit, _ARC),
        np.empty(moves, _MOVE),
        np.empty(moves, np.int64),
        np.zeros(moves[0], np.int64),
        np.empty(settings.pop_limit, np.int64),
        new_slots(2 * settings.pop_limit),
        np.empty((words + 1, jumps + 1)),
    )


@kernel
def search(phrase_at: Ints, menu: Menu, lm: Automaton, settings: Settings, space: Workspace) -> int:
    """Fill `space` with one sentence's nodes and arcs; return the node where all paths end."""
    length = len(phrase_at)
    _estimate_futures(phrase_at, menu.phrase_estimates, space.futures)
    space.move_counts[:] = 0
    root, place = space.nodes[0], space.moves[0, 0]
    root["score"], root["move"], root["option"], root["last_arc"] = 0.0, 0, NONE, NONE
    root["lm_state"] = lm.start
    place["mask"], place["gap"], place["start"], place["stop"] = 0, 0, NONE, 0
    place["future"] = place["outlook"] = space.futures[0, -1]
    first_node, stop_node, stop_arc = int64(0), int64(1), int64(0)
    for covered in range(length):
        _open_moves(phrase_at, menu, settings, space, covered, first_node, stop_node)
        first_node = stop_node
        stop_node, stop_arc = _fill_stack(
            menu, lm, settings, space, covered + 1, length, first_node, stop_arc
        )
    return first_node


@kernel
def _estimate_futures(phrase_at: Ints, estimates: Vector, futures: Doubles) -> None:
    length, to_end = len(phrase_at), futures.shape[1] - 1
    for start in range(length, -1, -1):
        for column in range(to_end + 1):
            size = length - start if column == to_end else min(column, length - start)
            best = -np.inf if size else 0.0
            for first in range(1, min(size, phrase_at.shape[1]) + 1):
                phrase = phrase_at[start, first - 1]
                if phrase != NO_PHRASE:
                    rest = futures[start + first, to_end if column == to_end else size - first]
                    best = max(best, estimates[phrase] + rest)
            futures[start, column] = best


@inline_kernel
def _jumps_ahead(mask: int, gap: int, stop: int, covered: int, length: int) -> int:
    """The distortion of finishing from left to right: to the gap, then over what is covered."""
    if gap == length:
        return 0
    skipped, last = covered - gap, length - 1 - gap
    while last <= WINDOW and mask >> last & 1:
        skipped, last = skipped - 1, last - 1
    return abs(stop - gap) + skipped


@kernel
def _open_moves(
    phrase_at: Ints,
    menu: Menu,
    settings: Settings,
    space: Workspace,
    covered: int,
    first_node: int,
    stop_node: int,
) -> None:
    """Queue every move that the best nodes of a finished stack allow."""
    options, _, phrase_offsets, choices, _ = menu
    nodes, _, moves, move_heaps, move_counts, heap, _, futures = space
    length, limit, ring = len(phrase_at), settings.distortion_limit, len(moves)
    here, to_end = covered % ring, futures.shape[1] - 1

    size, best = stop_node - first_node, -np.inf
    for number in range(size):
        node = nodes[first_node + number]
        promise = node["score"] + moves[here, node["move"]]["outlook"]
        promise += options[node["option"]]["after_guess"] if covered else 0.0
        heap[number] = entry(promise - futures[0, to_end], number)
        best = max(best, promise)
    heapify(heap, size)
    worst = entry(best - settings.beam - futures[0, to_end], size)

    for _ in range(min(size, settings.stack_size)):
        if heap[0] < worst:
            break
        number = first_node + item_of(heap[0])
        size -= 1
        sift_down(heap, size, int64(0), heap[size])
        node = nodes[number]
        place = moves[here, node["move"]]
        gap, mask = int64(place["gap"]), place["mask"]
        run_start = run_stop = gap  # The uncovered run that holds `start`.
        for start in range(gap, min(gap + max(limit, 1), length)):
            if mask >> (start - gap) & 1:
                continue
            if start >= run_stop:
                run_start, run_stop = start, start + 1
                if mask >> (start - gap) == 0:
                    run_stop = length
                while run_stop < length and not mask >> (run_stop - gap) & 1:
                    run_stop += 1
            jump = abs(start - place["stop"])
            if jump > limit:
                continue
            open_ended = run_stop == length
            others = place["future"] + futures[run_start, start - run_start]
            others -= futures[run_start, to_end if open_ended else run_stop - run_start]
            # Away from the gap, the way back must stay within the limit too.
            last_stop = run_stop if start == gap else min(run_stop, gap + limit)
            for stop in range(start + 1, min(last_stop, start + ring - 1) + 1):
                phrase = phrase_at[start, stop - start - 1]
                if phrase == NO_PHRASE:
                    continue
                new_gap, new_mask = gap, mask | ((1 << (stop - start)) - 1) << (start - gap)
                while new_mask & 1:
                    new_gap, new_mask = new_gap + 1, new_mask >> 1
                orientation = DISCONTINUOUS
                if jump == 0:
                    orientation = MONOTONE
                elif stop == place["start"]:
                    orientation = SWAP
                score = node["score"] - settings.distortion_weight * jump
                score += options[node["option"]]["after"][orientation] if covered else 0.0
                future = others + futures[stop, to_end if open_ended else run_stop - stop]
                ahead = _jumps_ahead(new_mask, new_gap, stop, covered + stop - start, length)
                outlook = future - settings.distortion_weight * ahead

                stack = here + stop - start
                stack -= ring if stack >= ring else 0
                count = move_counts[stack]
                move_counts[stack] = count + 1
                move, choice = moves[stack, count], phrase_offsets[phrase]
                move["mask"], move["gap"] = new_mask, new_gap
                move["start"], move["stop"], move["orientation"] = start, stop, orientation
                move["score"], move["future"], move["outlook"] = score, future, outlook
                move["node"], move["lm_state"] = number, node["lm_state"]
                move["choice"], move["stop_choice"] = choice, phrase_offsets[phrase + 1]
                promise = score + outlook + choices[orientation, choice]["estimate"]
                move_heaps[stack, count] = entry(promise - futures[0, to_end], count)


@kernel
def _fill_stack(
    menu: Menu,
    lm: Automaton,
    settings: Settings,
    space: Workspace,
    covered: int,
    length: int,
    stop_node: int,
    stop_arc: int,
) -> tuple[int, int]:
    """Pop the best moves into one stack; return where the nodes and the arcs now end."""
    options, words, _, choices, _ = menu
    nodes, arcs, all_moves, move_heaps, move_counts, _, recombined, futures = space
    lm_states, lm_arcs, _ = lm
    here = covered % len(all_moves)
    moves, heap, size = all_moves[here], move_heaps[here], move_counts[here]
    move_counts[here] = 0
    heapify(heap, size)
    for slot in range(len(recombined)):
        recombined[slot]["key"] = 0

    for _ in range(settings.pop_limit):
        if size == 0:
            break
        number = item_of(heap[0])
        move = moves[number]
        orientation = move["orientation"]
        chosen = choices[orientation, move["choice"]]["option"]
        move["choice"] += 1
        if move["choice"] < move["stop_choice"]:
            estimate = choices[orientation, move["choice"]]["estimate"]
            following = entry(move["score"] + move["outlook"] + estimate - futures[0, -1], number)
        else:
            size -= 1
            following = heap[size]
        sift_down(heap, size, int64(0), following)

        option = options[chosen]
        log_prob, lm_state = 0.0, int64(move["lm_state"])
        for position in range(option["first_word"], option["stop_word"] + (covered == length)):
            word = words[position] if position < option["stop_word"] else END
            step, lm_state = advance(lm_states, lm_arcs, lm_state, word)
            log_prob += step
        score = move["score"] + option["score"] + option["before"][orientation]
        score += settings.lm_weight * log_prob

        key = EMPTY
        if covered < length:
            # Where the last phrase began matters only if a swap can follow it.
            before = move["start"] - 1 - move["gap"]
            start = move["start"] if before >= 0 and not move["mask"] >> before & 1 else 0
            key = mix(key, np.uint64(int64(move["gap"]) << 32 | start << 16 | move["stop"]))
            key = mix(key, np.uint64(move["mask"]))
            key = mix(key, np.uint64(lm_state << 32 | option["after_class"]))
        seen = recombined[find_slot(recombined, key)]
        if seen["key"] == 0:
            seen["key"], seen["value"] = key, stop_node
            node = nodes[stop_node]
            node["move"], node["option"], node["lm_state"] = number, chosen, lm_state
            node["score"], node["last_arc"] = score, NONE
            stop_node += 1
        node, arc = nodes[seen["value"]], arcs[stop_arc]
        arc["score"], arc["source"], arc["option"] = score, move["node"], chosen
        arc["start"], arc["stop"] = move["start"], move["stop"]
        arc["earlier_arc"] = node["last_arc"]
        node["score"], node["last_arc"] = max(node["score"], score), stop_arc
        stop_arc += 1
    return stop_node, stop_arc
