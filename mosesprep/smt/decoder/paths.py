"""The best distinct translations in a finished search, with their feature values."""

import heapq
from itertools import pairwise

import numpy as np

from mosesprep.kernels.arrays import (
    Doubles,
    Ints,
    Longs,
    Sentences,
    offsets_of,
    ranges,
    row_numbers,
    run_starts,
)
from mosesprep.kernels.byte_reading import EMPTY, Hashes, mix
from mosesprep.kernels.jit import int64, kernel
from mosesprep.lm.model import LanguageModel, log_probs_of
from mosesprep.smt.config import DISCONTINUOUS, MONOTONE, SWAP
from mosesprep.smt.decoder import features as column
from mosesprep.smt.decoder.features import LN_10
from mosesprep.smt.decoder.options import BatchOptions
from mosesprep.smt.decoder.table import LINK_BITS, PhraseTable
from mosesprep.smt.decoder.workspace import NONE, Records, Workspace


def best_paths(
    space: Workspace, goal: int, options: BatchOptions, count: int
) -> tuple[Records, Longs]:
    """Return the arcs of up to `count` paths with distinct words, best first, and their lengths."""
    visits = np.zeros(goal + 1, np.int32)
    found = _walk_back(
        space.nodes, space.arcs, options.for_search.records, options.word_hashes, visits, count
    )
    ends = np.flatnonzero(found == NONE)
    return space.arcs[found[found != NONE]], np.diff(ends, prepend=-1) - 1


@kernel
def _walk_back(
    nodes: Records,
    arcs: Records,
    options: Records,
    word_hashes: Hashes,
    visits: Ints,
    count: int,
) -> Longs:
    """A* from the last node to the first; return the paths' arcs, with NONE after each path.

    A step is an arc and the step after it, so it stands for the end of a translation. Its loss is
    exactly how far the best path with that end lies below the best of all. A node is left once for
    each distinct wording of the end, and at most `count` times: that keeps the work polynomial,
    although very many paths may share their words.
    """
    step_arcs, next_steps, text_hashes = [int64(NONE)], [int64(NONE)], [EMPTY]
    queue = [(0.0, int64(0))]  # Loss and -step: among equals, go on with the newest.
    seen = {EMPTY}
    found = [int64(NONE)][:0]
    while queue and visits[0] < count:
        loss, step = heapq.heappop(queue)
        step = -step
        node, text_hash = len(visits) - 1, text_hashes[step]
        if step > 0:
            arc = arcs[step_arcs[step]]
            node, option = arc["source"], options[arc["option"]]
            for position in range(option["stop_word"] - 1, option["first_word"] - 1, -1):
                text_hash = mix(text_hash, word_hashes[position])
        key = mix(text_hash, np.uint64(node))
        if visits[node] == count or key in seen:
            continue
        seen.add(key)
        visits[node] += 1
        if node == 0:
            while step != NONE:
                found.append(step_arcs[step])
                step = next_steps[step]
        number = int64(nodes[node]["last_arc"])
        while number != NONE:
            behind = nodes[node]["score"] - arcs[number]["score"]
            heapq.heappush(queue, (loss + behind, -len(step_arcs)))
            step_arcs.append(number)
            next_steps.append(step)
            text_hashes.append(text_hash)
            number = int64(arcs[number]["earlier_arc"])
    return np.array(found)


def spell(arcs: Records, offsets: Longs, options: BatchOptions) -> list[str]:
    """Return the words of each path; path `i` is `arcs[offsets[i] : offsets[i + 1]]`."""
    chosen = arcs["option"]
    positions, arc_offsets = ranges(options.target_starts[chosen], options.target_stops[chosen])
    text = options.targets[positions].tobytes()
    return [
        text[start:stop][:-1].decode() for start, stop in pairwise(arc_offsets[offsets].tolist())
    ]


def spell_with_spans(
    arcs: Records, offsets: Longs, options: BatchOptions, shifts: Longs
) -> list[str]:
    """As `spell`, with Moses's `|first-last|` after each phrase; path `i` adds `shifts[i]`."""
    phrases = spell(arcs, np.arange(len(arcs) + 1), options)
    shifts = shifts[row_numbers(offsets)]
    spans = zip((arcs["start"] + shifts).tolist(), (arcs["stop"] + shifts).tolist(), strict=True)
    marked = [
        words and f"{words} |{start}-{stop - 1}|"
        for words, (start, stop) in zip(phrases, spans, strict=True)
    ]
    return [" ".join(filter(None, marked[a:b])) for a, b in pairwise(offsets.tolist())]


def word_links(arcs: Records, options: BatchOptions, table: PhraseTable) -> Longs:
    """Return one path's links as rows of a source and a target position, phrase by phrase."""
    chosen, records = arcs["option"], options.for_search.records
    rows = options.link_rows[chosen]
    positions, offsets = ranges(table.link_offsets[rows], table.link_offsets[rows + 1])
    links, phrases = table.links[positions], row_numbers(offsets)
    sources, targets = np.divmod(links[np.lexsort((links, phrases))], 1 << LINK_BITS)
    target_starts = offsets_of(records["stop_word"][chosen] - records["first_word"][chosen])
    return np.column_stack([sources + arcs["start"][phrases], targets + target_starts[phrases]])


def feature_values(
    arcs: Records, offsets: Longs, options: BatchOptions, language_model: LanguageModel
) -> Doubles:
    """Return a row of unweighted feature values for each path."""
    chosen, starts, stops = arcs["option"], arcs["start"], arcs["stop"]
    paths = row_numbers(offsets)
    first = run_starts(paths)
    jumps = np.abs(starts - np.where(first, 0, np.roll(stops, 1)))
    swapped = ~first & (stops == np.roll(starts, 1))
    orientations = np.where(jumps == 0, MONOTONE, np.where(swapped, SWAP, DISCONTINUOUS))

    values = np.zeros((len(offsets) - 1, options.features.shape[1]))
    before, after = column.BEFORE + orientations, column.AFTER + orientations[~first]
    np.add.at(values, (paths, before), options.features[chosen, before])
    np.add.at(values, (paths[~first], after), options.features[np.roll(chosen, 1)[~first], after])
    values[:, column.DISTORTION] -= np.bincount(paths, jumps, len(values))
    for feature in range(column.WORD_PENALTY, values.shape[1]):
        values[:, feature] = np.bincount(paths, options.features[chosen, feature], len(values))

    records = options.for_search.records
    positions, arc_offsets = ranges(records["first_word"][chosen], records["stop_word"][chosen])
    words = Sentences(options.for_search.words[positions], arc_offsets[offsets])
    values[:, column.LANGUAGE_MODEL] = LN_10 * log_probs_of(language_model.automaton, words)
    return values
