"""The lines of a PDF, with their places on the page."""

import ctypes
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, islice, pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from mosesprep.books.files import MAX_TEXT_BYTES, too_large
from mosesprep.books.lines import Line, runs_on
from mosesprep.errors import MosesprepError
from mosesprep.text.normalize import normalize

MAX_PAGES = 20_000
# PDFium writes U+FFFE or U+0002 for a hyphen at the end of a line, and no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_INITIAL = re.compile(r"\W{0,2}[^\W\d_]")
_WORD = re.compile(r"\w+")
_ONE_LETTER_WORDS = "AIOỞÝ"
_MOST_INITIALS = 20  # Of a page, so that one full of single letters takes no longer.
_END_HYPHEN = re.compile(r"[\ufffe\x02]$")


class _Printed(NamedTuple):
    """A line in points; its baseline `foot` rises up the page."""

    text: str
    page: int
    left: float
    right: float
    foot: float
    height: float


def pdf_lines(content: bytes, name: str, mend: Callable[[str], str]) -> list[Line]:
    """Read the text layer in the order in which it was set; `mend` may convert its encoding."""
    printed: list[_Printed] = []
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MAX_PAGES:
                raise MosesprepError(f"{name} has more than the limit of {MAX_PAGES:,} pages")
            pages, characters = len(document), 0
            for number, page in enumerate(document):
                text_page = page.get_textpage()
                characters += text_page.count_chars()
                if characters > MAX_TEXT_BYTES:
                    raise too_large(name)
                printed += _page_lines(text_page, number)
                page.close()
    except pypdfium2.PdfiumError as error:
        raise MosesprepError(f"{name} is damaged or needs a password ({error})") from None
    # A scanner's stamp or page numbers may be the only text.
    if sum(len(text) for text in {line.text for line in printed} if not text.isdigit()) < 5 * pages:
        raise MosesprepError(f"{name} has no text, probably because it is a scan; run OCR on it")
    texts = normalize(mend("\n".join(line.text for line in printed))).split("\n")
    mended = (line._replace(text=text.strip()) for line, text in zip(printed, texts, strict=True))
    return _measure(_join_drop_capitals([line for line in mended if line.text]))


def _page_lines(page: pypdfium2.PdfTextPage, number: int) -> Iterator[_Printed]:
    text = page.get_text_range()
    for found in _LINE.finditer(text):
        content = found[0].rstrip()
        first, last = (
            _character(page, len(text[:offset].encode("utf-16-le")) // 2)
            for offset in (found.start(), found.start() + len(content) - 1)
        )
        # A line may open with a note's raised number.
        body = last if first.height < 0.8 * last.height else first
        yield _Printed(
            _END_HYPHEN.sub("-", content), number, first.left, last.right, body.foot, body.height
        )


def _character(page: pypdfium2.PdfTextPage, offset: int) -> _Printed:
    index = max(raw.FPDFText_GetCharIndexFromTextIndex(page, offset), 0)
    left, bottom, right, top = page.get_charbox(index, loose=True)
    x, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page, index, x, baseline)
    return _Printed("", 0, left, right, baseline.value, top - bottom)


def _join_drop_capitals(printed: list[_Printed]) -> list[_Printed]:
    """Put each large initial before the top line beside it, wherever it was set on the page."""
    words: set[str] = set()
    joined: list[_Printed] = []
    for _, page in groupby(printed, lambda line: line.page):
        lines = dict(enumerate(page))
        initials = {n: line for n, line in lines.items() if _INITIAL.fullmatch(line.text)}
        for place, initial in islice(initials.items(), _MOST_INITIALS):
            beside = [n for n, line in lines.items() if _stands_beside(initial, line)]
            if not beside or place not in lines:
                continue
            words = words or set(_WORD.findall(" ".join(line.text for line in printed).lower()))
            top = max(beside, key=lambda n: lines[n].foot)
            rest = lines[top].text
            whole = _WORD.findall((initial.text + rest).lower())[0]
            space = " " * (initial.text[-1] in _ONE_LETTER_WORDS and whole not in words)
            lines[top] = lines[top]._replace(text=initial.text + space + rest)
            lines |= {n: lines[n]._replace(left=initial.left) for n in beside}
            del lines[place]
        joined += lines.values()
    return joined


def _stands_beside(initial: _Printed, line: _Printed) -> bool:
    return (
        initial.height > 1.8 * line.height
        and abs(line.left - initial.right) < line.height
        and -line.height < line.foot - initial.foot < 0.75 * initial.height
    )


def _measure(printed: list[_Printed]) -> list[Line]:
    if not printed:
        return []
    character = max(0.1, median((line.right - line.left) / len(line.text) for line in printed))
    height = max(0.1, median(line.height for line in printed))
    # Lines inside sentences show the leading and the margins; in dialogue, most lines would not.
    inside = [
        (above, line)
        for above, line in pairwise(printed)
        if above.page == line.page and above.foot > line.foot and runs_on(above.text, line.text)
    ]
    drops = [above.foot - line.foot for above, line in inside]
    leading = sorted(drops)[len(drops) // 3] if drops else 1.3 * height
    margins = [_margins([line for _, line in inside if line.page % 2 == side]) for side in (0, 1)]
    leftmost = min(line.left for line in printed)
    lines = []
    for above, line in pairwise([printed[0], *printed]):
        tallest = max(above.height, line.height)
        scale = tallest / height if tallest > 1.25 * height else 1
        spaced = above.foot - line.foot > (1.1 * leading + 0.3) * scale
        resized = abs(above.height - line.height) > 0.25 * tallest and not line.text[0].islower()
        margin = max((x for x in margins[line.page % 2] if x <= line.left + 3), default=leftmost)
        left, right = (line.left - margin) / character, (line.right - margin) / character
        lines.append(Line(line.text, left, right, int(spaced or resized), line.page != above.page))
    return lines


def _margins(lines: list[_Printed]) -> list[int]:
    """Return the left edges of the columns."""
    edges = Counter(round(line.left) for line in lines)
    return [edge for edge, count in edges.items() if count >= 0.15 * len(lines)]
