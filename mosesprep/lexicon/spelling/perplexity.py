"""How surprising each line is to the segmenter's word bigrams and tags."""

import numpy as np

from mosesprep.kernels.arrays import Doubles, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.kernels.ragged import row_numbers
from mosesprep.segment.costs import UNITS_PER_NAT, path_costs
from mosesprep.segment.gaps import OPEN
from mosesprep.segment.lattice import Lattice, tagged_as, word_at
from mosesprep.segment.model import Model
from mosesprep.segment.paths import join_cheapest
from mosesprep.segment.plain import normalize_block
from mosesprep.segment.segmenter import Segmenter
from mosesprep.vietnamese.scanner import JOINED, LINE_END, LITERAL, SPACED, scan


@lean_kernel
def _name_words(lattice: Lattice, bounds: Longs, words: Longs) -> None:
    """Fill in each word's number in the bigrams, and in the table of tags."""
    for index in range(len(bounds) - 1):
        words[0, index] = word_at(lattice, bounds[index], bounds[index + 1])
        words[1, index] = tagged_as(lattice, bounds[index], bounds[index + 1])


class LineScorer:
    """Segments and tags lines, and gives the perplexity of the result."""

    def __init__(self, model: Model | None = None) -> None:
        self._segmenter = Segmenter(model=model)
        self._costs = costs = path_costs(self._segmenter.model, "bigram-hmm")
        self._bigrams = row_numbers(costs.row_starts) << 32 | costs.followers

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
        named = np.empty((2, len(tags)), np.int64)
        _name_words(lattice, bounds, named)
        words, tag_rows = named
        tags[0] = costs.tags[tag_rows[0], 0]

        pairs = words[:-1] << 32 | words[1:]
        rows = self._bigrams.searchsorted(pairs).clip(max=len(self._bigrams) - 1)
        backed_off = costs.backoffs[words[:-1]] + costs.unigrams[words[1:]]
        steps = np.where(self._bigrams[rows] == pairs, costs.bigrams[rows], backed_off)
        choices = (costs.tags[tag_rows] == tags[:, None]).argmax(axis=1)
        steps += costs.tag_costs[tag_rows, choices][1:] + costs.transitions[tags[:-1], tags[1:]]

        line_ends = tokens.shapes == LINE_END
        totals = np.bincount(np.cumsum(line_ends[bounds[:-2]]) - 1, steps)
        sizes = np.diff(np.flatnonzero(line_ends))
        return np.where(sizes > 1, np.exp(totals / sizes / UNITS_PER_NAT), 1.0)
