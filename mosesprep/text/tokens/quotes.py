"""Whether a mark that looks the same at both ends, such as `"`, opens or closes."""

import re
from collections.abc import Iterator

from mosesprep.text.language import SENTENCE_ENDS

NEITHER, LEFT, RIGHT, BOTH = range(4)
"""The neighbours that a token touches."""

PAIRED_MARKS = frozenset("\"'’`*_")

_CERTAIN = 10
_BEFORE_OPENING = frozenset(["", *"([{“‘:"])
_AFTER_CLOSING = frozenset(["", *".,;:!?)]}”"])
_STOPS = frozenset([*SENTENCE_ENDS, "..."])
_SPEECH_VERBS = frozenset(["said", "says", "told", "added", "asked", "replied", "wrote", "nói"])
_ELIDED = re.compile(r"em|[Tt]is|[Tt]was|[Tt]would|[Tt]aint?|til|bout|[0-9]0s")
_CLIPPED = re.compile(r"(?!(?:as|is|was|his|this|says)$)[\w-]+(?:[sS]|in)|an|ha|[Oo]|ol")


def paired_sides(tokens: list[str], places: list[int], english: bool) -> Iterator[tuple[int, int]]:
    """Yield each of `places`, which hold `PAIRED_MARKS`, with the side on which it touches."""
    padded = [*tokens, ""]  # Also what stands before the first token.
    for mark in {tokens[place] for place in places}:
        own = [place for place in places if tokens[place] == mark]
        if mark == "’":
            yield from _curly_apostrophes(padded, own)
        elif mark == "'" and english:
            yield from _straight_apostrophes(padded, own)
        elif mark == "'" and len(own) % 2:
            continue  # Vietnamese has no clitics, so nothing shows where the odd one belongs.
        elif mark == '"' and tokens.count("“") != tokens.count("”"):
            # Typed text mixes the shapes within a pair.
            every = [place for place, token in enumerate(tokens) if token in ('"', "“", "”")]
            yield from _quotation_marks(padded, every)
        elif mark in "\"'":
            yield from _quotation_marks(padded, own)
        else:
            yield from _emphasis(padded, own)


def _opening_evidence(tokens: list[str], place: int) -> int:
    """Positive if the neighbours suggest an opening mark, and negative for a closing one."""
    previous, following = tokens[place - 1], tokens[place + 1]
    if tokens[place] in "“”":
        return _CERTAIN if tokens[place] == "“" else -_CERTAIN
    if previous in _BEFORE_OPENING and following:
        return _CERTAIN
    if following in _AFTER_CLOSING or following.startswith(("—", "--")):
        return -_CERTAIN
    if previous in _STOPS:
        return -3 if following.islower() else -1
    if previous == ",":
        if not _SPEECH_VERBS.isdisjoint(tokens[place + 1 : place + 5]):
            return -6
        return -2 if following.islower() else 0
    return 2 if previous[-1].isalnum() and following[0].isupper() else 1


def _quotation_marks(tokens: list[str], places: list[int]) -> Iterator[tuple[int, int]]:
    """Marks take turns, but a line may start inside a quotation, and one may hold another."""
    evidence = [_opening_evidence(tokens, place) for place in places]
    # Starting inside a quotation leaves an even number of marks unpaired at both ends.
    opens = sum(evidence[::2]) - sum(evidence[1::2]) >= (0 if len(places) % 2 else -3)
    for place, weight in zip(places, evidence, strict=True):
        if abs(weight) == _CERTAIN:
            opens = weight > 0
        yield place, RIGHT if opens else LEFT
        opens = not opens


def _straight_apostrophes(tokens: list[str], places: list[int]) -> Iterator[tuple[int, int]]:
    """Set `'em` and `the boys' hats` aside; the rest are quotation marks."""
    quotes: list[int] = []
    for rank, place in enumerate(places):
        previous, following = tokens[place - 1], tokens[place + 1]
        odd = (len(quotes) + len(places) - rank) % 2
        if _ELIDED.fullmatch(following):
            yield place, RIGHT
        elif odd and len(quotes) % 2 == 0 and _CLIPPED.fullmatch(previous):
            yield place, LEFT
        elif odd and len(places) == 1 and previous[-1:].isdigit():  # Feet, or minutes.
            yield place, BOTH if following[:1].isdigit() else LEFT
        else:
            quotes.append(place)
    yield from _quotation_marks(tokens, quotes)


def _curly_apostrophes(tokens: list[str], places: list[int]) -> Iterator[tuple[int, int]]:
    """`’` closes a quotation or ends a word, but for `’em` and `’bout`."""
    quoted = "‘" in tokens
    for place in places:
        previous, following = tokens[place - 1], tokens[place + 1]
        after_word = previous[-1:].isalpha() and not _CLIPPED.fullmatch(previous)
        starts = previous in _BEFORE_OPENING or (not quoted and after_word)
        elides = _ELIDED.fullmatch(following) or (starts and following.isalnum())
        elides = elides or (not quoted and len(following) == 2 and following.isdigit())  # ’85
        yield place, RIGHT if elides else LEFT


def _emphasis(tokens: list[str], places: list[int]) -> Iterator[tuple[int, int]]:
    """`_so_`, `**so**` and code in backticks; without a partner, `max _ len` or a product."""
    runs: list[list[int]] = []
    for place in places:
        if runs and runs[-1][-1] == place - 1:
            runs[-1].append(place)
        else:
            runs.append([place])
    for rank, run in enumerate(runs):
        previous, following = tokens[run[0] - 1], tokens[run[-1] + 1]
        if len(runs) % 2 == 0 and not (previous.isdigit() and following.isdigit()):
            outer = LEFT if rank % 2 else RIGHT
        elif tokens[run[0]] == "_":
            outer = LEFT * previous[-1:].isalnum() | RIGHT * following[:1].isalnum()
        else:
            outer = NEITHER
        yield from ((place, RIGHT) for place in run[:-1])
        yield run[0], outer & LEFT
        yield run[-1], outer & RIGHT
