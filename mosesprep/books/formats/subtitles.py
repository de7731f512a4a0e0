"""Joins the cues of subtitles into sentences, each with the time at which it is shown."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from mosesprep.books.book import Section
from mosesprep.books.formats.cues import Cue
from mosesprep.books.layout.lines import ends_sentence

_PAUSE_SECONDS = 2.0
"""A longer silence ends a paragraph."""
_LONGEST_WAIT_SECONDS = 6.0
"""After a longer silence, even lower case opens a new sentence."""
_LONGEST_UNPUNCTUATED = 300
"""With more characters than this for each mark, a run of cues is no sentence."""

_STOPS_IF_USED, _LOWER_IF_USED, _LOWER_IF_BARE, _ENDS_IF_BARE = 0.25, 0.05, 0.75, 0.05
"""Shares of the cues that end with a stop, or start in lower case."""

_DASH = re.compile(r"(?:[-–—]++(?!\d)|>>+) ?")
_SPEAKER = re.compile(r"([^\W\d_][\w .'’#-]{1,24}):(?: |$)")
_ELLIPSIS = ("...", "…")


class _Piece(NamedTuple):
    """One speaker's words in one cue."""

    start: float
    end: float
    text: str
    opens_turn: bool


class _Style(NamedTuple):
    """How a file shows that a sentence ends."""

    has_stops: bool
    """Many translators leave out full stops. Then any capital opens a sentence."""
    common_words: set[str]
    """With a capital they open one too. Empty where every cue gets a capital."""
    is_bare: bool
    """Automatic captions have neither stops nor capitals."""

    @classmethod
    def of(cls, pieces: list[_Piece]) -> "_Style":
        texts = [piece.text for piece in pieces]
        count = len(texts)
        lower = sum(text[0].islower() for text in texts)
        words = {word for text in texts for word in text.split() if word.islower()}
        has_stops = sum(text.endswith(".") for text in texts) >= _STOPS_IF_USED * count
        unfinished = sum(map(ends_sentence, texts)) < _ENDS_IF_BARE * count
        is_bare = unfinished and lower > _LOWER_IF_BARE * count
        return cls(has_stops, words if lower > _LOWER_IF_USED * count else set(), is_bare)


def timed_sentences(cues: list[Cue], split: Callable[[str], list[str]], name: str) -> Section:
    """Return the sentences, in paragraphs that pauses part."""
    section = Section([], [], name)
    for run in _runs([piece for cue in cues for piece in _pieces(cue)]):
        sentences = split(" ".join(piece.text for piece in run))
        if not section.times or run[0].start - section.times[-1][1] > _PAUSE_SECONDS:
            section.paragraphs.append([])
        section.paragraphs[-1].extend(sentences)
        section.times.extend(_times(run, sentences))
    return section


def _pieces(cue: Cue) -> Iterator[_Piece]:
    """Part a cue's speakers, who share its time by the length of their words."""
    said: list[tuple[list[str], bool]] = []
    for line in cue.lines:
        start = dash.end() if (dash := _DASH.match(line)) else 0
        if (speaker := _SPEAKER.match(line, start)) and _is_name(speaker[1], line):
            start = speaker.end()
        if start or not said:
            said.append(([], start > 0))
        said[-1][0].append(line[start:])
    turns = [(" ".join(lines).lstrip(), opens) for lines, opens in said]
    turns = [turn for turn in turns if any(map(str.isalnum, turn[0]))]
    ends = list(accumulate((len(text) for text, _ in turns), initial=0))
    pace = (cue.end - cue.start) / max(ends[-1], 1)
    for (text, opens), (first, last) in zip(turns, pairwise(ends), strict=True):
        yield _Piece(cue.start + pace * first, cue.start + pace * last, text, opens)


def _is_name(label: str, line: str) -> bool:
    """Where all is in capitals, `THE TRUTH IS: NOBODY CAME` has no speaker."""
    is_shouted = line.isupper() and not line.endswith(":")
    return label.isupper() and not (is_shouted and label.count(" ") > 1)


def _runs(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """Group the pieces through which a sentence runs on."""
    style = _Style.of(pieces)
    run: list[_Piece] = []
    for piece in pieces:
        if run and (style.is_bare or not _goes_on(run[-1], piece, style)):
            yield from _parted(run)
            run = []
        elif run:  # These dots only say that the sentence goes on.
            run[-1] = run[-1]._replace(text=re.sub(r" ?(?:\.{3}|…)$", "", run[-1].text))
            piece = piece._replace(text=piece.text.lstrip(".… "))
        run.append(piece)
    if run:
        yield from _parted(run)


def _parted(run: list[_Piece]) -> list[list[_Piece]]:
    """Where no sentences show, each cue stands alone: both languages can then end at the same."""
    text = "".join(piece.text for piece in run)
    marks = sum(map(text.count, ".,?!"))
    return [[piece] for piece in run] if len(text) > _LONGEST_UNPUNCTUATED * (marks or 1) else [run]


def _goes_on(before: _Piece, after: _Piece, style: _Style) -> bool:
    silence = after.start - before.end
    opens_lower = after.text.lstrip(".… \"'“‘(")[:1].islower()
    if silence > _LONGEST_WAIT_SECONDS or (after.opens_turn and not opens_lower):
        return False
    if before.text.endswith(_ELLIPSIS):
        return opens_lower or after.text.startswith(_ELLIPSIS)
    if ends_sentence(before.text) and not before.text.endswith(":"):
        return False
    if opens_lower or after.text.startswith(_ELLIPSIS):
        return True
    if silence > _PAUSE_SECONDS:
        return False
    is_common = after.text.split()[0].strip(",").lower() in style.common_words
    return before.text.endswith(",") or (style.has_stops and not is_common)


def _times(run: list[_Piece], sentences: list[str]) -> Iterator[tuple[float, float]]:
    """Place the sentences' ends in the pieces' times, by counting characters."""

    def offsets(texts: list[str]) -> list[int]:
        return list(accumulate((len(text) - text.count(" ") for text in texts), initial=0))

    starts = offsets([piece.text for piece in run])

    def time(offset: int, number: int) -> float:
        share = (offset - starts[number]) / (starts[number + 1] - starts[number])
        return run[number].start + share * (run[number].end - run[number].start)

    for first, last in pairwise(offsets(sentences)):
        opening, closing = bisect_right(starts, first) - 1, bisect_left(starts, last) - 1
        yield time(first, opening), time(last, closing)
