"""Names are copied, though their words mean something: `Bill Young`, `Nguyễn Văn Nam`.

The training pairs tell which capitalised words translators copy, and which they translate.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, count, filterfalse, pairwise, permutations
from typing import TYPE_CHECKING

from mosesprep.segment import traits
from mosesprep.text.tokens.abbreviations import TITLES_OF_PEOPLE
from mosesprep.text.tokens.syllables import is_syllable, unaccented
from mosesprep.values.filling import Word, replace_translation
from mosesprep.values.recasing import Recaser

if TYPE_CHECKING:
    from mosesprep.segment.segmenter import Segmenter

_SURNAME = "*"
"""In a pair, any word that is copied. A given name mostly has one behind it."""
_TITLES = TITLES_OF_PEOPLE | {"Miss", "Sir"}
_SPEAKING = frozenset(["said", "says", "told", "tells"])
_DETERMINERS = frozenset(["the", "a", "an", "this", "its", "their", "his", "of", "for", "and"])
_ENDINGS = ("s", "ing", "ed", "al", "ion", "ment", "ure", "ly")
_FAMILY_NAMES = frozenset(traits.FAMILY_NAMES.split())
_HONORIFICS = {"ông": "Mr.", "anh": "Mr.", "bà": "Ms.", "chị": "Ms.", "cô": "Ms."}
_BEFORE_NAME = frozenset([*_HONORIFICS, "tỉnh", "huyện", "xã", "quận", "phường", "làng", "đường"])
# The shares of its occurrences in which a word was copied.
_NEARLY_ALWAYS, _MOSTLY, _OFTEN = 0.85, 0.75, 0.4
_DOUBT = 0.4  # Of an occurrence, so that one copy is not "mostly".


def count_copies(pairs: Iterable[tuple[list[str], list[str]]]) -> dict[str, tuple[int, int]]:
    """For capitalised source words and pairs of them: how often they were copied, and seen."""
    seen: list[str] = []
    copied: list[bool] = []
    for source, target in pairs:
        if runs := _runs([place for place in _capitalised(source) if place]):
            written = set(map(_bare, filterfalse(str.islower, target)))
        for run in runs:
            names = source[run.start : run.stop]
            found = [_bare(name) in written for name in names]
            seen += [*names, *[f"{name} {_SURNAME}" for name in names]]
            copied += [*found, *found[1:], False]
            # `Thái Bình Dương` says nothing about `Bình Dương`.
            for at in range(len(names) - 1)[: None if "".join(names).isascii() else 1]:
                seen.append(f"{names[at]} {names[at + 1]}")
                copied.append(found[at] and found[at + 1])
    copies = Counter(compress(seen, copied))
    return {key: (copies.get(key, 0), times) for key, times in Counter(seen).items()}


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


@lru_cache(1 << 14)
def _bare(token: str) -> str:
    return token.lower() if token.isascii() else unaccented(token.lower())


def _share(known: Recaser, *names: str) -> float | None:
    copied, seen = known.copies.get(" ".join(names), (0, 0))
    return copied / (seen + _DOUBT) if seen else None


def _capitalised(tokens: Sequence[str]) -> list[int]:
    places = compress(count(), map(str.istitle, tokens))
    return [place for place in places if tokens[place].isalpha() and tokens[place][1:]]


def _runs(places: Iterable[int]) -> list[range]:
    runs: list[range] = []
    for place in places:
        start = runs.pop().start if runs and runs[-1].stop == place else place
        runs.append(range(start, place + 1))
    return runs


def _english_names(tokens: Sequence[str], known: Recaser) -> Iterator[range]:
    """Yield the names that hold an everyday word. The decoder knows best about the others."""
    capitalised = _capitalised(tokens)
    everyday = {place for place in capitalised if tokens[place].lower() in known.common_words}
    runs = _runs(capitalised)
    surnames = {place for place in capitalised if _follows_title(tokens, place)}
    ends = (run[-1] for run in runs if len(run) > 1)
    surnames.update(end for end in ends if _is_full_name(known, *tokens[end - 1 : end + 1]))
    everyday |= surnames
    incidental = known.incidental_capitals(tokens) if everyday else set()

    def is_sure(place: int) -> bool:
        share = _share(known, tokens[place])
        return (share or 0) >= _MOSTLY if place in everyday else share is None or share > 1 / 2

    def is_name(place: int, run: range) -> bool:
        word, share = tokens[place], _share(known, tokens[place])
        if place in surnames:
            return True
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
        if not place or not tokens[place - 1].isalpha() or tokens[place - 1] in _DETERMINERS:
            return False
        return is_sure(place) or ((share is None or share > 1 / 2) and not word.endswith(_ENDINGS))

    for run in runs if everyday else ():
        names = _runs(place for place in run if is_name(place, run))
        yield from (name for name in names if not everyday.isdisjoint(name))


def _is_full_name(known: Recaser, given: str, last: str) -> bool:
    """Tell whether a pair is like `John Black`, and not like `New Year` or `Boston Police`."""
    return (
        (_share(known, given) or 0) >= _NEARLY_ALWAYS
        and (_share(known, given, _SURNAME) or 0) >= _OFTEN
        and _share(known, given, last) is None
    )


def _follows_title(tokens: Sequence[str], place: int) -> bool:
    before = "".join(tokens[max(0, place - 1 - (tokens[place - 1] == ".")) : place])
    return before.rstrip(".") in _TITLES


def _vietnamese_names(tokens: Sequence[str], known: Recaser) -> Iterator[range]:
    """Yield the segmenter's names, but for those that have an English form, as `Nam Phi` does."""

    def is_translated(pair: Sequence[str]) -> bool:
        share = _share(known, *pair)
        return share is not None and share < 1 / 2

    def is_new(pair: Sequence[str]) -> bool:
        return all(is_syllable(token.lower()) for token in pair) and not is_translated(pair)

    runs = _runs(_capitalised(tokens))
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
    from mosesprep.segment.segmenter import Segmenter

    return Segmenter()
