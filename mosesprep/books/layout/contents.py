"""Finds a book's lists of contents, whose lines are no sentences and pair up badly."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TypeVar

from mosesprep.books.layout.lines import runs_on
from mosesprep.text.tokens.headings import find_heading

T = TypeVar("T")

_TITLE = re.compile(
    r"(?:(?:table of )?contents|list of (?:tables|figures|illustrations|examples)|mục lục"
    r"|danh (?:sách|mục) (?:các )?(?:bảng|hình|ví dụ)(?: \w+)?)[.:]?",
    re.IGNORECASE,
)
_PAGE = r"(?:\d{1,4}|[ivxl]{1,6})"
_LEADER_AND_PAGE = re.compile(rf"(?:(?:[.·_] ?){{4}}|(?:… ?){{2}})\s*{_PAGE}$")
_ENDS_IN_PAGE = re.compile(rf"\s{_PAGE}$")
_PAGE_ENDINGS = frozenset("0123456789ivxl")
_SECTION_NUMBER = re.compile(r"(?:\d{1,3}|[A-Z](?=\.)|[IVXL]{1,6}(?=\.))(?:\.\d{1,3})*\.?(?= )")
_LEAST_ENTRIES, _LEAST_UNTITLED_ENTRIES = 3, 8
_MOST_LINES_BETWEEN = 4
_LONGEST_ENTRY = 160
_PROSE_CHARACTERS = 50
_END_CHARACTERS = 24


def without_contents(items: list[T], texts: list[str]) -> list[T]:
    """Return the items whose lines of text are in no list of contents."""
    dropped = {*_with_leaders(texts), *_repeated_headings(texts)}
    if titles := [n for n, text in enumerate(texts) if _TITLE.fullmatch(text)]:
        last_places = {key: n for n, text in enumerate(texts) for key in _keys(text)}
        for title in titles:
            if title not in dropped:
                dropped.update(_under_title(texts, title, last_places, dropped))
    return [item for n, item in enumerate(items) if n not in dropped] if dropped else items


def _with_leaders(texts: list[str]) -> Iterator[int]:
    """Yield the runs of lines with dots and a page number, and the chapters' lines among them."""
    runs: list[list[int]] = []
    for n, text in enumerate(texts):
        if text[-1] in _PAGE_ENDINGS and _LEADER_AND_PAGE.search(text[-_END_CHARACTERS:]):
            if not runs or not _could_be_entries(texts[runs[-1][-1] + 1 : n]):
                runs.append([])
            runs[-1].append(n)
    for run in runs:
        if len(run) >= _LEAST_ENTRIES:
            yield from range(run[0], run[-1] + 1)


def _repeated_headings(texts: list[str]) -> Iterator[int]:
    """Yield the runs of numbered lines that all come again later."""
    last_places = {text: n for n, text in enumerate(texts)}

    def is_entry(n: int) -> bool:
        return last_places[texts[n]] > n and bool(_SECTION_NUMBER.match(texts[n]))

    for are_entries, group in groupby(range(len(texts)), is_entry):
        if are_entries and len(run := list(group)) >= _LEAST_UNTITLED_ENTRIES:
            yield from run


def _could_be_entries(texts: list[str]) -> bool:
    unnumbered = [text for text in texts if not text[-1].isdigit()]
    return len(unnumbered) <= _MOST_LINES_BETWEEN and not any(map(_is_prose, texts))


def _is_prose(text: str) -> bool:
    sentence = len(text) > _PROSE_CHARACTERS and text[-1] == "." and not text.isupper()
    return (sentence or len(text) > _LONGEST_ENTRY) and ". . ." not in text and "...." not in text


def _keys(text: str) -> set[str]:
    """A heading may have its number and its title on one line or on two."""
    if len(text) > _LONGEST_ENTRY or text[0].islower():
        return set()
    text = " ".join(text.split())
    heading, number = find_heading(text), _SECTION_NUMBER.match(text)
    end = heading.end if heading else number.end() if number else 0
    parts = (text, text[end:], text[:end] if heading else "")
    return {part.strip(" .:-–—*").lower() for part in parts} - {""}


def _under_title(
    texts: list[str], title: int, last_places: dict[str, int], known: set[int]
) -> range:
    """Entries end in a page number, or come again as headings. The first heading ends the list."""
    last, entries = title, 0
    seen: set[str] = set()
    for n in range(title + 1, len(texts) - 1):
        text, keys = texts[n], _keys(texts[n])
        comes_again = any(last_places[key] > n for key in keys)
        # A list may have `Chapter 1` once for each volume, so a heading is one that comes no more.
        is_heading = not comes_again and not seen.isdisjoint(keys)
        if n - last > _MOST_LINES_BETWEEN or (n not in known and is_heading) or _is_prose(text):
            break
        heading = find_heading(text)
        paged = _ENDS_IN_PAGE.search(text[heading.end if heading else 0 :][-_END_CHARACTERS:])
        wrapped = len(text) > _PROSE_CHARACTERS and runs_on(text, texts[n + 1])
        if n in known or (not wrapped and (paged or comes_again)):
            last, entries = n, entries + 1
            seen |= keys
    return range(title, last + 1) if entries >= _LEAST_ENTRIES else range(0)
