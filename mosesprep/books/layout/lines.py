"""The printed lines of plain text and of PDF, from which paragraphs are rebuilt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mosesprep.text.language import CLOSING_QUOTES, PUNCTUATION, SENTENCE_ENDS
from mosesprep.text.normalize import normalize

CLAUSE_ENDS = (*PUNCTUATION, *CLOSING_QUOTES, '"')
_STOPS, _CLOSERS = (*SENTENCE_ENDS, ":"), f"{CLOSING_QUOTES}\"')]*_ "
_LEFT_OF_MARGIN = 0.1
"""The share of the lines that may start there."""
_SOFT_HYPHEN_AT_END = re.compile("\xad(?=[ \t]*\n)")
APART = 100
"""The `space_before` of a line that cannot go on from the last, such as a table's next cell."""
ROW_START, CELL_START, ROW_END = "\x1e", "\x1f", "\x1d"
"""Blocks by which readers mark a table. To all but the reader of bilingual text they are blank."""


class Line(NamedTuple):
    """A line that is not blank. Distances are from the margin, in characters of average width."""

    text: str
    left: float
    right: float
    space_before: int
    """Blank lines above it, or in a PDF 1 for any extra space."""
    opens_page: bool = False


def text_lines(text: str) -> list[Line]:
    """Measure the lines of plain text, in which form feeds part pages."""
    lines = []
    text = text.replace("\u2029", "\n\n")
    if "\xad" in text:
        text = _SOFT_HYPHEN_AT_END.sub("-", text)
    for number, page in enumerate(text.split("\f")):
        blanks, opens_page = 0, number > 0
        for printed in normalize(page).split("\n"):
            line = printed.expandtabs(4) if "\t" in printed else printed
            if content := line.strip():
                left = line.index(content[0])
                lines.append(Line(content, left, left + len(content), blanks, opens_page))
                blanks, opens_page = 0, False
            else:
                blanks += 1
    margin = quantile([line.left for line in lines], _LEFT_OF_MARGIN) if lines else 0
    if margin:
        return [line._replace(left=line.left - margin, right=line.right - margin) for line in lines]
    return lines


def quantile(values: Sequence[float], share: float) -> float:
    """Return the value that this share of the others are below."""
    return sorted(values)[int(share * len(values))]


def ends_sentence(text: str) -> bool:
    """Tell whether a line ends as a sentence does."""
    return text[-5:].rstrip(_CLOSERS).endswith(_STOPS)


def runs_on(before: str, after: str) -> bool:
    """Tell whether the sentence of one line plainly goes on in the next."""
    return after[0].islower() and after[1:2] != ")" and not ends_sentence(before)
