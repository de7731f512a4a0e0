"""Names are copied, though their words mean something: `Bill Young`, `Nguyễn Văn Nam`.

The training pairs tell which capitalised words translators copy, and which they translate.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise, permutations
from typing import TYPE_CHECKING

from mosesprep.segment import word_lists
from mosesprep.values.filling import Word, replace_translation
from mosesprep.values.recasing import Recaser
from mosesprep.vietnamese.syllables import is_syllable, unaccented

if TYPE_CHECKING:
    from mosesprep.segment import Segmenter

_TITLES = frozenset(["Mr", "Mrs", "Ms", "Miss", "Dr", "Sir"])
_SPEAKING = frozenset(["said", "says", "told", "tells"])
_DETERMINERS = frozenset(["the", "a", "an", "this", "its", "their", "his", "of", "for", "and"])
_INFLECTIONS = ("s", "ing", "ed", "al", "ion", "ment", "ure", "ly")
_FAMILY_NAMES = frozenset(word_lists.FAMILY_NAMES.split())
_HONORIFICS = {"ông": "Mr.", "anh": "Mr.", "bà": "Ms.", "chị": "Ms.", "cô": "Ms."}
_BEFORE_NAME = frozenset([*_HONORIFICS, "tỉnh", "huyện", "xã", "quận", "phường", "làng", "đường"])
# The shares of its occurrences in which a word was copied.
_MOSTLY, _OFTEN = 0.75, 0.4
_DOUBT = 0.4  # Of an occurrence, so that one copy is not "mostly".


def count_copies(pairs: Iterable[tuple[list[str], list[str]]]) -> dict[str, tuple[int, int]]:
    """For capitalised source words and pairs of them: how often they were copied, and seen."""
    seen: Counter[str] = Counter()
    copied: Counter[str] = Counter()
    for source, target in pairs:
        if runs := list(_runs(place for place in _capitalised(source) if place)):
            written = {_bare(token) for token in target if not token.islower()}
        for names in (source[run.start : run.stop] for run in runs):
            # `Thái Bình Dương` says nothing about `Bình Dương`.
            pairs_of_names = pairwise(names if "".join(names).isascii() else names[:2])
            for key in (*zip(names), *pairs_of_names):
                seen[" ".join(key)] += 1
                copied[" ".join(key)] += written.issuperset(map(_bare, key))
    return {key: (copied[key], count) for key, count in seen.items()}


def keep_names(
    words: list[Word], source: Sequence[str], plain: Sequence[str], language: str, known: Recaser
) -> None:
    """Rewrite `words`, the translation of cased pieces `source`, once `plain`, to hold names."""
    find = _english_names if language == "en" else _vietnamese_names
    if not known.copies or not (names := list(find(plain, known))):
        return
    pieces = _pieces_of(plain, source)
    for places in names:
        if not all(place in pieces for place in places):
            continue
        own = [pieces[place] for place in places]
        written = " ".join(["", *(_bare(word.text) for word in words), ""])
        is_there = f" {' '.join(_bare(source[index]) for index in own)} " in written
        # `Châu Á` as `Asia` was not taken syllable by syllable.
        is_known = language == "vi" and own[1:] and any({*own} <= {*word.sources} for word in words)
        if not (is_there or is_known):
            replace_translation(words, own, [Word(source[i], [i], i) for i in own])
        before = places.start - 1
        title = _HONORIFICS.get(plain[before].lower()) if before in pieces else None
        if title and any(word.sources == [pieces[before]] for word in words):
            replace_translation(words, [pieces[before]], [Word(title, [], pieces[before])])


def _pieces_of(plain: Sequence[str], source: Sequence[str]) -> dict[int, int]:
    """Where each word went, by its spelling."""
    places = defaultdict(list)
    for place in reversed(range(len(source))):
        places[source[place]].append(place)
    return {place: places[text].pop() for place, text in enumerate(plain) if places[text]}


def _bare(token: str) -> str:
    return token.lower() if token.isascii() else unaccented(token.lower())


def _share(known: Recaser, *names: str) -> float | None:
    copied, seen = known.copies.get(" ".join(names), (0, 0))
    return copied / (seen + _DOUBT) if seen else None


def _capitalised(tokens: Sequence[str]) -> list[int]:
    return [i for i, x in enumerate(tokens) if x.istitle() and x.isalpha() and len(x) > 1]


def _runs(places: Iterable[int]) -> Iterator[range]:
    for _, group in groupby(enumerate(places), lambda entry: entry[1] - entry[0]):
        run = [place for _, place in group]
        yield range(run[0], run[-1] + 1)


def _english_names(tokens: Sequence[str], known: Recaser) -> Iterator[range]:
    """Yield the names that hold an everyday word. The decoder knows best about the others."""
    capitalised = _capitalised(tokens)
    everyday = {place for place in capitalised if tokens[place].lower() in known.common_words}
    incidental = known.incidental_capitals(tokens) if everyday else set()

    def is_sure(place: int) -> bool:
        share = _share(known, tokens[place])
        return (share or 0) >= _MOSTLY if place in everyday else share is None or share > 1 / 2

    def is_name(place: int, run: range) -> bool:
        word, share = tokens[place], _share(known, tokens[place])
        before = [token.rstrip(".") for token in tokens[max(0, place - 2) : place] if token != "."]
        if before and before[-1] in _TITLES:
            return word not in _TITLES
        if place not in everyday or word == "The":
            return is_sure(place) and word != "The"
        beside = [at for at in (place - 1, place + 1) if at in run]
        # Rules may have reordered the training text.
        pairs = [_share(known, *x) for at in beside for x in permutations([word, tokens[at]])]
        if seen := [pair for pair in pairs if pair is not None]:
            return max(seen) > 1 / 2
        if beside:
            if share is None:
                return place - 1 in run and all(map(is_sure, beside))
            return share >= _OFTEN and all(map(is_sure, beside))
        if word in incidental:
            return is_sure(place) and not _SPEAKING.isdisjoint(tokens[place + 1 : place + 2])
        if not before or not before[-1].isalpha() or before[-1] in _DETERMINERS:
            return False
        return not word.endswith(_INFLECTIONS) if share is None else share >= _MOSTLY

    for run in _runs(capitalised) if everyday else ():
        names = _runs(place for place in run if is_name(place, run))
        yield from (name for name in names if not everyday.isdisjoint(name))


def _vietnamese_names(tokens: Sequence[str], known: Recaser) -> Iterator[range]:
    """Yield the segmenter's names, but for those that have an English form, as `Nam Phi` does."""

    def is_translated(pair: Sequence[str]) -> bool:
        share = _share(known, *pair)
        return share is not None and share < 1 / 2

    def is_new(pair: Sequence[str]) -> bool:
        return all(is_syllable(token.lower()) for token in pair) and not is_translated(pair)

    runs = list(_runs(_capitalised(tokens)))
    for last in (run[-1] for run in runs if run[-1] and (len(run) == 1 or run == range(2))):
        if tokens[last - 1].lower() in _HONORIFICS and is_new(tokens[last - 1 : last + 1]):
            yield range(last, last + 1)
    if not any(is_new(tokens[at : at + 2]) for run in runs for at in run[:-1]):
        return  # The segmenter is slow to load.
    start = 0
    text = " ".join(token if token.isalpha() else "," for token in tokens)
    for word in (word.split("_") for word in _segmenter().segment(text, tokenized=True).split()):
        places, start = range(start, start + len(word)), start + len(word)
        if len(word) > 1 and all(map(str.istitle, word)) and is_new(word[:2]):
            is_person = word[0].lower() in _FAMILY_NAMES and len(word) > 2
            is_announced = places.start and tokens[places.start - 1].lower() in _BEFORE_NAME
            is_whole = all(map(is_new, pairwise(word)))  # Unlike `Bắc Nhật Bản`.
            if is_person or (is_whole and (is_announced or _is_listed(word))):
                yield places


def _is_listed(name: Sequence[str]) -> bool:
    """Tell whether it is a name even in lower case, as `Đồng Nai` is and `Hội Đồng` is not."""
    tagged = _segmenter().segment(" ".join(name).lower(), tokenized=True, pos=True)
    return tagged.endswith("/PROPN") and " " not in tagged


@cache
def _segmenter() -> "Segmenter":
    from mosesprep.segment import Segmenter

    return Segmenter()
