"""Cuts a paragraph into sentences. What differs by language comes in as `Abbreviations`."""

import re
from typing import NamedTuple

from mosesprep.text.headings import find_heading
from mosesprep.text.lines import single_spaced

_OPENERS = "\"'“‘«([¿¡*_"
_NOTE_MARK = r"\[(?:\d{1,3}|\*)\]|\(\d{1,3}\)|[*_†⁰¹²³⁴-⁹]"
# The look back comes second, as a pattern that starts with a set of characters is found faster.
_STOP = re.compile(
    r"([.!?…](?<![.!?…].)[.!?…]*+(?: \.){0,4}+)"
    rf"((?: ?[”’»)\]]|[\"']|{_NOTE_MARK}){{0,26}}+) "
    rf"(?=([-–—]{{1,2}} ?)?(?:[{re.escape(_OPENERS)}] ?){{0,4}}(\w+|[$£€]))"
)
# Not `Ý` or `Á`, which are Vietnamese words.
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]|[A-HJ-ZĐÉ]")
_LIST_MARK = re.compile(r"(?:\d{1,3}\.)*(?:\d{1,3}|[IVXivx]{1,5}|[a-zA-Z])")
_LONGEST_WORD = 24


class Abbreviations(NamedTuple):
    """Words after which a full stop need not end the sentence, written without that stop."""

    titles: frozenset[str]
    """They stand before a name, so never last: `Dr`, `TP`."""
    before_numbers: frozenset[str]
    """They go on only if a number follows: `No`, `tr`. In lower case."""
    closing: frozenset[str]
    """They may stand last, as initials may: `etc`, `v.v`. In lower case."""
    starters: frozenset[str]
    """Words that open a sentence rather than continue a name: `The`, `Nhưng`."""
    speech_tag: re.Pattern[str]
    """Says who spoke, and belongs to the speech before it: `Tom asked`, `Lan hỏi`."""


def split_paragraph(paragraph: str, known: Abbreviations) -> list[str]:
    """Split a paragraph, whose runs of white space become single spaces."""
    paragraph = single_spaced(paragraph)
    heading = find_heading(paragraph)
    sentences, start, quotes = [], 0, 0
    for stop in _STOP.finditer(paragraph):
        if (heading is None or stop.start() > heading.end) and _ends(stop, start, known):
            end = stop.end()
            quotes += paragraph.count('"', start, end)
            if quotes % 2 and paragraph.startswith('" ', end):  # As in: " Đi thôi . " Nó đi .
                end, quotes = end + 2, 0
            sentences.append(paragraph[start : end - 1])
            start = end
    return [*sentences, paragraph[start:]] if paragraph else []


def _ends(stop: re.Match[str], start: int, known: Abbreviations) -> bool:
    marks, closers, dash, following = stop.groups()
    text, closers = stop.string, closers.strip("*_")  # Emphasis may close after `Dr.` too.
    if following[0].islower() and following[1:] == following[1:].lower():
        return False
    if (dash or (closers and marks != ".")) and known.speech_tag.match(text, stop.start(4)):
        return False
    if dash or closers or marks != ".":
        return True
    end = stop.start()
    piece = text[max(start, end - _LONGEST_WORD) : end].rpartition(" ")[2]
    word = piece.lstrip(_OPENERS + "-–—")
    if word in known.titles or (end - len(piece) == start and _LIST_MARK.fullmatch(word)):
        return False
    if word.lower() in known.before_numbers and following[0].isdigit():
        return False
    if _INITIALS.fullmatch(word) or word.lower() in known.closing:
        return following in known.starters and not text.startswith(".", stop.end(4))
    return True
