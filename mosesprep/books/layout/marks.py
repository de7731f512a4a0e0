"""Takes out the marks that one edition has and another lacks: scene breaks and note marks."""

import logging
import re

log = logging.getLogger(__name__)

_SCENE_BREAK = re.compile(r"(?:[-*_~=#+•·–—─-╿⁂§◆◇♦❖✦✧★☆❦❧■□●○\s]|o[O0o]o|O[O0o]O)++")
_LABEL = re.compile(r"(\[\d{1,3}\]|\[\*+\]|\(\d{1,3}\)|\(\*+\)):? ")
_MARK = re.compile(r"[\[(](?:[1-9]\d{0,2}|\*{1,3})[\])](?: +(?=[.,;:!?](?:\s|$)))?")
_TYPED_RAISED = re.compile(r" ?\^\[(?:[1-9]\d{0,2}|[a-z])\]")
"""As text browsers write a raised mark."""
_LONE_MARK = re.compile(r"\[\d{1,3}\]")
_WORD_BEFORE = re.compile(r"(?<![\w-])[\w-]*$")
_PUNCTUATION = tuple('.,;:!?…"”’»')
_CITING_WORDS = frozenset("and by from in of see to with của trong theo từ và xem ở".split())  # noqa: SIM905
_SUBSCRIPTED = re.compile(r"\[(?:0|[ijkn])\](?<=\w\[.\])")
_DASH_AFTER_STOP = re.compile(r"--(?<=[^\W\d_]{2}\.--)(?=[\"“‘]?[A-ZĐ])")
_DASH = re.compile(r"--(?<=[\w.,;:!?\"”’')]--)(?![->])")
_SPACED_DASH = re.compile(r"--(?<!\S--)(?!\S)")
_OPTION = re.compile(r"--(?<=\s--)[a-z]{2}")


def without_marks(paragraphs: list[str], name: str) -> list[str]:
    """Also write a dash that was typed as `--` as the other formats have it."""
    kept = [text for text in paragraphs if not _SCENE_BREAK.fullmatch(text)]
    if len(kept) < len(paragraphs):
        log.info("%s: scene breaks left out: %d", name, len(paragraphs) - len(kept))
    kept = [_TYPED_RAISED.sub("", text).strip() if "^[" in text else text for text in kept]
    kept = [text for text in kept if text and not _LONE_MARK.fullmatch(text)]
    dashed = [text for text in kept if "--" in text]
    has_options = any(map(_OPTION.search, dashed))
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
    text = _DASH.sub("—", _DASH_AFTER_STOP.sub(" ", text))
    return text if has_options else _SPACED_DASH.sub("—", text)


def _without_note_marks(text: str, labels: set[str], has_arrays: bool) -> str:
    """`labels` open paragraphs, which shows that the book has such notes."""
    pieces, end = [], 0
    for mark in _MARK.finditer(text):
        before = text[max(0, mark.start() - 30) : mark.start()]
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
    if before.endswith(_PUNCTUATION):
        return True
    if mark[0] == "(":
        return len(word) > 1 and (not word.isascii() or (mark in labels and word.istitle()))
    return len(word) != 1 and "_" not in word and not (has_arrays and word.isascii())
