"""Reads a PDF by its layout: the lines of its text, in order, and then its footnotes."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace

import pypdfium2

from mosesprep.books.files import MAX_TEXT_BYTES, too_large
from mosesprep.books.layout.lines import APART, Line
from mosesprep.books.layout.omissions import DroppedLines
from mosesprep.books.pdf.blocks import Block, measured_lines, page_blocks, usual_leading
from mosesprep.books.pdf.margins import margin_numbers, running_heads, watermarks
from mosesprep.books.pdf.notes import take_footnotes
from mosesprep.books.pdf.order import join_drop_capitals, part_languages, reading_order
from mosesprep.books.pdf.segments import Page, Segment, body_size
from mosesprep.books.pdf.spaces import LostSpaces
from mosesprep.books.pdf.text import STAND_INS, page_segments
from mosesprep.errors import MosesprepError
from mosesprep.text.normalize import normalize

log = logging.getLogger(__name__)

MAX_PAGES = 20_000
_LEAST_PAGE_CHARACTERS = 5
_USUAL_EMPTY_SHARE = 0.15
"""Covers, plates and the blank pages before chapters."""
# As Word writes those of the Symbol and Wingdings fonts.
_SYMBOL_BULLET = re.compile("^[\uf06e\uf071\uf076\uf0a7\uf0b7\uf0d8\uf0fc]")


def pdf_lines(
    content: bytes, name: str, mend: Callable[[str], str], dropped: DroppedLines
) -> list[Line]:
    """Read the text layer; `mend` may convert its encoding."""
    pages, sideways = _read_pages(content, name)
    count, pages = len(pages), _mended(pages + sideways, mend)
    _remove(pages, _named(pages, dropped, name))
    pages, sideways = pages[:count], pages[count:]
    body = body_size(pages)
    leading = usual_leading(pages, body)
    _remove(pages, watermarks(pages, body))
    _remove(pages, running_heads(pages, body, leading))
    _remove(pages, margin_numbers(pages))
    join_drop_capitals(pages)
    pages = part_languages([reading_order(page) for page in pages])
    notes = take_footnotes(pages, body)
    blocks = list(page_blocks(pages, body, leading))
    _remove(sideways, running_heads(sideways, body, leading))
    for page in filter(None, sideways):
        first, *rest = page_blocks([reading_order(page)], body, leading)
        blocks += replace(first, space_before=APART), *rest
    blocks += [Block(note, APART, False, min(line.left for line in note)) for note in notes]
    return measured_lines(blocks, body)


def _read_pages(content: bytes, name: str) -> tuple[list[Page], list[Page]]:
    """Return the pages, and what stands sideways on them."""
    pages, sideways, characters = [], [], 0
    spaces = LostSpaces()
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MAX_PAGES:
                raise MosesprepError(f"{name} has more than the limit of {MAX_PAGES:,} pages")
            for page in document:
                text_page = page.get_textpage()
                characters += text_page.count_chars()
                if characters > MAX_TEXT_BYTES:
                    raise too_large(name)
                main, *others = page_segments(page, text_page, spaces)
                pages.append(main)
                sideways += others
                page.close()
    except pypdfium2.PdfiumError as error:
        raise MosesprepError(f"{name} is damaged or needs a password ({error})") from None
    # A scanner's stamp or page numbers may be the only text.
    texts = {segment.text for page in pages for segment in page}
    if sum(len(text) for text in texts if not text.isdigit()) < _LEAST_PAGE_CHARACTERS * len(pages):
        raise MosesprepError(f"{name} has no text, probably because it is a scan; run OCR on it")
    if (empty := pages.count([])) > max(1, _USUAL_EMPTY_SHARE * len(pages)):
        log.warning(
            "%s: %d of its %d pages have no text; if they are scans, run OCR on them",
            *(name, empty, len(pages)),
        )
    return pages, sideways


def _mended(pages: list[Page], mend: Callable[[str], str]) -> list[Page]:
    segments = [segment for page in pages for segment in page]
    text = "\n".join(segment.text for segment in segments)
    # PDFium counts a character beyond U+FFFF as two.
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    text = mend(text)
    for stand_in, digit in STAND_INS.items():
        text = text.replace(chr(stand_in), chr(digit))
    for segment, mended in zip(segments, normalize(text).split("\n"), strict=True):
        segment.text = _SYMBOL_BULLET.sub("•", mended.strip())
    return [[segment for segment in page if segment.text] for page in pages]


def _named(pages: list[Page], dropped: DroppedLines, name: str) -> set[Segment]:
    segments = [segment for page in pages for segment in page]
    unwanted = dropped.among((segment.text for segment in segments), name)
    return {segment for segment in segments if segment.text in unwanted}


def _remove(pages: list[Page], unwanted: set[Segment]) -> None:
    if unwanted:
        pages[:] = [[segment for segment in page if segment not in unwanted] for page in pages]
