"""Words that no lexicon can list: names, numbers in words, and reduplicatives."""

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.jit import item, lean_inline_kernel, lean_kernel, put
from mosesprep.segment.gaps import OPEN
from mosesprep.segment.lattice import (
    FOREIGN_TITLE,
    OPENING,
    WINDOW,
    Lattice,
    is_capitalized,
)
from mosesprep.segment.traits import (
    COMMON,
    FAMILY_NAME,
    HONORIFIC,
    LISTED,
    MIDDLE_NAME,
    NAME,
    NUMERAL,
    ONSET_SHIFT,
    RHYME_SHIFT,
    SOUND_MASK,
    VOWEL_A,
)
from mosesprep.vietnamese.characters import DOT_BELOW, GRAVE, TILDE, TONE_MASK
from mosesprep.vietnamese.scanner import JOINED, LOWER, scan

# What spans a gap. The last three are hints, for they are often chance.
NO_PATTERN, IN_NAME, IN_NUMBER, IN_REDUPLICATIVE, SAME_SYLLABLE, SAME_ONSET, SAME_RHYME = range(7)

_ONSET, _RHYME = SOUND_MASK << ONSET_SHIFT, SOUND_MASK << RHYME_SHIFT
_LOW_TONES = GRAVE | TILDE | DOT_BELOW
_NUMBER_WORDS = scan(
    "mười mươi phần một mốt tư lăm năm hai ba bốn sáu bảy tám chín\n".encode()
).keys
_TEN, _TENS, _PARTS = (int(key) for key in _NUMBER_WORDS[1:4])
_UNITS = _NUMBER_WORDS[4:-1].copy()


@lean_kernel
def _is_unit(key: int) -> bool:
    found = False
    for index in range(len(_UNITS)):
        found |= _UNITS[index] == key
    return found


@lean_kernel
def _number_end(lattice: Lattice, start: int) -> int:
    """Find 11 to 99 (`mười hai`, `hai mươi mốt`) and fractions (`hai phần ba`)."""
    keys = lattice.keys
    if keys[start] == _TEN:
        end = start + 1
    elif _is_unit(keys[start]) and keys[start + 1] == _TENS:
        end = start + 2
    elif _is_unit(keys[start]) and keys[start + 1] == _PARTS:
        fraction = _is_unit(keys[start + 2]) or keys[start + 2] == _TEN
        return start + 3 if fraction and lattice.lengths[start + 2] < 2 else start + 1
    else:
        return start + 1
    # năm is "year" here, since five is lăm; and the unit may begin the next word.
    unit = _is_unit(keys[end]) and keys[end] != _UNITS[4] and lattice.lengths[end] < 2
    return end + unit


@lean_kernel
def _reduplicative_end(lattice: Lattice, start: int) -> int:
    """Find `sạch sành sanh`, `hớt ha hớt hải`, `vội vội vàng vàng` and `bổi hổi bồi hồi`."""
    keys, traits = lattice.keys, lattice.traits
    for token in range(start, start + 3):
        if lattice.cases[token] != LOWER or not traits[token] & _RHYME:
            return start + 1
    first, second, third, fourth = traits[start : start + 4]
    if lattice.cases[start + 3] == LOWER and fourth & _RHYME:
        if keys[start] == keys[start + 1] and keys[start + 2] == keys[start + 3]:
            if keys[start] != keys[start + 2] and lattice.words[start + 1, 1]:
                return start + 4
        elif keys[start] == keys[start + 2]:
            repeats = not (third ^ fourth) & _ONSET or not (third ^ fourth) & _RHYME
            filler = second & VOWEL_A and keys[start + 1] != keys[start + 3]
            if repeats and filler and not (second ^ fourth) & _ONSET:
                return start + 4
        elif not (first ^ third | second ^ fourth) & (_ONSET | _RHYME):
            rhyming = not (first ^ second) & _RHYME
            if rhyming and keys[start + 1] != keys[start + 3]:
                return start + 4
    alike = not (first ^ second | first ^ third) & (_ONSET | _RHYME)
    tones = keys[start + 1] & GRAVE and not (keys[start] | keys[start + 2]) & GRAVE
    return start + 3 if alike and tones and keys[start] != keys[start + 2] else start + 1


@lean_inline_kernel
def _likeness(left: int, right: int, left_key: int, right_key: int) -> int:
    """Compare two syllables by their traits; the tones of a reduplicative are of one register."""
    harmony = (left_key & _LOW_TONES != 0) == (right_key & _LOW_TONES != 0)
    onset, rhyme = (left ^ right) & _ONSET == 0, (left ^ right) & _RHYME == 0
    if not (onset | rhyme) or not left & _RHYME or not harmony:
        return NO_PATTERN
    if onset:
        return SAME_SYLLABLE if rhyme else SAME_ONSET
    return NO_PATTERN if (left_key ^ right_key) & TONE_MASK else SAME_RHYME


@lean_kernel
def _mark(lattice: Lattice, patterns: Bytes) -> None:
    keys, traits = lattice.keys, lattice.traits
    start = 1
    while start < len(keys) - 2:
        end, pattern = start + 1, NO_PATTERN
        here, following = item(traits, start), item(traits, start + 1)
        if is_capitalized(item(lattice.cases, start)):
            end, pattern = _name_end(lattice, start), IN_NAME
        elif here & following & NUMERAL:
            end, pattern = _number_end(lattice, start), IN_NUMBER
        elif item(keys, start) == item(keys, start + 1) or not (here ^ item(traits, start + 2)) & (
            _ONSET | _RHYME
        ):
            end, pattern = _reduplicative_end(lattice, start), IN_REDUPLICATIVE
        if end == start + 1:
            put(patterns, end, _likeness(here, following, item(keys, start), item(keys, end)))
        for token in range(start + 1, end):
            put(patterns, token, pattern)
        start = end


def find_patterns(lattice: Lattice) -> Bytes:
    """Return the pattern that spans the gap before each token."""
    patterns = np.zeros(len(lattice.keys), np.uint8)
    _mark(lattice, patterns)
    return patterns


@lean_kernel
def join_patterns(patterns: Bytes, first: int, last: int, gaps: Bytes) -> None:
    """Join the open gaps whose pattern is from `first` to `last`."""
    for token in range(len(gaps)):
        if first <= patterns[token] <= last and gaps[token] == OPEN:
            gaps[token] = JOINED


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
def _name_end(lattice: Lattice, start: int) -> int:
    """Return the end of the name at a capitalised token; `start + 1` if it stands alone.

    A name is a run of capitalised syllables, less what the three ambiguities above take away.
    """
    end = start + 1
    while end < start + 2 * WINDOW and is_capitalized(lattice.cases[end]):
        end += 1
    if end == start + 1 or _begins_with_prefix(lattice, start, end):
        return start + 1
    end = _second_name(lattice, start, end)
    return end - _ends_in_next_word(lattice, start, end)
