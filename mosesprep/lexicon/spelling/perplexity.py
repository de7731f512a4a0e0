"""How surprising each line is to the segmenter's word bigrams and tags."""

import numpy as np

from mosesprep.kernels.arrays import Doubles, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.segment.costs import UNITS_PER_NAT, path_costs
from mosesprep.segment.gaps import OPEN
from mosesprep.segment.lattice import Lattice, tagged_as, word_at
from mosesprep.segment.model import Model
from mosesprep.segment.paths import Costs, join_cheapest, word_cost
from mosesprep.segment.plain import normalize_block
from mosesprep.segment.segmenter import Segmenter
from mosesprep.vietnamese.scanner import JOINED, LINE_END, LITERAL, SPACED, scan


@lean_kernel
def _score_words(
    lattice: Lattice, costs: Costs, bounds: Longs, steps: Longs, tag_rows: Longs
) -> None:
    """Fill in the cost of each word but the first, and each word's row in the table of tags."""
    previous = 0
    for index in range(len(bounds) - 1):
        word = word_at(lattice, bounds[index], bounds[index + 1])
        tag_rows[index] = tagged_as(lattice, bounds[index], bounds[index + 1])
        if index:
            steps[index - 1] = word_cost(costs, previous, word)
        previous = word


class LineScorer:
    """Segments and tags lines, and gives the perplexity of the result."""

    def __init__(self, model: Model | None = None) -> None:
        self._segmenter = Segmenter(model=model)
        self._costs = path_costs(self._segmenter.model, "bigram-hmm")

    def scored_lines(self, text: str) -> list[tuple[float, str]]:
        """Return each LF-parted line after its perplexity."""
        return list(zip(self.perplexities(text).tolist(), text.split("\n"), strict=True))

    def perplexities(self, text: str) -> Doubles:
        """Return the perplexity per token of each LF-parted line; 1 for a blank line."""
        tokens = scan(normalize_block(text.encode() + b"\n"))
        lattice, costs = self._segmenter.model.lattice(tokens), self._costs
        gaps = self._segmenter.choose_gaps(tokens, lattice)
        gaps[gaps == OPEN] = SPACED
        bounds = np.append(np.flatnonzero((gaps != JOINED) & (gaps != LITERAL)), len(gaps))
        tags = join_cheapest(lattice, costs, gaps)[bounds[1:] - 1]
        steps, tag_rows = np.empty(len(tags) - 1, np.int64), np.empty(len(tags), np.int64)
        _score_words(lattice, costs, bounds, steps, tag_rows)
        tags[0] = costs.tags[tag_rows[0], 0]

        choices = (costs.tags[tag_rows] == tags[:, None]).argmax(axis=1)
        steps += costs.tag_costs[tag_rows, choices][1:] + costs.transitions[tags[:-1], tags[1:]]

        line_ends = tokens.shapes == LINE_END
        totals = np.bincount(np.cumsum(line_ends[bounds[:-2]]) - 1, steps)
        sizes = np.diff(np.flatnonzero(line_ends))
        return np.where(sizes > 1, np.exp(totals / sizes / UNITS_PER_NAT), 1.0)
