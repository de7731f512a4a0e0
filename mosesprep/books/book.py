"""A book as the aligner sees it: sentences, grouped in paragraphs."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple


class Section(NamedTuple):
    """What one document adds to a book: each paragraph's sentences, and a subtitle's times."""

    paragraphs: list[list[str]]
    times: list[tuple[float, float]]
    name: str
    paired: bool = False
    """Whether each paragraph translates the same one of the other language, as in a table."""

    def characters(self) -> int:
        """Count the text."""
        return sum(map(len, chain.from_iterable(self.paragraphs)))


@dataclass(frozen=True)
class Book:
    """Paragraph `p` is `sentences[paragraph_starts[p] : paragraph_starts[p + 1]]`.

    `document_starts` marks off the files of a folder in the same way.
    """

    sentences: list[str]
    paragraph_starts: list[int]
    document_starts: list[int]
    name: str = "text"
    times: list[tuple[float, float]] = field(default_factory=list)
    """For subtitles, the seconds from and to which each sentence is shown in its document."""
    document_names: list[str] = field(default_factory=list)
    """Empty for a book that was not read from files."""
    units: list[range] = field(default_factory=list)
    """The sentences of each row or entry of a file of pairs. Both its books have as many."""

    @classmethod
    def from_paragraphs(cls, paragraphs: Iterable[Sequence[str]], name: str = "text") -> "Book":
        """Make a book of lists of sentences; empty lists are skipped."""
        return cls.from_documents([paragraphs], name)

    @classmethod
    def from_documents(cls, documents: Iterable[Iterable[Sequence[str]]], name: str) -> "Book":
        """Make one book of several lists of paragraphs."""
        sentences: list[str] = []
        paragraph_starts, document_starts = [0], [0]
        for paragraphs in documents:
            for paragraph in filter(None, paragraphs):
                sentences += paragraph
                paragraph_starts.append(len(sentences))
            if len(sentences) > document_starts[-1]:
                document_starts.append(len(sentences))
        return cls(sentences, paragraph_starts, document_starts, name)

    def presplit_lines(self) -> Iterator[str]:
        """Yield one sentence a line, with a blank line between paragraphs."""
        for start, end in pairwise(self.paragraph_starts):
            if start:
                yield ""
            yield from self.sentences[start:end]

    def paragraph_opening(self, number: int) -> str:
        """Return the first sentence of the paragraph that holds this one."""
        starts = self.paragraph_starts
        return self.sentences[starts[bisect_right(starts, number) - 1]]

    def text(self, numbers: Iterable[int]) -> str:
        """Join the sentences that have these numbers."""
        return " ".join([self.sentences[number] for number in numbers])
