"""Proper names: runs of capitalised syllables, less what the three ambiguities take away."""

from mosesprep.kernels.jit import lean_kernel
from mosesprep.segment.lattice import (
    FOREIGN_TITLE,
    OPENING,
    WINDOW,
    Lattice,
    is_capitalized,
)
from mosesprep.segment.traits import COMMON, FAMILY_NAME, HONORIFIC, LISTED, MIDDLE_NAME, NAME
from mosesprep.vietnamese.scanner import LOWER


@lean_kernel
def _known_length(lattice: Lattice, start: int, end: int) -> int:
    """Return the length of the longest known name at `start`, or 0."""
    for length in range(min(WINDOW, end - start), 1, -1):
        if lattice.word_traits[lattice.words[start, length - 1]] & (NAME | LISTED) == NAME | LISTED:
            return length
    return 0


@lean_kernel
def _begins_with_prefix(lattice: Lattice, start: int, end: int) -> bool:
    """`Ông Nam` and `Theo Lan` do; known names, such as `Bà Rịa` and `Anh Quốc`, do not."""
    traits = lattice.traits[start]
    if _known_length(lattice, start, end) or lattice.cases[start] == FOREIGN_TITLE:
        return False
    if traits & HONORIFIC:
        return True
    if lattice.cases[start] != OPENING or traits & FAMILY_NAME:
        return False
    if traits & COMMON or lattice.cases[start + 1] == FOREIGN_TITLE:
        return True
    return _known_length(lattice, start + 1, end) > 0 or (
        end - start > 2 and lattice.traits[start + 1] & FAMILY_NAME != 0
    )


@lean_kernel
def _ends_in_next_word(lattice: Lattice, start: int, end: int) -> bool:
    """`Bộ Giáo dục` does; in `Lê Thanh bình tĩnh` the next word needs no syllable of the name."""
    if lattice.cases[end] != LOWER or lattice.lengths[end - 1] < 2:
        return False
    if _known_length(lattice, start, end) == end - start:
        return False
    person = lattice.traits[start] & FAMILY_NAME != 0 and end - start <= 3
    return not person and (lattice.lengths[end] < 2 or lattice.lengths[end - 1] >= 4)


@lean_kernel
def _second_name(lattice: Lattice, start: int, end: int) -> int:
    """Return where the second name of `Hà Nội Nguyễn Văn An` starts, or `end`."""
    if end - start < 4:
        return end
    known = _known_length(lattice, start, end)
    if known and end - start - known >= 2 and not lattice.traits[start + 1] & MIDDLE_NAME:
        longer = lattice.traits[start] & FAMILY_NAME != 0 and end - start == 4
        if not longer or _known_length(lattice, start + known, end):
            return start + known
    for token in range(start + 2, end - 2):
        if lattice.traits[token] & FAMILY_NAME:
            return token
    return end


@lean_kernel
def name_end(lattice: Lattice, start: int) -> int:
    """Return the end of the name at a capitalised token; `start + 1` if it stands alone."""
    end = start + 1
    while end < start + 2 * WINDOW and is_capitalized(lattice.cases[end]):
        end += 1
    if end == start + 1 or _begins_with_prefix(lattice, start, end):
        return start + 1
    end = _second_name(lattice, start, end)
    return end - _ends_in_next_word(lattice, start, end)
