"""The pairs that can be among a phrase's best. In a large table, `the` has 100,000 translations."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints, Longs, offsets_of, ranges, row_numbers
from mosesprep.kernels.byte_reading import Hashes
from mosesprep.kernels.hash_table import Slots
from mosesprep.kernels.jit import int64, kernel
from mosesprep.lm.automaton import NO_CONTEXT, Automaton, advance
from mosesprep.lm.model import LanguageModel, word_number
from mosesprep.smt.decoder import features as column
from mosesprep.smt.decoder.features import LN_10, LOWEST_SCORE, Vector
from mosesprep.smt.decoder.table import FIRST_SCORE, TARGET_LENGTH, PhraseTable

_ROUNDING = 1e-9  # Of the weights' size: the exact ranking adds the same terms in another order.
_REGION_CELLS = 1 << 26


class _Arrays(NamedTuple):
    records: Ints
    scores: Floats  # The same cells.
    word_hashes: Hashes
    word_index: Slots  # The language model's.


class _Ranking(NamedTuple):
    """How pairs are ranked, and how many are wanted."""

    table_weights: Vector
    word_weight: float
    lm_weight: float
    margin: float
    limit: int


class Shortlist(NamedTuple):
    """Copies of pairs from the table, each with its phrase and its first cell in `records`."""

    phrases: Longs
    cells: Longs
    records: Ints


def shortlist(
    phrases: Hashes, table: PhraseTable, model: LanguageModel, weights: Vector, limit: int
) -> Shortlist:
    """Return pairs that include each phrase's `limit` best, or all if that is 0.

    The pairs of one phrase keep the table's order.
    """
    runs, offsets = ranges(
        np.searchsorted(table.sources, phrases, "left"),
        np.searchsorted(table.sources, phrases, "right"),
    )
    starts = table.run_starts[runs]
    starts = starts[np.lexsort((starts, row_numbers(offsets)))]
    ranking = _Ranking(
        weights[column.TABLE :],
        -float(weights[column.WORD_PENALTY]),
        float(weights[column.LANGUAGE_MODEL] * LN_10),
        _ROUNDING * float(np.abs(weights).sum()),
        min(limit or len(table.records), len(table.records)),
    )
    records = table.records
    arrays = _Arrays(records, records.view(np.float32), table.word_hashes, model.word_index)
    listed = np.flatnonzero(np.diff(offsets))
    regions = starts[offsets[listed]] // _REGION_CELLS
    parts = []
    # One region of the file after another, so that the process never holds most of its pages.
    for region in range(regions.max(initial=0) + 1):
        table.release()
        chosen = listed[regions == region]
        owners, cells = _scan(chosen, starts, offsets, arrays, model.automaton, ranking)
        sizes = FIRST_SCORE + table.score_count + records[cells + TARGET_LENGTH]
        parts.append((owners, sizes, records[ranges(cells, cells + sizes)[0]]))
    table.release()
    owners, sizes, copies = map(np.concatenate, zip(*parts, strict=True))
    return Shortlist(owners, offsets_of(sizes)[:-1], copies)


@kernel
def _scan(
    chosen: Longs, starts: Longs, offsets: Longs, arrays: _Arrays, lm: Automaton, ranking: _Ranking
) -> tuple[Longs, Longs]:
    """Return the phrase and the first cell of each contender of the `chosen` phrases."""
    records, scores, word_hashes, word_index = arrays
    table_weights, word_weight, lm_weight, margin, limit = ranking
    first_word = FIRST_SCORE + len(table_weights)
    phrases, cells = [int64(0)][:0], [int64(0)][:0]
    best, contenders = [0.0], [(0.0, int64(0))]
    for phrase in chosen:
        count = 0
        for run in range(offsets[phrase], offsets[phrase + 1]):
            count += records[starts[run]]
        best.clear()
        contenders.clear()
        bar = -np.inf
        for run in range(offsets[phrase], offsets[phrase + 1]):
            following = starts[run] + 1
            for _pair in range(records[starts[run]]):
                cell, length = following, records[following + TARGET_LENGTH]
                following = cell + first_word + length
                if count <= limit:
                    contenders.append((0.0, cell))
                    continue
                estimate = word_weight * length
                for score in range(len(table_weights)):
                    probability = np.float64(scores[cell + FIRST_SCORE + score])
                    logarithm = math.log(probability) if probability else LOWEST_SCORE
                    estimate += table_weights[score] * max(logarithm, LOWEST_SCORE)
                state = int64(NO_CONTEXT)
                for position in range(cell + first_word, following):
                    if estimate < bar and lm_weight >= 0:  # Each word can only lower it.
                        break
                    word = word_number(word_index, word_hashes[records[position]])
                    log_prob, state = advance(lm, state, word)
                    estimate += lm_weight * log_prob
                if estimate >= bar:
                    contenders.append((estimate, cell))
                    heapq.heappush(best, estimate)
                    if len(best) > limit:
                        heapq.heappop(best)
                        bar = best[0] - margin
        for estimate, cell in contenders:
            if estimate >= bar:
                phrases.append(phrase)
                cells.append(cell)
    return np.array(phrases), np.array(cells)
