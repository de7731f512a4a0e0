"""A max-heap of numbered items in an array, one integer an entry so that comparing is cheap."""

from mosesprep.kernels.arrays import Longs
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

Heap = Longs

_ITEM_BITS = 28
_LAST_ITEM = (1 << _ITEM_BITS) - 1
_STEPS = 2.0**17  # Priorities are rounded to this many steps a unit,
_RANGE = 2.0**17 - 1  # and cut off this far from 0.


@lean_inline_kernel
def entry(priority: float, item: int) -> int:
    """Entries order by priority, and then the lower item comes first."""
    return (int(min(max(priority, -_RANGE), _RANGE) * _STEPS) << _ITEM_BITS) | (_LAST_ITEM - item)


@lean_inline_kernel
def item_of(heap_entry: int) -> int:
    return _LAST_ITEM - (heap_entry & _LAST_ITEM)


@lean_kernel
def sift_down(heap: Heap, size: int, at: int, moved: int) -> None:
    """Put `moved` in the place of entry `at`, and let it sink to where it belongs."""
    child = 2 * at + 1
    while child < size:
        child += heap[min(child + 1, size - 1)] > heap[child]
        if heap[child] <= moved:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = moved


@lean_kernel
def heapify(heap: Heap, size: int) -> None:
    for at in range(size // 2 - 1, -1, -1):
        sift_down(heap, size, at, heap[at])
