"""How surprising each line is to the segmenter's word bigrams and tags."""

import numpy as np

from mosesprep.kernels.arrays import Doubles
from mosesprep.segment.costs import UNITS_PER_NAT, path_costs
from mosesprep.segment.gaps import OPEN
from mosesprep.segment.model import Model
from mosesprep.segment.paths import join_cheapest
from mosesprep.segment.plain import normalize_block
from mosesprep.segment.segmenter import Segmenter
from mosesprep.vietnamese.scanner import LINE_END, SPACED, scan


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
        lattice = self._segmenter.model.lattice(tokens)
        gaps = self._segmenter.choose_gaps(tokens, lattice)
        gaps[gaps == OPEN] = SPACED
        line_ends = np.flatnonzero(tokens.shapes == LINE_END)
        _, so_far = join_cheapest(lattice, self._costs, gaps)
        totals, sizes = np.diff(so_far[line_ends]), np.diff(line_ends)
        return np.where(sizes > 1, np.exp(totals / sizes / UNITS_PER_NAT), 1.0)
