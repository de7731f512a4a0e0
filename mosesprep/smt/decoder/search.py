"""The search: one stack for each number of covered words, filled best first.

A *node* is a hypothesis, after recombination. An *extension* is a node with a source span to
translate next. Extensions wait in a heap, ranked by their best untried option with everything
counted but the language model's score across the phrase boundary. Each pop scores one option in
full and gives an *arc* into a node of the stack. That is cube pruning in which each cube has one
row, so that distortion and reordering are exact before the pop.

Coverage is the first uncovered position, `gap`, and a mask of the positions from there on.
"""

import numpy as np

from mosesprep.kernels.arrays import Doubles, Ints
from mosesprep.kernels.byte_reading import EMPTY, mix
from mosesprep.kernels.hash_table import find_slot
from mosesprep.kernels.jit import int64, lean_inline_kernel, lean_kernel
from mosesprep.lm import END
from mosesprep.lm.automaton import Automaton, advance
from mosesprep.smt.config import DISCONTINUOUS, MONOTONE, SWAP
from mosesprep.smt.decoder.features import Vector
from mosesprep.smt.decoder.heap import entry, heapify, item_of, sift_down
from mosesprep.smt.decoder.options import NO_PHRASE, TranslationOptions
from mosesprep.smt.decoder.workspace import NONE, SearchSettings, Workspace

WINDOW = 60
"""The longest jump and the longest phrase that the coverage mask can hold."""


@lean_kernel
def search(
    phrase_at: Ints,
    options: TranslationOptions,
    lm: Automaton,
    settings: SearchSettings,
    space: Workspace,
) -> int:
    """Fill `space` with one sentence's nodes and arcs; return the node where all paths end."""
    length = len(phrase_at)
    _estimate_spans(phrase_at, options.phrase_estimates, space.span_scores)
    space.heap_sizes[:] = 0
    root, coverage = space.nodes[0], space.extensions[0, 0]
    root["score"], root["extension"], root["option"], root["last_arc"] = 0.0, 0, NONE, NONE
    root["lm_state"] = lm.start
    coverage["mask"], coverage["gap"], coverage["start"], coverage["stop"] = 0, 0, NONE, 0
    coverage["uncovered_score"] = coverage["future_cost"] = space.span_scores[0, -1]
    first_node, stop_node, stop_arc = int64(0), int64(1), int64(0)
    for covered in range(length):
        _queue_extensions(phrase_at, options, settings, space, covered, first_node, stop_node)
        first_node = stop_node
        stop_node, stop_arc = _fill_stack(
            options, lm, settings, space, covered + 1, length, first_node, stop_arc
        )
    return first_node


@lean_kernel
def _estimate_spans(phrase_at: Ints, estimates: Vector, span_scores: Doubles) -> None:
    length, to_end = len(phrase_at), span_scores.shape[1] - 1
    for start in range(length, -1, -1):
        for column in range(to_end + 1):
            size = length - start if column == to_end else min(column, length - start)
            best = -np.inf if size else 0.0
            for first in range(1, min(size, phrase_at.shape[1]) + 1):
                phrase = phrase_at[start, first - 1]
                if phrase != NO_PHRASE:
                    rest = span_scores[start + first, to_end if column == to_end else size - first]
                    best = max(best, estimates[phrase] + rest)
            span_scores[start, column] = best


@lean_inline_kernel
def _jumps_ahead(mask: int, gap: int, stop: int, covered: int, length: int) -> int:
    """The distortion of finishing from left to right: to the gap, then over what is covered."""
    if gap == length:
        return 0
    skipped, last = covered - gap, length - 1 - gap
    while last <= WINDOW and mask >> last & 1:
        skipped, last = skipped - 1, last - 1
    return abs(stop - gap) + skipped


@lean_kernel
def _queue_extensions(
    phrase_at: Ints,
    options: TranslationOptions,
    settings: SearchSettings,
    space: Workspace,
    covered: int,
    first_node: int,
    stop_node: int,
) -> None:
    """Queue every extension that the best nodes of a finished stack allow."""
    records, phrase_offsets, choices = options.records, options.phrase_offsets, options.choices
    nodes, extensions, span_scores = space.nodes, space.extensions, space.span_scores
    heaps, heap_sizes, heap = space.heaps, space.heap_sizes, space.node_heap
    length, limit, ring = len(phrase_at), settings.distortion_limit, len(extensions)
    here, to_end = covered % ring, span_scores.shape[1] - 1
    whole = span_scores[0, to_end]  # Priorities count from this, to stay in the heap's range.

    size, best = stop_node - first_node, -np.inf
    for number in range(size):
        node = nodes[first_node + number]
        priority = node["score"] + extensions[here, node["extension"]]["future_cost"]
        priority += records[node["option"]]["expected_after"] if covered else 0.0
        heap[number] = entry(priority - whole, number)
        best = max(best, priority)
    heapify(heap, size)
    worst = entry(best - settings.beam - whole, size)

    for _ in range(min(size, settings.stack_size)):
        if heap[0] < worst:
            break
        number = first_node + item_of(heap[0])
        size -= 1
        sift_down(heap, size, int64(0), heap[size])
        node = nodes[number]
        coverage = extensions[here, node["extension"]]
        gap, mask = int64(coverage["gap"]), coverage["mask"]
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
            jump = abs(start - coverage["stop"])
            if jump > limit:
                continue
            open_ended = run_stop == length
            others = coverage["uncovered_score"] + span_scores[run_start, start - run_start]
            others -= span_scores[run_start, to_end if open_ended else run_stop - run_start]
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
                elif stop == coverage["start"]:
                    orientation = SWAP
                score = node["score"] - settings.distortion_weight * jump
                score += records[node["option"]]["after"][orientation] if covered else 0.0
                uncovered_score = (
                    others + span_scores[stop, to_end if open_ended else run_stop - stop]
                )
                ahead = _jumps_ahead(new_mask, new_gap, stop, covered + stop - start, length)
                future_cost = uncovered_score - settings.distortion_weight * ahead

                stack = here + stop - start
                stack -= ring if stack >= ring else 0
                count = heap_sizes[stack]
                heap_sizes[stack] = count + 1
                extension, choice = extensions[stack, count], phrase_offsets[phrase]
                extension["mask"], extension["gap"] = new_mask, new_gap
                extension["start"], extension["stop"], extension["orientation"] = (
                    start,
                    stop,
                    orientation,
                )
                extension["score"], extension["uncovered_score"], extension["future_cost"] = (
                    score,
                    uncovered_score,
                    future_cost,
                )
                extension["node"], extension["lm_state"] = number, node["lm_state"]
                extension["choice"], extension["stop_choice"] = choice, phrase_offsets[phrase + 1]
                priority = score + future_cost + choices[orientation, choice]["estimate"]
                heaps[stack, count] = entry(priority - whole, count)


@lean_kernel
def _fill_stack(
    options: TranslationOptions,
    lm: Automaton,
    settings: SearchSettings,
    space: Workspace,
    covered: int,
    length: int,
    stop_node: int,
    stop_arc: int,
) -> tuple[int, int]:
    """Pop the best extensions into one stack; return where the nodes and the arcs now end."""
    records, words, choices = options.records, options.words, options.choices
    nodes, arcs, recombined = space.nodes, space.arcs, space.recombined
    all_extensions, heaps, heap_sizes = space.extensions, space.heaps, space.heap_sizes
    whole = space.span_scores[0, -1]
    here = covered % len(all_extensions)
    extensions, heap, size = all_extensions[here], heaps[here], heap_sizes[here]
    heap_sizes[here] = 0
    heapify(heap, size)
    for slot in range(len(recombined)):
        recombined[slot]["key"] = 0

    for _ in range(settings.pop_limit):
        if size == 0:
            break
        number = item_of(heap[0])
        extension = extensions[number]
        orientation = extension["orientation"]
        chosen = choices[orientation, extension["choice"]]["option"]
        extension["choice"] += 1
        if extension["choice"] < extension["stop_choice"]:
            estimate = choices[orientation, extension["choice"]]["estimate"]
            following = entry(
                extension["score"] + extension["future_cost"] + estimate - whole, number
            )
        else:
            size -= 1
            following = heap[size]
        sift_down(heap, size, int64(0), following)

        option = records[chosen]
        log_prob, lm_state = 0.0, int64(extension["lm_state"])
        for position in range(option["first_word"], option["stop_word"] + (covered == length)):
            word = words[position] if position < option["stop_word"] else END
            step, lm_state = advance(lm, lm_state, word)
            log_prob += step
        score = extension["score"] + option["score"] + option["before"][orientation]
        score += settings.lm_weight * log_prob

        key = EMPTY
        if covered < length:
            # Where the last phrase began matters only if a swap can follow it.
            before = extension["start"] - 1 - extension["gap"]
            start = extension["start"] if before >= 0 and not extension["mask"] >> before & 1 else 0
            key = mix(
                key, np.uint64(int64(extension["gap"]) << 32 | start << 16 | extension["stop"])
            )
            key = mix(key, np.uint64(extension["mask"]))
            key = mix(key, np.uint64(lm_state << 32 | option["after_class"]))
        seen = recombined[find_slot(recombined, key)]
        if seen["key"] == 0:
            seen["key"], seen["value"] = key, stop_node
            node = nodes[stop_node]
            node["extension"], node["option"], node["lm_state"] = number, chosen, lm_state
            node["score"], node["last_arc"] = score, NONE
            stop_node += 1
        node, arc = nodes[seen["value"]], arcs[stop_arc]
        arc["score"], arc["source"], arc["option"] = score, extension["node"], chosen
        arc["start"], arc["stop"] = extension["start"], extension["stop"]
        arc["earlier_arc"] = node["last_arc"]
        node["score"], node["last_arc"] = max(node["score"], score), stop_arc
        stop_arc += 1
    return stop_node, stop_arc
