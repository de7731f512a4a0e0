"""Forward and backward maximum matching. Both write their joins into `gaps`."""

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.jit import lean_kernel
from mosesprep.segment.gaps import is_joined, joined_end, may_join
from mosesprep.segment.lattice import WINDOW
from mosesprep.vietnamese.scanner import JOINED


@lean_kernel
def match_forward(lengths: Bytes, gaps: Bytes) -> None:
    """Take the longest listed word at each point, from left to right."""
    start = 1
    while start < len(gaps) - 1:
        end = start + 1
        for last in range(start + 1, start + WINDOW):
            if not may_join(gaps[last]):
                break
            if lengths[start] >> last - start & 1 and not is_joined(gaps[last + 1]):
                end = last + 1
        for token in range(start + 1, end):
            gaps[token] = JOINED
        start = joined_end(gaps, end - 1)


@lean_kernel
def match_backward(lengths: Bytes, gaps: Bytes) -> None:
    """Take the longest listed word at each point, from right to left."""
    last = len(gaps) - 1
    while last > 0:
        start = last
        for first in range(last - 1, last - WINDOW, -1):
            if not may_join(gaps[first + 1]):
                break
            if lengths[first] >> last - first & 1 and not is_joined(gaps[first]):
                start = first
        for token in range(start + 1, last + 1):
            gaps[token] = JOINED
        while is_joined(gaps[start]):
            start -= 1
        last = start - 1
