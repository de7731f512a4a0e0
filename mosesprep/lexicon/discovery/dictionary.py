"""Dictionaries, for what they say about two syllables: synonyms, antonyms, or alike in sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product

from mosesprep.errors import MosesprepError
from mosesprep.lexicon.similarity import MEASURES
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.syllables import is_syllable, one_spelling, place_tone_marks

SYNONYM, ANTONYM, DEFINITION, _SYNSET = "synonym", "antonym", "definition", "synset"
LEAST_SIMILARITY = 0.5

_RELATIONS = {
    **dict.fromkeys(("synonym", "synonyms", "syn", "đồng nghĩa"), SYNONYM),
    **dict.fromkeys(("antonym", "antonyms", "ant", "trái nghĩa"), ANTONYM),
    **dict.fromkeys(("definition", "def"), DEFINITION),
}
_ASIDE = re.compile(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")
_SENSE_END = re.compile(r"[;,.]|\(\d+\)")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_SENSE, _MOST_SENSES = 40, 100
# A word such as "to" says nothing: it is in this share of the senses, and in this many at least.
_EMPTY_SHARE, _EMPTY_COUNT = 0.01, 30


@lru_cache(maxsize=1 << 15)
def _fold(word: str) -> str:
    return one_spelling(place_tone_marks(word.strip()))


def _entries(line: str) -> Iterator[tuple[str, str, str]]:
    """Yield a line's headwords, each with a relation and its text."""
    fields = [text for field in line.split("\t") if (text := field.strip(' "'))]
    if len(fields) > 2 and fields[1] in _RELATIONS:
        yield fields[0], _RELATIONS[fields[1]], ";".join(fields[2:])
    elif len(fields) > 2 and fields[1].endswith("lemma"):
        yield fields[2], _SYNSET, fields[0]
    elif len(fields) > 1:
        yield fields[0], DEFINITION, ";".join(fields[1:])
    elif "::" in line:
        english, _, translations = line.partition("::")
        for word in _ASIDE.sub("", translations).split(","):
            yield word, _SYNSET, english
    elif ":" in line:
        word, _, definition = line.partition(":")
        yield word, DEFINITION, definition


class Dictionary:
    """Entries of one syllable, from any number of files. `measure` is one of `MEASURES`."""

    def __init__(
        self, paths: Iterable[PathLike], measure: str = "dice", encoding: str | None = None
    ) -> None:
        if measure not in MEASURES:
            raise MosesprepError(f"unknown measure {measure!r}; choose from {', '.join(MEASURES)}")
        self.measure = measure
        self._related: dict[frozenset[str], str] = {}
        self._synsets: dict[str, set[str]] = defaultdict(set)
        self._definitions: dict[str, list[list[str]]] = defaultdict(list)
        for path in paths:
            self._read(path, encoding)

    def _read(self, path: PathLike, encoding: str | None) -> None:
        lines = read_lines(path, encoding, cr_ends=True)
        found = False
        for line in (normalize(line).strip().lower() for line in lines):
            for word, relation, text in () if line.startswith("#") else _entries(line):
                if " " not in word.strip() and is_syllable(word.strip()):
                    self._add(_fold(word), relation, text)
                    found = True
        if not found:
            raise MosesprepError(
                f"{path} defines no Vietnamese word of one syllable; write lines as "
                "'word : definition', or as 'word<TAB>synonym<TAB>other' or with 'antonym'"
            )

    def _add(self, word: str, relation: str, text: str) -> None:
        if relation == _SYNSET:
            self._synsets[word].add(text)
        elif relation == DEFINITION:
            senses = (_WORD.findall(each) for each in _SENSE_END.split(_ASIDE.sub(";", text)))
            self._definitions[word] += [sense[:_LONGEST_SENSE] for sense in senses if sense]
        else:
            for other in _SENSE_END.split(text):
                self._related[frozenset((word, _fold(other)))] = relation

    @cached_property
    def _senses(self) -> dict[str, list[list[str]]]:
        senses = [sense for each in self._definitions.values() for sense in each]
        counts = Counter(word for sense in senses for word in set(sense))
        most = max(_EMPTY_COUNT, _EMPTY_SHARE * len(senses))
        return {
            headword: [
                kept
                for sense in each[:_MOST_SENSES]
                if (kept := [word for word in sense if counts[word] <= most])
            ]
            for headword, each in self._definitions.items()
        }

    @cached_property
    def _vocabularies(self) -> dict[str, set[str]]:
        return defaultdict(set, {word: set().union(*each) for word, each in self._senses.items()})

    def relation(self, first: str, second: str) -> str | None:
        """Say how two different lower-case syllables are related, if they are."""
        first, second = _fold(first), _fold(second)
        if first == second:
            return None
        if stated := self._related.get(frozenset((first, second))):
            return f"{stated}s"
        if self._synsets[first] & self._synsets[second]:
            return f"{SYNONYM}s"
        if self._vocabularies[first].isdisjoint(self._vocabularies[second]):
            return None
        senses = product(self._senses[first], self._senses[second])
        best = max(MEASURES[self.measure](one, other) for one, other in senses)
        return f"definitions {self.measure} {best:.2f}" if best > LEAST_SIMILARITY else None
