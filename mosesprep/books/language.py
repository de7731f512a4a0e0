"""Catches two books that were given in the wrong order, or in one language."""

from mosesprep.books.book import Book
from mosesprep.errors import MosesprepError
from mosesprep.text.language import evident_language


def check_languages(english: Book, vietnamese: Book) -> None:
    """Raise unless the first book could be English and the second Vietnamese."""
    first, second = evident_language(english.sentences), evident_language(vietnamese.sentences)
    if first == "vi" and second != "vi":
        raise MosesprepError(
            f"{english.name} is in Vietnamese and {vietnamese.name} is not: "
            "the two are swapped; give the English one first"
        )
    if first == "vi":
        raise MosesprepError(f"{english.name} is in Vietnamese; the first book must be English")
    if second == "en":
        raise MosesprepError(f"{vietnamese.name} is in English; the second book must be Vietnamese")
