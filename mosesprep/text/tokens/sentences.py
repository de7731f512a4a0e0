"""Cuts a paragraph into sentences. `"Why?" Tom asked.` is one, as is `- Chào! - Lan nói.`"""

import re
from functools import partial

from mosesprep.text.language import CLOSING_QUOTES, OPENING_QUOTES, SENTENCE_ENDS
from mosesprep.text.lines import single_spaced
from mosesprep.text.tokens.abbreviations import ENGLISH, VIETNAMESE, Abbreviations
from mosesprep.text.tokens.amounts import CURRENCY_SIGNS
from mosesprep.text.tokens.headings import find_heading

_OPENERS = f"\"'{OPENING_QUOTES}([¿¡*_"
_NOTE_MARK = r"\[(?:\d{1,3}|\*)\]|\(\d{1,3}\)|[*_†⁰¹²³⁴-⁹]"
# The look back comes second, as a pattern that starts with a set of characters is found faster.
_STOP = re.compile(
    rf"([{SENTENCE_ENDS}](?<![{SENTENCE_ENDS}].)[{SENTENCE_ENDS}]*+(?: \.){{0,4}}+)"
    rf"((?: ?[{CLOSING_QUOTES})\]]|[\"']|{_NOTE_MARK}){{0,26}}+)( ?)"
    rf"(?=([-–—]{{1,2}} ?)?(?:[{re.escape(_OPENERS)}] ?){{0,4}}(\w+|[{CURRENCY_SIGNS}]))"
)
# Not `Ý` or `Á`, which are Vietnamese words.
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]|[A-HJ-ZĐÉ]")
_LIST_MARK = re.compile(r"(?:\d{1,3}\.)*(?:\d{1,3}|[IVXivx]{1,5}|[a-zA-Z])")
_LONGEST_WORD = 24
_PART_NUMBER = re.compile(r"[IVXLC]{1,7}|[A-Z][0-9]+")
_PARTS = frozenset(["vol", "vols", "ch", "chap", "pt", "bk", "sec", "sect", "fig", "figs", "eq"])
# A word, then a sentence whose first word is no part of a name such as `os.Path(x)`.
_WORD_BEFORE = re.compile(r"(?:^|[ \"“‘(?!])([^\W\d_]{2,})$")
_WORD_AFTER = re.compile(r"[^\W\d_]+(?:['’]\w+)?(?:[,!?…]|\.*(?:[ \"”’]|$))")


def _split(paragraph: str, known: Abbreviations) -> list[str]:
    """Split a paragraph, whose runs of white space become single spaces."""
    paragraph = single_spaced(paragraph)
    heading = find_heading(paragraph)
    sentences, start, quotes = [], 0, 0
    for stop in _STOP.finditer(paragraph):
        if (heading is None or stop.start() > heading.end) and _ends(stop, start, known):
            end = stop.end()
            if not stop[3] and stop[2] == '"' and _opens_quotation(paragraph, start, end, quotes):
                end -= 1
            quotes += paragraph.count('"', start, end)
            if quotes % 2 and paragraph.startswith('" ', end):  # As in: " Đi thôi . " Nó đi .
                end, quotes = end + 2, 0
            sentences.append(paragraph[start:end].rstrip(" "))
            start = end
    return [*sentences, paragraph[start:]] if paragraph else []


SPLITTERS = {"en": partial(_split, known=ENGLISH), "vi": partial(_split, known=VIETNAMESE)}
"""For each language, a function from a paragraph to its sentences."""


def _opens_quotation(paragraph: str, start: int, end: int, quotes_before: int) -> bool:
    return (quotes_before + paragraph.count('"', start, end)) % 2 == 1


def _ends(stop: re.Match[str], start: int, known: Abbreviations) -> bool:
    marks, closers, space, dash, following = stop.groups()
    text, closers = stop.string, closers.strip("*_")  # Emphasis may close after `Dr.` too.
    if following[0].islower() and following[1:] == following[1:].lower():
        return False
    if (dash or (closers and marks != ".")) and known.speech_tag.match(text, stop.start(5)):
        return False
    if not (space or _lacks_its_space(stop, known)):
        return False
    end = stop.start()
    if marks.strip(".") in ("", "…") and marks != "." and not (dash or closers):
        return not _hesitates(text[max(start, end - _LONGEST_WORD) : end], following)
    if dash or closers or marks != ".":
        return True
    piece = text[max(start, end - _LONGEST_WORD) : end].rpartition(" ")[2]
    word = piece.lstrip(_OPENERS + "-–—")
    if word in known.titles or (end - len(piece) == start and _LIST_MARK.fullmatch(word)):
        return False
    if word.lower() in known.before_numbers and following[0].isdigit():
        return False
    if _PART_NUMBER.fullmatch(following) and (
        word.lower() in _PARTS or (word.lower() in known.before_numbers and following != "I")
    ):
        return False
    if _INITIALS.fullmatch(word) or word.lower() in known.closing:
        return following in known.starters and not text.startswith(".", stop.end(5))
    return True


def _lacks_its_space(stop: re.Match[str], known: Abbreviations) -> bool:
    """Tell `hoa.Sáng` and `rồi.”Nó` from a name or an address with a full stop in it."""
    marks, closers, _, dash, following = stop.groups()
    text, end = stop.string, stop.start()
    if not following[0].isupper() or not (following[1:].islower() or len(following) == 1):
        return False
    before = _WORD_BEFORE.search(text[max(0, end - _LONGEST_WORD) : end])
    if before is None or not _WORD_AFTER.match(text, stop.start(5)):
        return False
    if dash:  # `--` and `—` also go on within a speech.
        return dash == "-" or dash.endswith(" ")
    if closers or text[stop.end()] in "“‘":
        return not closers.endswith(("_", "*", " ’"))
    if marks.strip(".…") != marks and marks != ".":  # An ellipsis often has no space.
        return "?" in marks or "!" in marks
    word = before[1]
    if following in known.starters or following == "I":
        return word[1:].islower()
    marked = not (word + following).isascii()
    prose = word.islower() and not set(word).isdisjoint("aeiouy")
    return len(following) > 1 and ((marked and word[1:].islower()) or prose)


def _hesitates(before: str, following: str) -> bool:
    """After an ellipsis, `I` and a repeated word have their capital for another reason."""
    words = [word.strip(_OPENERS + ".…,-–—").lower() for word in before.split()[-3:]]
    repeated = following.lower() in words or (words[-1:] == [following[:1].lower()])
    return following == "I" or repeated
