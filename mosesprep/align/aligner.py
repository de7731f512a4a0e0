"""Aligns two books by one of three methods."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from mosesprep.align.output.alignment import Alignment
from mosesprep.align.output.beads import Bead, unmatched_beads, with_fixed
from mosesprep.align.output.corrections import Correction, fixed_beads
from mosesprep.books.book import Book
from mosesprep.errors import MosesprepError
from mosesprep.text.language import LANGUAGES, check_sides

if TYPE_CHECKING:
    from mosesprep.align.scores.table import TranslationTable

Method = Literal["adaptive", "published", "gale-church"]

_LIKELY = 0.5
_LONGEST_WHOLE = 4
"""With more sentences than this on both sides, a unit is a passage, and may have omissions."""


def align_books(
    english: Book,
    vietnamese: Book,
    *,
    method: Method = "adaptive",
    dictionary: Sequence[tuple[str, str]] = (),
    translation: Sequence[str] | None = None,
    corrections: Sequence[Correction] = (),
    workers: int = 1,
    scheduler: str | None = None,
) -> Alignment:
    """Align two books, as `read_book` gives them.

    `dictionary` holds English terms and their Vietnamese. `translation` is for the `published`
    method: rough English for each Vietnamese sentence. `corrections` are the user's, as
    `read_corrections` gives them. The default method shares the documents of two folders among
    `workers` processes, or those of a Dask `scheduler`.
    """
    for book in english, vietnamese:
        if not book.sentences:
            raise MosesprepError(f"{book.name} is empty: it has no text")
    check_sides(
        [english.name, vietnamese.name], LANGUAGES, [english.sentences, vietnamese.sentences]
    )
    if translation is not None and method != "published":
        raise MosesprepError(f"only the published method uses a translation, not {method}")
    if translation is not None and len(translation) != len(vietnamese.sentences):
        raise MosesprepError(
            f"the translation has {len(translation)} sentences, but {vietnamese.name} has "
            f"{len(vietnamese.sentences)}; translate each line that `mosesprep split` prints"
        )
    if dictionary and (method == "gale-church" or translation is not None):
        raise MosesprepError("a dictionary has no effect with Gale-Church or with a translation")

    # These load numba, which the checks above need not wait for.
    from mosesprep.align.scores.table import shipped_table
    from mosesprep.align.search.baselines import align_by_length, align_by_translation

    fixed = fixed_beads(corrections, english, vietnamese)
    if method == "gale-church":
        beads = align_by_length(english, vietnamese).beads()
    else:
        table = shipped_table().with_terms(dictionary)
        if method == "published":
            beads = align_by_translation(english, vietnamese, translation, table).beads()
        else:
            beads = _adaptive_beads((english, vietnamese), table, fixed, workers, scheduler)
    beads = within_units(beads, english, vietnamese, fixed)
    return Alignment(
        english, vietnamese, with_fixed(beads, fixed), frozenset(fixed), method == "adaptive"
    )


def _adaptive_beads(
    books: tuple[Book, Book],
    table: "TranslationTable",
    fixed: Sequence[Bead],
    workers: int,
    scheduler: str | None,
) -> list[Bead]:
    import numpy as np

    from mosesprep.align.search.adaptive import align_adaptively
    from mosesprep.align.search.encoded_book import encode_books
    from mosesprep.align.search.folders import align_folders
    from mosesprep.align.search.moves import align_moved

    english, vietnamese = encoded = encode_books(*books, fixed)
    starts = np.array(books[0].document_starts), np.array(books[1].document_starts)
    if min(map(len, starts)) > 2:
        return align_folders(encoded, starts, table, workers, scheduler)
    path, order = align_moved(
        encoded,
        table,
        align_adaptively(english, vietnamese, table),
        lambda order, _: align_adaptively(english, vietnamese.select(order), table),
    )
    return path.beads(order.tolist())


def within_units(
    beads: list[Bead], english: Book, vietnamese: Book, fixed: Sequence[Bead]
) -> list[Bead]:
    """Keep pairs inside the units of a file that has paired its text: rows, entries or segments.

    The search may cut a unit into sentences. Where a bead crosses a unit's edge, or a part of a
    short unit is left unpaired, the file's own pair stands.
    """
    if not english.units:
        return beads
    en_units, vi_units = (
        {number: unit for unit, numbers in enumerate(book.units) for number in numbers}
        for book in (english, vietnamese)
    )
    inside: list[list[Bead]] = [[] for _ in english.units]
    replacements: list[Bead] = []
    for bead in beads:
        unit, *others = {*map(en_units.get, bead.english), *map(vi_units.get, bead.vietnamese)}
        if others:
            replacements += unmatched_beads(*bead.sides, 0.0)
        elif unit is not None and bead.matched and bead.confidence >= _LIKELY:
            inside[unit].append(bead)
    decided = [{number for bead in fixed for number in bead.sides[side]} for side in (0, 1)]
    wholes = []
    for en, vi, pairs in zip(english.units, vietnamese.units, inside, strict=True):
        unpaired = any(
            set(numbers).difference(*(pair.sides[side] for pair in pairs)) - decided[side]
            for side, numbers in enumerate((en, vi))
        )
        shorter = min(len(en), len(vi))
        if shorter == 1 or not pairs or (unpaired and shorter <= _LONGEST_WHOLE):
            wholes.append(Bead(tuple(en), tuple(vi)))
    return with_fixed(with_fixed(beads, replacements), wholes)
