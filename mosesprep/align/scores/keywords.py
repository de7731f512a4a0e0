"""Tells a retelling from an unrelated book: the two have the same keywords."""

import numpy as np

from mosesprep.align.scores.table import shipped_table
from mosesprep.align.scores.terms import Terms
from mosesprep.align.search.encoded_book import encode_books
from mosesprep.books.book import Book
from mosesprep.kernels.arrays import Doubles

_RAREST = 2e-5
_LEAST_LIFT = 5
_LEAST_SHARE = 0.1
_LEAST_COSINE = 0.2


def share_keywords(english: Book, vietnamese: Book) -> bool:
    """Judge by the cosine between the books' keyword weights, the English ones translated."""
    table = shipped_table()
    en, vi = (book.terms for book in encode_books(english, vietnamese, table.compounds()))
    en_weights, vi_weights = map(_keyness, (en, vi), table.usual_shares(en, vi))
    links = table.link_counts(en, vi)[0].pruned(_LEAST_SHARE)
    partners = np.zeros(len(en.words))
    np.maximum.at(partners, links.sources(), vi_weights[links.targets])
    norms = np.linalg.norm(en_weights) * max(np.linalg.norm(vi_weights), np.linalg.norm(partners))
    return bool(en_weights @ partners > _LEAST_COSINE * norms)


def _keyness(book: Terms, usual: Doubles) -> Doubles:
    """Weigh each word by its repeats, and by how much commoner it is here than elsewhere."""
    repeats = np.maximum(np.bincount(book.ids, minlength=len(book.words)) - 1, 0)
    lift = np.maximum(book.shares() / (usual + _RAREST) / _LEAST_LIFT, 1)
    weights: Doubles = np.sqrt(repeats) * np.log(lift) * [w[0].isalpha() for w in book.words]
    return weights
