"""The unit of a PDF's layout: a stretch of text on one baseline, with no wide gap in it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mosesprep.books.layout.lines import runs_on

INITIAL = re.compile(r"\W{0,2}[^\W\d_]")
"""What a drop capital may be."""
# In ems:
ROW_SPREAD = 0.6
"""Baselines that are nearer than this are of one row."""
WORD_GAP = 0.15
INITIAL_SIZE = 1.6
_COLUMN_RISE = 3
SMALL_SIZE = 0.93
"""OCR's guesses at one size differ by so much."""


@dataclass(slots=True, eq=False)
class Segment:
    """Distances are in points; the baseline `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    monospaced: bool = False
    is_cell: bool = False
    """Whether it shares its row with others, as in a table."""
    term_words: int = 0
    """How many of its first words are a term in bold, which the rest defines."""

    def overlaps(self, other: "Segment") -> bool:
        """Tell whether the two share some of the page's width."""
        return self.left < other.right and other.left < self.right

    def shares_row(self, other: "Segment") -> bool:
        """Tell whether the two are at one height, raised and lowered text included."""
        return abs(self.y - other.y) < ROW_SPREAD * max(self.size, other.size)

    def extend(self, other: "Segment", joint: str) -> None:
        """Take in the next segment of the row. The longer of the two gives the type."""
        if len(other.text) > len(self.text):
            self.y, self.size = other.y, other.size
        self.text += joint + other.text
        self.right = max(self.right, other.right)
        self.monospaced &= other.monospaced


Page = list[Segment]


def body_size(pages: Iterable[Page]) -> float:
    """Return the size of type that most of the text has."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for segment in page:
            sizes[segment.size] += len(segment.text)
    half = sizes.total() / 2
    for size in sorted(sizes):
        half -= sizes[size]
        if half <= 0:
            return size
    return 1


def same_size(first: float, second: float) -> bool:
    """Allow for the sizes that OCR guesses."""
    return min(first, second) > SMALL_SIZE * max(first, second)


def starts_column(before: Segment, line: Segment, body: float) -> bool:
    """Tell whether a line stands far above the one that is read before it."""
    return line.y < before.y - _COLUMN_RISE * body


def continues(above: Segment, below: Segment) -> bool:
    """Tell whether a sentence plainly goes on from one line to the line under it."""
    return above.y < below.y and above.overlaps(below) and runs_on(above.text, below.text)
