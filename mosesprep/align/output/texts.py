"""An alignment as files."""

from collections.abc import Iterable, Iterator
from html import escape

from mosesprep.align.output.alignment import Pair
from mosesprep.align.selection import Selection
from mosesprep.pair_filter.verdicts import UNPRINTABLE, dropped_line, text_cell

STANDARD_ENDINGS = ("en", "vi", "beads", "paragraph-beads", "dropped")


def standard_files(selection: Selection) -> dict[str, Iterable[str]]:
    """Return the lines of the Moses files, the bead files and the dropped pairs, by ending."""
    contents = (
        (pair.english for pair in selection.kept.values()),
        (pair.vietnamese for pair in selection.kept.values()),
        map(str, selection.alignment.beads),
        map(str, selection.alignment.paragraph_beads()),
        (dropped_line(place + 1, why, en, vi) for place, why, en, vi in selection.left_out()),
    )
    return dict(zip(STANDARD_ENDINGS, contents, strict=True))


def tsv_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    """Yield a table for spreadsheets, which need the byte-order mark to read it as UTF-8."""
    yield "\ufeffenglish\tvietnamese\tconfidence\tenglish_sentences\tvietnamese_sentences"
    for english, vietnamese, bead in pairs:
        numbers = f"{list(bead.english)}\t{list(bead.vietnamese)}"
        yield f"{text_cell(english)}\t{text_cell(vietnamese)}\t{bead.confidence:.2f}\t{numbers}"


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
            segment = escape(UNPRINTABLE.sub(" ", text), quote=False)
            yield f'  <tuv xml:lang="{language}"><seg>{segment}</seg></tuv>'
        yield "</tu>"
    yield "</body>\n</tmx>"
