"""Takes out what only one edition has: lines that the user names, a licence, and marks."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from mosesprep.books.layout.lines import CLAUSE_ENDS
from mosesprep.text.lines import single_spaced
from mosesprep.text.normalize import normalize

log = logging.getLogger(__name__)

_GUTENBERG_MARKER = re.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG")
_ITALICS = re.compile(r"_(?<!\w_)(?=[^\s_])([^_]+)_(?!_)")
_SCENE_BREAK = re.compile(r"(?:[-*_~=#+•·–—─-╿⁂§◆◇♦❖✦✧★☆❦❧■□●○\s]|o[O0o]o|O[O0o]O)++")
_LABEL = re.compile(r"(\[\d{1,3}\]|\[\*+\]|\(\d{1,3}\)|\(\*+\)):? ")
_MARK = re.compile(r"[\[(](?:[1-9]\d{0,2}|\*{1,3})[\])](?: +(?=[.,;:!?](?:\s|$)))?")
_TYPED_RAISED = re.compile(r" ?\^\[(?:[1-9]\d{0,2}|[a-z])\]")
"""As text browsers write a raised mark."""
_WORD_BEFORE = re.compile(r"(?<![\w-])[\w-]*$")
_LONGEST_WORD = 30
_CITING_WORDS = frozenset("and by from in of see to with của trong theo từ và xem ở".split())  # noqa: SIM905
_SUBSCRIPTED = re.compile(r"\[(?:0|[ijkn])\](?<=\w\[.\])")
_DASH = re.compile(r"--(?<=[\w.,;:!?\"”’')]--)(?![->])")
_SPACED_DASH = re.compile(r"--(?<!\S--)(?!\S)")
_OPTION = re.compile(r"--(?<=\s--)[a-z]{2}")


class DroppedLines:
    """Each pattern is a whole line, or a regular expression that matches one."""

    def __init__(self, patterns: str | Iterable[str]) -> None:
        patterns = [patterns] if isinstance(patterns, str) else patterns
        self._texts = {single_spaced(normalize(pattern)) for pattern in patterns}
        self._expressions = []
        for text in self._texts:
            with suppress(re.error):  # Such as `* * *`, which can only be meant as text.
                self._expressions.append(re.compile(text))

    def among(self, lines: Iterable[str], name: str) -> set[str]:
        """Return those of a document's lines that are to go, and say how many there are."""
        if not self._texts:
            return set()
        found = [line for line in lines if self._matches(single_spaced(normalize(line)))]
        log.info("%s: named lines left out: %d", name, len(found))
        return set(found)

    def remove(self, text: str, name: str) -> str:
        """Return a text without these lines, but with their page breaks."""
        if not self._texts:
            return text
        pages = [page.split("\n") for page in text.split("\f")]
        unwanted = self.among(chain.from_iterable(pages), name)
        return "\f".join("\n".join(s for s in page if s not in unwanted) for page in pages)

    def _matches(self, line: str) -> bool:
        return bool(line) and (
            line in self._texts or any(each.fullmatch(line) for each in self._expressions)
        )


def without_gutenberg_matter(paragraphs: list[str], name: str) -> list[str]:
    """Drop the header, the licence and the underscores for italics. Other books stay whole."""
    if not any(found[1] == "START" for found in map(_GUTENBERG_MARKER.match, paragraphs) if found):
        return paragraphs
    log.info("%s: left out what is outside Project Gutenberg's START and END lines", name)
    kept, inside = [], False
    for paragraph in paragraphs:
        if marker := _GUTENBERG_MARKER.match(paragraph):
            inside = marker[1] == "START"
            paragraph = paragraph[marker.end() :].partition("***")[2].strip()
        if inside and paragraph:
            kept.append(_ITALICS.sub(r"\1", paragraph))
    return kept


def without_marks(paragraphs: list[str], name: str) -> list[str]:
    """Drop scene breaks and note marks, and write `--` as the dash that other formats have."""
    kept = [text for text in paragraphs if not _SCENE_BREAK.fullmatch(text)]
    if len(kept) < len(paragraphs):
        log.info("%s: scene breaks left out: %d", name, len(paragraphs) - len(kept))
    kept = [_TYPED_RAISED.sub("", text).strip() if "^[" in text else text for text in kept]
    kept = [text for text in kept if text]
    has_options = any(_OPTION.search(text) for text in kept if "--" in text)
    kept = [_with_dashes(text, has_options) if "--" in text else text for text in kept]
    marked = [
        n for n, text in enumerate(kept) if "[" in text or ("(" in text and _MARK.search(text))
    ]
    labels = {label[1] for n in marked if (label := _LABEL.match(kept[n]))}
    has_arrays = any(_SUBSCRIPTED.search(kept[n]) for n in marked)
    for n in marked:
        kept[n] = _without_note_marks(kept[n], labels, has_arrays)
    return kept


def _with_dashes(text: str, has_options: bool) -> str:
    """In a book about commands, a `--` that stands alone is theirs."""
    text = _DASH.sub("—", text)
    return text if has_options else _SPACED_DASH.sub("—", text)


def _without_note_marks(text: str, labels: set[str], has_arrays: bool) -> str:
    """`labels` open paragraphs, which shows that the book has such notes."""
    pieces, end = [], 0
    for mark in _MARK.finditer(text):
        before = text[max(0, mark.start() - _LONGEST_WORD) : mark.start()]
        if mark.start() == end > 0 or _is_note_mark(mark[0].rstrip(), before, labels, has_arrays):
            pieces.append(text[end : mark.start()].rstrip(" "))
            end = mark.end()
            pieces.append(" " * text[end : end + 1].isalnum())
    return "".join([*pieces, text[end:]])


def _is_note_mark(mark: str, before: str, labels: set[str], has_arrays: bool) -> bool:
    """Tell `Milo[11]` from `argv[1]`, `ls(1)`, `as in [3]` and the items of a list."""
    if not before or before[-1] == "\n":
        return mark[0] == "[" and mark in labels
    word = _WORD_BEFORE.findall(before.rstrip(" "))[0]
    if before[-1] == " ":
        return mark[0] == "[" and mark in labels and word.lower() not in _CITING_WORDS
    if before.endswith(CLAUSE_ENDS):
        return True
    if mark[0] == "(":
        return len(word) > 1 and (not word.isascii() or (mark in labels and word.istitle()))
    return len(word) != 1 and "_" not in word and not (has_arrays and word.isascii())
