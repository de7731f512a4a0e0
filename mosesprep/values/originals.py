"""Giving an untranslated word the form that it had before transfer rules lemmatised or split it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from mosesprep.english.compounds import compound_parts
from mosesprep.english.lemmas import PARTS_OF_SPEECH, lemma
from mosesprep.values.filling import Word


class Originals:
    """Finds, by their spelling, the words of `plain` that `source` has as lemmas or in parts.

    Positions would not do: a user's own command may have run after the rules.
    """

    def __init__(self, source: Sequence[str], plain: Sequence[str]) -> None:
        self._source = source
        gone, present = Counter(plain) - Counter(source), set(source)
        self.transferred: list[str] = []
        """`plain`, spelt as in `source`."""
        self._compounds: dict[tuple[str, ...], str] = {}
        written: dict[str, list[str]] = defaultdict(list)
        for word in plain:
            changed = (parts for parts in _changes(word) if present.issuperset(parts))
            parts = next(changed, [word]) if word in gone else [word]
            self.transferred += parts
            if len(parts) > 1:
                self._compounds[tuple(parts)] = word
            olds = word.split("-") if len(parts) > 1 else [word]
            for part, old in zip(parts, olds, strict=True):
                written[part].append(old)
        self.written = [written[text].pop(0) if written[text] else text for text in source]
        """`source`, spelt as in `plain`."""

    def of_copies(
        self, words: Sequence[Word], loanwords: Container[str]
    ) -> Iterator[tuple[range, str]]:
        """Yield the places in a translation that are to have an English word, and that word.

        `loanwords` stay as they are, since translators write them so: `các blog`.
        """
        copies = {
            place: index
            for place, word in enumerate(words)
            for index in word.sources
            if word.value is None and word.text == self._source[index].lower()
        }
        for parts, compound in self._compounds.items():
            for start in list(copies):
                places = range(start, start + len(parts))
                found = [self._source[copies[place]] for place in places if place in copies]
                if tuple(found) == parts:
                    yield places, compound
                    for place in places:
                        del copies[place]
        for place, index in copies.items():
            if self.written[index] != self._source[index] and words[place].text not in loanwords:
                yield range(place, place + 1), self.written[index]


def _changes(word: str) -> Iterator[list[str]]:
    """The tokens that rules could make of a word."""
    for form in (word, *(lemma(word, part_of_speech) for part_of_speech in PARTS_OF_SPEECH)):
        if form != word:
            yield [form]
        if len(compound_parts(word)) > 1:
            yield form.split("-")
