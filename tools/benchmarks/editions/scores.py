"""How much of a structured edition's sentences a laid-out edition gives."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mosesprep.books.book import Book
from tools.benchmarks.readers import words

Sentence = tuple[str, ...]

FIGURES = ("recall", "precision", "paragraphs", "order", "words", "whole")
# With the marks inside it, so that `debian/ rules` and `wonder-ful` are faults.
_TOKEN = re.compile(r"[^\W_]+(?:[-/.][^\W_]+)*")


class Reading(NamedTuple):
    """A book's sentences as their words, without case and punctuation."""

    sentences: list[Sentence]
    openers: set[Sentence]
    """Those that open a paragraph."""
    cut: int
    """How many start in lower case."""


def tokens(sentence: str) -> Sentence:
    return tuple(_TOKEN.findall(unicodedata.normalize("NFKC", sentence).casefold()))


def reading(book: Book) -> Reading:
    sentences = list(map(tokens, book.sentences))
    openers = {sentences[start] for start in book.paragraph_starts[:-1]}
    cut = sum(sentence[0].islower() for sentence in book.sentences)
    return Reading(list(filter(None, sentences)), openers, cut)


def shares(
    ours: Reading, reference: Reading | None, shown: Counter[str]
) -> Iterator[tuple[str, int, int]]:
    """Yield each figure's name, part and whole. `shown` is the words that pdftotext finds."""
    read = Counter(words(" ".join(map(" ".join, ours.sentences))))
    yield "words", (read & shown).total(), shown.total()
    yield "whole", len(ours.sentences) - ours.cut, len(ours.sentences)
    if reference is None:
        return
    found, wanted = Counter(ours.sentences), Counter(reference.sentences)
    # Sentences count by their words, so that it does not matter how a listing is cut up.
    matched = sum(len(sentence) * count for sentence, count in (found & wanted).items())
    yield "recall", matched, sum(map(len, reference.sentences))
    yield "precision", matched, sum(map(len, ours.sentences))
    unique = {sentence for sentence, count in wanted.items() if count == found[sentence] == 1}
    first, second = ours.openers & unique, reference.openers & unique
    yield "paragraphs", 2 * len(first & second), len(first) + len(second)
    steps, true_steps = (
        set(pairwise(filter(unique.__contains__, book.sentences))) for book in (ours, reference)
    )
    yield "order", len(steps & true_steps), len(true_steps)
