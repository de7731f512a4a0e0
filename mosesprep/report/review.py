"""The page on which a user checks and corrects an alignment. Its script draws the rows."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from mosesprep.align.output.alignment import Alignment
from mosesprep.align.output.corrections import ENDING, VERSION, Correction, locate
from mosesprep.align.selection import Selection
from mosesprep.books.book import Book
from mosesprep.report.page import render_page
from mosesprep.text.files.atomic import PathLike

DOUBTFUL_BELOW = 0.9
_DECIDED = {True: "accepted", False: "rejected", None: "withdrawn"}
_PLOT_SIZE = 300
_NOT_IN_SCRIPT = re.compile("[<\x7f-\x9f]")
"""`<` could end the script that holds the data, and HTML has no place for control characters."""


def review_page(
    selection: Selection, stem: PathLike, corrections: Sequence[Correction] = ()
) -> str:
    """Return one HTML page for the files of `stem`. What it saves includes these `corrections`."""
    alignment = selection.alignment
    books = alignment.english, alignment.vietnamese
    lines = {place: line for line, place in enumerate(selection.kept, 1)}
    kinds = [_kind(selection, place) for place in range(len(alignment.beads))]
    reasons = {place: str(verdict.reason) for place, verdict in selection.dropped.items()}
    data = {
        "books": list(map(_book_data, books)),
        "rows": [
            [*bead, kinds[place], lines.get(place, 0), reasons.get(place, "")]
            for place, bead in enumerate(alignment.beads)
        ],
        "threshold": selection.threshold,
        "corrections": [
            [each.line, each.time, each.undoes, _DECIDED[each.accepted], sides]
            for each, sides in zip(corrections, locate(corrections, *books), strict=True)
        ],
        "version": VERSION,
        "file": f"{Path(stem).name}.{ENDING}",
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    text = _NOT_IN_SCRIPT.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return render_page(
        "review.html",
        books=books,
        stem=stem,
        ending=ENDING,
        data=text,
        digest=sha256(text.encode(errors="replace")).hexdigest(),
        threshold=selection.threshold,
        doubtful_below=DOUBTFUL_BELOW,
        kept=len(lines),
        kinds=Counter(kinds),
        reasons=Counter(reasons.values()).most_common(),
        unmatched=[len(alignment.unmatched(side)) for side in (0, 1)],
        gaps=[(int(gap.book is books[1]), gap) for gap in alignment.gaps()],
        size=_PLOT_SIZE,
        **_plot(alignment, kinds),
    )


def _kind(selection: Selection, place: int) -> str:
    bead = selection.alignment.beads[place]
    if bead in selection.alignment.fixed:
        return "open"  # The script lays the corrections over the rows, and they can be withdrawn.
    if place in selection.kept:
        return "sure" if bead.confidence >= DOUBTFUL_BELOW else "doubtful"
    return "dropped" if place in selection.dropped else "below" if bead.matched else "unmatched"


def _book_data(book: Book) -> dict[str, Any]:
    """The files' names are shown only where a book has several."""
    names = book.document_names if len(book.document_names) > 1 else []
    return {
        "sentences": book.sentences,
        "starts": book.document_starts[: len(names)],
        "files": [name.removeprefix(f"{book.name}/") for name in names],
    }


def _plot(alignment: Alignment, kinds: list[str]) -> dict[str, Any]:
    """Mark where the pairs are in both books, so that gaps and moves show; and the doubtful."""
    width, height = (
        _PLOT_SIZE / len(b.sentences) for b in (alignment.english, alignment.vietnamese)
    )
    strokes, dots = {}, {}
    for (english, vietnamese, _), kind in zip(alignment.beads, kinds, strict=True):
        if english and vietnamese:
            x, y = round(english[0] * width), round(_PLOT_SIZE - vietnamese[0] * height)
            strokes[x, y] = f"M{x},{y}l{len(english) * width:.1f},{-len(vietnamese) * height:.1f}"
            if kind in ("doubtful", "below"):
                dots[x, y] = english[0]
    return {"path": "".join(strokes.values()), "dots": dots}
