"""An alignment as files, and as a summary for the user."""

import logging
import re
from collections.abc import Iterable, Iterator
from html import escape

from mosesprep.align.alignment import Alignment, Pair

log = logging.getLogger(__name__)

STANDARD_ENDINGS = ("en", "vi", "beads", "paragraph-beads")
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LISTED_GAPS = 10
_RELATED_SHARE = 0.15


def standard_files(alignment: Alignment, threshold: float) -> dict[str, Iterable[str]]:
    """Return the lines of the Moses files and the bead files, by their names' endings."""
    pairs = alignment.pairs(threshold)
    contents = (
        (pair.english for pair in pairs),
        (pair.vietnamese for pair in pairs),
        map(str, alignment.beads),
        map(str, alignment.paragraph_beads()),
    )
    return dict(zip(STANDARD_ENDINGS, contents, strict=True))


def tsv_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    """Yield a table for spreadsheets, which need the byte-order mark to read it as UTF-8."""
    yield "\ufeffenglish\tvietnamese\tconfidence\tenglish_sentences\tvietnamese_sentences"
    for english, vietnamese, bead in pairs:
        numbers = f"{list(bead.english)}\t{list(bead.vietnamese)}"
        yield f"{_cell(english)}\t{_cell(vietnamese)}\t{bead.confidence:.2f}\t{numbers}"


def _cell(text: str) -> str:
    """Keep text from being taken for a formula, or for a quoted field."""
    text = _NOT_XML.sub(" ", text).strip()
    if text.startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def tmx_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    """Yield a translation memory in TMX 1.4."""
    from importlib.metadata import version  # Slow to import.

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">'
    yield (
        f'<header creationtool="mosesprep" creationtoolversion="{version("mosesprep")}" '
        'segtype="sentence" o-tmf="mosesprep" adminlang="en" srclang="en" datatype="plaintext"/>'
    )
    yield "<body>"
    for pair in pairs:
        yield f'<tu><prop type="x-confidence">{pair.bead.confidence:.2f}</prop>'
        for language, text in ("en", pair.english), ("vi", pair.vietnamese):
            segment = escape(_NOT_XML.sub(" ", text), quote=False)
            yield f'  <tuv xml:lang="{language}"><seg>{segment}</seg></tuv>'
        yield "</tu>"
    yield "</body>\n</tmx>"


def log_summary(alignment: Alignment, threshold: float) -> None:
    """Tell how many pairs were found, and what stayed unmatched."""
    matched = [bead for bead in alignment.beads if bead.matched]
    kept = sum(bead.confidence >= threshold for bead in matched)
    books = alignment.english, alignment.vietnamese
    sizes = [len(book.sentences) for book in books]
    unmatched = [len(alignment.unmatched(side)) for side in (0, 1)]
    log.info("%d pairs kept; %d more are below confidence %g", kept, len(matched) - kept, threshold)
    log.info(
        "unmatched: %d of %d English and %d of %d Vietnamese sentences",
        *(unmatched[0], sizes[0], unmatched[1], sizes[1]),
    )
    if sum(bead.confidence >= 0.5 for bead in matched) < _RELATED_SHARE * min(sizes):
        log.warning(
            "%s and %s seem unrelated: almost nothing in one translates the other",
            *(book.name for book in books),
        )
        return
    gaps = sorted(alignment.gaps(), key=lambda gap: -len(gap.sentences))
    for gap in gaps[:_LISTED_GAPS]:
        log.info("unmatched: %s", gap)
    if len(gaps) > _LISTED_GAPS:
        log.info("unmatched: %d shorter passages", len(gaps) - _LISTED_GAPS)
