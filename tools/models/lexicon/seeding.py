"""Seeds spelling errors into clean text, for training and for measuring.

It shares no code with the checker's own search for slips, and makes some that the search lacks.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from mosesprep.lexicon.spelling.learning import count_spellings
from mosesprep.text.tokens.syllables import (
    TONES,
    Syllable,
    is_syllable,
    parse_syllable,
    place_tone_marks,
    spell,
    unaccented,
)
from tools.data.corpora import read_normalized

_WORD = re.compile(r"(?<![\w@./-])[^\W\d_]+(?![\w@/-])")
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_TELEX = dict(zip("\u0300\u0301\u0309\u0303\u0323\u0306\u031b", "fsrxjww", strict=True))


class Seed(NamedTuple):
    """An error at characters `start` to `end` of a line, counted as in a finding."""

    line: int
    start: int
    end: int
    right: str
    real: bool
    cause: str


def _other(item: str, groups: str, random: Random) -> str:
    options = [
        each for group in groups.split() if item in group.split("/") for each in group.split("/")
    ]
    return random.choice([each for each in options if each != item] or [item])


def _tone(word: str, parts: Syllable, random: Random) -> str:
    if parts.tone in TONES[3:5] and random.random() < 0.5:
        return spell(parts._replace(tone=TONES[7 - TONES.index(parts.tone)]))
    return spell(parts._replace(tone=random.choice(TONES)))


def _onset(word: str, parts: Syllable, random: Random) -> str:
    return spell(parts._replace(onset=_other(parts.onset, "ch/tr s/x d/gi/r l/n", random)))


def _rule(word: str, parts: Syllable, random: Random) -> str:
    return spell(parts._replace(onset=_other(parts.onset, "c/k g/gh ng/ngh ph/f", random)))


def _final(word: str, parts: Syllable, random: Random) -> str:
    return re.sub("(ng|nh|ch|[ntc])$", lambda end: _other(end[0], "n/ng/nh t/c/ch", random), word)


def _letter_mark(word: str, parts: Syllable, random: Random) -> str:
    if parts.onset in ("d", "đ") and random.random() < 0.4:
        return _other(word[0], "d/đ", random) + word[1:]
    at, rhyme = random.randrange(len(parts.rhyme)), parts.rhyme
    letter = _other(rhyme[at], "a/ă/â e/ê o/ô/ơ u/ư", random)
    return spell(parts._replace(rhyme=rhyme[:at] + letter + rhyme[at + 1 :]))


def _mark_place(word: str, parts: Syllable, random: Random) -> str:
    marked = unicodedata.normalize("NFD", word)
    mark = random.choice(re.findall("[^a-zđ]", marked) or [""])
    rest = marked.replace(mark, "", 1)
    at = random.choice([vowel.end() for vowel in re.finditer("[aeiouy][^a-z]*", rest)])
    wrong = unicodedata.normalize("NFC", rest[:at] + mark + rest[at:])
    return wrong if re.fullmatch("[a-zà-ưạ-ỹ]+", wrong) else word


def _no_marks(word: str, parts: Syllable, random: Random) -> str:
    return unaccented(word)


def _telex(word: str, parts: Syllable, random: Random) -> str:
    marked = unicodedata.normalize("NFD", word).replace(parts.tone or "#", "")
    if random.random() < 0.6:
        marked = re.sub("(.)\u0302", r"\1\1", marked).replace("đ", "dd")
        marked = marked.translate(str.maketrans(_TELEX))
    return unicodedata.normalize("NFC", marked) + _TELEX.get(parts.tone, "")


def _typing(word: str, parts: Syllable, random: Random) -> str:
    at = random.randrange(len(word))
    head, here, tail = word[:at], word[at], word[at + 1 :]
    key = _no_marks(here, parts, random)
    row = next(row for row in _ROWS if key in row)
    beside = random.choice(row[max(row.index(key) - 1, 0) : row.index(key) + 2].replace(key, ""))
    letter = beside if random.random() < 0.7 else random.choice("".join(_ROWS))
    edits = (
        tail,
        here + here + tail,
        tail[:1] + here + tail[1:],
        letter + tail,
        here + letter + tail,
    )
    return head + random.choice(edits)


Cause = Callable[[str, Syllable, Random], str]
_REAL: dict[Cause, int] = {
    _tone: 8,
    _onset: 6,
    _typing: 3,
    _letter_mark: 2,
    _final: 1,
    _no_marks: 1,
}
_IMPOSSIBLE: dict[Cause, int] = {
    _typing: 12,
    _telex: 3,
    _tone: 1,
    _rule: 1,
    _mark_place: 1,
    _letter_mark: 2,
    _no_marks: 1,
}


def _spoil(
    line: str, number: int, real: bool, in_use: Collection[str] | None, random: Random
) -> tuple[str, Seed] | None:
    words = [
        (match, parts)
        for match in _WORD.finditer(line)
        if (
            match[0].islower()
            or (
                match.start() == 0
                and line[1:].split(" ", 2)[:2] == line[1:].lower().split(" ", 2)[:2]
            )
        )
        and (parts := parse_syllable(match[0]))
    ]
    causes = _REAL if real else _IMPOSSIBLE
    for cause in random.choices(list(causes), list(causes.values()), k=4):
        for match, parts in random.sample(words, len(words)):
            wrong = cause(match[0].lower(), parts, random)
            same = wrong.replace("y", "i") == match[0].lower().replace("y", "i")
            possible = is_syllable(wrong) and place_tone_marks(wrong) == wrong
            if not wrong or same or (possible and parse_syllable(wrong) == parts):
                continue
            if possible == real and (not real or in_use is None or wrong in in_use):
                wrong = wrong if match[0].islower() else wrong.capitalize()
                start, name = match.start(), cause.__name__.strip("_").replace("_", " ")
                seed = Seed(number, start, start + len(wrong), match[0], real, name)
                return line[:start] + wrong + line[match.end() :], seed
    return None


def seed_errors(
    lines: Sequence[str], in_use: Collection[str] | None, seed: int, every: int = 2
) -> tuple[list[str], list[Seed]]:
    """Put one error into one line in `every`: by turns a syllable of `in_use`, and no syllable.

    Without `in_use`, any syllable that spelling allows counts as real.
    """
    random, spoiled, seeds = Random(seed), list(lines), list[Seed]()
    for index in range(seed % every, len(lines), every):
        if result := _spoil(lines[index], index + 1, len(seeds) % 2 == 0, in_use, random):
            spoiled[index] = result[0]
            seeds.append(result[1])
    return spoiled, seeds


Report = tuple[int, int, Sequence[str]]
"""A line, the offset of a token, and suggestions."""


class Detection(NamedTuple):
    """Percentages. `first` is of the errors found: those whose first suggestion is right."""

    precision: float
    recall: float
    f1: float
    first: float


def syllables_in_use() -> set[str]:
    """Return what counts as a real syllable: one that the training news has twice."""
    counts = count_spellings(read_normalized("alt/train.vi"))
    return {text for text, count in counts.items() if count > 1 and is_syllable(text)}


def score_reports(reports: Iterable[Report], seeds: Sequence[Seed]) -> Detection:
    """Any report that is not of a seed is false, even one of an error that the text already had."""
    found = {(line, start): suggestions for line, start, suggestions in reports}
    hits = [seed for seed in seeds if (seed.line, seed.start) in found]
    right = sum(
        place_tone_marks("".join(found[seed.line, seed.start][:1]), "old")
        == place_tone_marks(seed.right, "old")
        for seed in hits
    )
    return Detection(
        100 * len(hits) / max(len(found), 1),
        100 * len(hits) / max(len(seeds), 1),
        200 * len(hits) / max(len(found) + len(seeds), 1),
        100 * right / max(len(hits), 1),
    )
