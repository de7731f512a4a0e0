"""Aligns two books by one of three methods."""

from collections.abc import Sequence
from typing import Literal

from mosesprep.align.alignment import Alignment
from mosesprep.books.book import Book
from mosesprep.books.language import check_languages
from mosesprep.errors import MosesprepError

Method = Literal["adaptive", "published", "gale-church"]


def align_books(
    english: Book,
    vietnamese: Book,
    *,
    method: Method = "adaptive",
    dictionary: Sequence[tuple[str, str]] = (),
    translation: Sequence[str] | None = None,
    workers: int = 1,
    scheduler: str | None = None,
) -> Alignment:
    """Align two books, as `read_book` gives them.

    `dictionary` holds English terms and their Vietnamese. `translation` is for the `published`
    method: rough English for each Vietnamese sentence. The default method shares the documents of
    two folders among `workers` processes, or those of a Dask `scheduler`.
    """
    for book in english, vietnamese:
        if not book.sentences:
            raise MosesprepError(f"{book.name} is empty: it has no text")
    check_languages(english, vietnamese)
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
    from mosesprep.align import adaptive, folders, gale_church, published
    from mosesprep.align.encoded_book import encode_books
    from mosesprep.align.table import shipped_table

    if method == "gale-church":
        return Alignment(
            english, vietnamese, gale_church.align_by_length(english, vietnamese).beads()
        )
    table = shipped_table().with_terms(dictionary)
    if method == "published":
        path = published.align_by_translation(english, vietnamese, translation, table)
        return Alignment(english, vietnamese, path.beads())

    if min(len(english.document_starts), len(vietnamese.document_starts)) > 2:
        beads = folders.align_folders(english, vietnamese, table, workers, scheduler)
    else:
        books = encode_books(english, vietnamese, table.compounds())
        beads = adaptive.align_adaptively(*books, table).beads()
    return Alignment(english, vietnamese, beads)
