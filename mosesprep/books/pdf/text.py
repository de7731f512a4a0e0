"""Cuts a page's text into segments.

A call to PDFium costs as much as its own work on a character, so most lines are measured only at
their ends and in the middle.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from statistics import median

import pypdfium2

from mosesprep.books.formats.spans import LOWERED, RAISED
from mosesprep.books.pdf.characters import Characters
from mosesprep.books.pdf.segments import INITIAL, INITIAL_SIZE, ROW_SPREAD, WORD_GAP, Page, Segment
from mosesprep.books.pdf.spaces import LostSpaces
from mosesprep.text.language import ACCENTED_CAPITALS

# PDFium writes U+FFFE or U+0002 for a hyphen at the end of a line, and no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*\S)?[\ufffe\x02]?")
_WORD = re.compile(r"\S+")
_LETTER = re.compile(r"[^\W\d_]")
_SPACE = re.compile(r"\s++(?!\. )")  # The dots of a leader count as one word.
_FIRST_NUMBER = re.compile(r"\d{1,4}(\s+)")
_LAST_NUMBER = re.compile(r"(?<!\s)(\s+)\d{1,4}$")
_DIGITS = re.compile(r"[0-9]+")
_SHIFTED_NUMBER = re.compile(r"[−-]?\d{1,3}")
_MARK = re.compile(r"\[\d{1,3}\]")
_MAY_DEFINE = re.compile(rf"[^\W\d]\S*+(?: \S++){{0,5}}? [A-Z{ACCENTED_CAPITALS}]")
# In ems:
_WIDE_GAP = 0.9
"""The narrowest gutter between columns."""
_NUMBER_GAP = 0.45
"""The least that parts a line's number, or a term, from the text."""
_MOST_OVERLAP = 0.3
_NARROW_LETTER, _NARROWEST_PITCH, _PITCH_ERROR = 0.4, 0.45, 0.02
_LEAST_SHIFT, _MOST_SHIFT, _SHIFTED_SIZE = 0.1, 0.8, 0.9
_UPRIGHT_WEIGHT = 5
"""Text of another direction is a page's main one only if there is so many times as much."""
STAND_INS = str.maketrans("\ufdd1\ufdd2\ufdd3", "¹²³")
"""These digits are letters in TCVN3 and VISCII, so others stand for them until that is settled."""
_RAISED = RAISED | str.maketrans("123", "\ufdd1\ufdd2\ufdd3")
_SHORTEST_CODE = 4
_SAMPLED_LINES = 4
_EVEN_PITCHES = 0.6, 1.15
"""Between these shares of the page's usual width of a character, a line hides no gap."""
_LEAST_LEADING = 7
"""In points: ends of a line that differ more in height are on two lines."""

Span = tuple[int, int]


def page_segments(
    page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, spaces: LostSpaces
) -> list[Page]:
    """Return a page's text in the order in which it was set, less what slants.

    The text of each direction is a page of its own, and the main one is the first.
    """
    characters = Characters(text_page, box := page.get_bbox())
    by_angle: defaultdict[int, dict[Span, float]] = defaultdict(dict)
    for line in _LINE.finditer(characters.text):
        for span, size, angle in _straight_runs(characters, line.span()):
            if angle is not None:
                by_angle[angle][span] = size
    upright = page.get_rotation()

    def weight(angle: int) -> int:
        return sum(end - start for start, end in by_angle[angle]) * (
            _UPRIGHT_WEIGHT if angle == upright else 1
        )

    pages: list[Page] = []
    for angle in sorted(by_angle, key=weight, reverse=True):
        characters.angle, characters.top = angle, 0 if angle else box[3]
        if not pages:
            spaces.restore(characters)
        lines = {span: _segment(characters, span, size) for span, size in by_angle[angle].items()}
        pages.append(_close_up(_split_lines(characters, lines)))
    return pages or [[]]


def _straight_runs(characters: Characters, span: Span) -> list[tuple[Span, float, int | None]]:
    """Return a line with its size and angle, or its parts if PDFium ran a watermark into it."""
    size, angle = characters.size_and_angle(_middle(characters.text, span))
    slope = abs(characters.baseline(span[0]) - characters.baseline(span[1] - 1))
    if angle == 0 and slope < min(ROW_SPREAD * size, _LEAST_LEADING):
        return [(span, size, angle)]
    runs: list[tuple[Span, float, int | None]] = []
    last_y = 0.0
    for word in _WORD.finditer(characters.text, *span):
        index = _middle(characters.text, word.span())
        (size, angle), y = characters.size_and_angle(index), characters.baseline(index)
        (start, _), last_size, last_angle = runs[-1] if runs else ((0, 0), 0.0, -1)
        level = angle != 0 or abs(y - last_y) < ROW_SPREAD * min(size, last_size)
        if angle == last_angle and level:
            runs[-1] = (start, word.end()), max(size, last_size), angle
        else:
            runs.append((word.span(), size, angle))
        last_y = y
    return runs


def _middle(text: str, span: Span) -> int:
    """Spaces may be PDFium's own, which have no font, and digits may be raised."""
    start, end = span
    letter = _LETTER.search(text, (start + end) // 2, end) or _LETTER.search(text, start, end)
    return letter.start() if letter else start


def _segment(characters: Characters, span: Span, size: float) -> Segment:
    start, end = span
    middle = _middle(characters.text, span)
    (left, first_right), (last_left, right) = characters.edges(start), characters.edges(end - 1)
    widths = first_right - left, right - last_left, (right - left) / (end - start)
    monospaced = max(widths) - min(widths) < _PITCH_ERROR * size and end - start >= _SHORTEST_CODE
    monospaced = monospaced and min(widths) > _NARROWEST_PITCH * size
    y = characters.baseline(middle)
    for number in _DIGITS.finditer(characters.text, start, end):
        _shift_digits(characters, number.span(), y, size)
    text = characters.spelled(start, end)
    if text.endswith(("\ufffe", "\x02")):
        text = text[:-1] + "-"
    segment = Segment(text, left, max(left, right), y, round(size, 1) or 1, monospaced)
    if _MAY_DEFINE.match(text) and characters.is_bold(start):
        segment.term_words = _term_words(characters, span, size)
    return segment


def _term_words(characters: Characters, span: Span, size: float) -> int:
    """A wide space parts the term from a sentence in plain type."""
    for count, space in enumerate(_SPACE.finditer(characters.text, *span), 1):
        if not characters.is_bold(space.end()):
            before, after = characters.text[space.start() - 1], characters.text[space.end()]
            wide = _width(characters, space.span()) > _NUMBER_GAP * size
            return count if wide and after.isupper() and before not in ".,:;" else 0
    return 0


def _shift_digits(characters: Characters, span: Span, y: float, size: float) -> None:
    """Write as such the raised or lowered digits at the end of a number."""
    start, end = span
    signed = start > 0 and characters.text[start - 1] in "−–-"
    for index in reversed(range(start - signed, end)):
        drop = (characters.baseline(index) - y) / size
        shifted = _LEAST_SHIFT < abs(drop) < _MOST_SHIFT
        if not shifted or characters.size_and_angle(index)[0] > _SHIFTED_SIZE * size:
            break
        digits = LOWERED if drop > 0 else _RAISED
        characters.written[index] = characters.text[index].translate(digits)


def _split_lines(characters: Characters, lines: dict[Span, Segment]) -> Iterator[Segment]:
    """Cut lines at their gaps. Look at each word only of odd lines, and of a page with gaps."""
    pitches = {span: (s.right - s.left) / (span[1] - span[0]) / s.size for span, s in lines.items()}
    least, most = (share * median(pitches.values()) for share in _EVEN_PITCHES)
    sample = list(lines)[1 : -1 : 1 + len(lines) // _SAMPLED_LINES]
    has_gaps = any(any(_gaps(characters, span, lines[span].size)) for span in sample)
    for span, line in lines.items():
        cuts = set(_edge_cuts(characters, span, line.size))
        if has_gaps or len(lines) <= _SAMPLED_LINES or not least < pitches[span] < most:
            cuts.update(_gaps(characters, span, line.size))
        if not cuts:
            yield line
            continue
        bounds = [span[0], *chain.from_iterable(sorted(cuts)), span[1]]
        for piece in zip(bounds[::2], bounds[1::2], strict=True):
            size, _ = characters.size_and_angle(_middle(characters.text, piece))
            yield _segment(characters, piece, size)


def _edge_cuts(characters: Characters, span: Span, size: float) -> Iterator[Span]:
    """Yield the space, if any, after a drop capital, and that which sets off a line's number."""
    (start, end), text = span, characters.text
    large = text[start].isupper() and characters.size_and_angle(start)[0] > INITIAL_SIZE * size
    if large and (rest := _WORD.search(text, start + 1, end)):
        yield start + 1, rest.start()
    for digit, pattern in (text[start], _FIRST_NUMBER.match), (text[end - 1], _LAST_NUMBER.search):
        number = digit.isdigit() and pattern(text, start, end)
        if number and _width(characters, number.span(1)) > _NUMBER_GAP * size:
            yield number.span(1)


def _gaps(characters: Characters, span: Span, size: float) -> Iterator[Span]:
    """Yield the spaces that are wide or step back."""
    start, left = span[0], characters.edges(span[0])[0]
    for space in _SPACE.finditer(characters.text, *span):
        following = characters.edges(space.end())[0]
        # Most words are too long to leave room for a gap, which saves measuring their ends.
        tight = (
            -1 < (following - left) / size < _WIDE_GAP + _NARROW_LETTER * (space.start() - start)
        )
        if not tight and abs(_width(characters, space.span())) > _WIDE_GAP * size:
            yield space.span()
        start, left = space.end(), following


def _width(characters: Characters, space: Span) -> float:
    return characters.edges(space[1])[0] - characters.edges(space[0] - 1)[1]


def _close_up(segments: Iterator[Segment]) -> Page:
    """PDFium also ends a line where the baseline shifts, as at a note's mark."""
    page: Page = []
    for segment in segments:
        last = page[-1] if page else None
        if last and _is_raised_mark(segment, last):
            last.right = segment.right
            continue
        if last and last.shares_row(segment):
            gap = (segment.left - last.right) / max(last.size, segment.size)
            initial = last.size > INITIAL_SIZE * segment.size and INITIAL.fullmatch(last.text)
            if -_MOST_OVERLAP < gap < _NUMBER_GAP and not initial:
                _shift(last, segment)
                _shift(segment, last)
                last.extend(segment, " " * (gap > WORD_GAP))
                continue
        page.append(segment)
    return page


def _is_raised_mark(mark: Segment, line: Segment) -> bool:
    """Books that were made from web pages raise `[19]` in full size."""
    beside = abs(mark.left - line.right) < _NUMBER_GAP * line.size
    raised = _LEAST_SHIFT < (line.y - mark.y) / line.size < _MOST_SHIFT
    return beside and raised and bool(_MARK.fullmatch(mark.text))


def _shift(number: Segment, line: Segment) -> None:
    drop = (number.y - line.y) / line.size
    small = number.size < _SHIFTED_SIZE * line.size
    if small and abs(drop) > _LEAST_SHIFT and _SHIFTED_NUMBER.fullmatch(number.text):
        number.text = number.text.translate(LOWERED if drop > 0 else _RAISED)
        number.y, number.size = line.y, line.size
