"""Sentence pairs from XLIFF 1.2 and 2, also as Trados, memoQ and Memsource extend it."""

import re
from collections.abc import Iterator, Sequence

from mosesprep.text.files.compression import PathLike
from mosesprep.text.formats.inline_codes import code_text, placeholder, segment_text
from mosesprep.text.formats.translation_units import Attributes, UnitReader
from mosesprep.text.language import assumed_languages

_UNITS = ("trans-unit", "segment")
_TEXTS = ("source", "seg-source", "target")
_DELETIONS = ("x-sdl-deleted", "x-sdl-feedback-deleted")
_UNFINISHED_STATES = ("new", "initial", "needs-", "rejected")
_FINISHED_STATES = ("translated", "signed-off", "final")
_SUGGESTIONS = ("fuzzy-match", "mt-suggestion")
_TRADOS_DRAFTS = ("Draft", "RejectedTranslation", "RejectedSignOff")
_MEMOQ_DRAFTS = (
    *("NotStarted", "PreTranslated", "PartiallyEdited", "AssembledFromFragments"),
    *("MachineTranslated", "Rejected"),
)
# `{1>` to `<1}` and `{b>` to `<b}` are formatted; `{1}` is a lone code, and `{j}` a joint.
_MEMSOURCE_CODE = re.compile(r"\{(?:\d+|[biu^_]+)>|<(?:\d+|[biu^_]+)\}|\{(\d+|j)\}")
_WHOLE = ""
"""Stands beside the ids of the segments that XLIFF 1.2 marks in a text."""


def read_xliff(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield each segment's text in `languages`. An unfinished translation is empty."""
    reader = _Xliff(path)
    yield from reader.rows(languages, encoding)
    if reader.drafts:
        from mosesprep.text.formats.delimited import warn_once

        warn_once(f"{path}: left out {reader.drafts} translations that are unfinished or rejected")


def _is_draft(unit: Attributes, target: Attributes) -> bool:
    """A qualifier only says where a translation came from, so a state overrules it."""
    if unit.get("mq:status") in _MEMOQ_DRAFTS or unit.get("m:confirmed") == "0":
        return True
    if unit.get("approved") == "yes":
        return False
    state, qualifier = target.get("state") or unit.get("state", ""), target.get("state-qualifier")
    if qualifier and qualifier.startswith("rejected"):
        return True
    is_suggestion = qualifier in _SUGGESTIONS and state not in _FINISHED_STATES
    return is_suggestion or state.startswith(_UNFINISHED_STATES)


class _Xliff(UnitReader):
    format_name = "XLIFF"

    def __init__(self, path: PathLike) -> None:
        super().__init__(path)
        self.drafts = 0
        self._prefix = ""
        self._is_memsource = False
        self._stated_languages = "", ""
        self._open: list[tuple[str, Attributes, bool, list[str] | None]] = [("", {}, True, None)]
        """Each open element, whether it is to be translated, and where text went before it."""
        self._texts: dict[str, dict[str, list[str]]] = {}
        self._text: dict[str, list[str]] = {}
        self._target: Attributes = {}
        self._draft_segments: set[str] = set()
        self._original_codes: dict[str, list[str]] = {}
        self._trados_codes: dict[str, str] = {}

    def start(self, name: str, attributes: Attributes) -> None:
        name = name.removeprefix(self._prefix)
        parent, _, wanted, _ = self._open[-1]
        if "translate" in attributes:
            wanted = attributes["translate"] != "no"
        self._open.append((name, attributes, wanted, self.pieces))
        if self.pieces is not None:
            self._start_inline(name, attributes)
        elif name in _TEXTS and parent in _UNITS:  # Others are matches or earlier versions.
            self.pieces = []
            self._text = self._texts[name] = {_WHOLE: self.pieces}
            if name == "target":
                self._target = attributes
        elif name == "sdl:seg" and attributes.get("conf") in _TRADOS_DRAFTS:
            self._draft_segments.add(attributes.get("id", "").replace(" ", "_x0020_"))
        elif name == "unit":
            self._original_codes = {}
        elif name == "data":
            self.pieces = self._original_codes[attributes.get("id", "")] = []
        elif name == "file" or not parent:
            self._start_file(name, attributes)

    def _start_file(self, name: str, attributes: Attributes) -> None:
        if name.endswith(":xliff"):
            self._prefix = name.removesuffix("xliff")
            self.code_elements |= {self._prefix + code for code in self.code_elements}
        self._is_memsource |= "memsource.com/mxlf" in attributes.get("xmlns:m", "")
        self._trados_codes = {}
        if source := attributes.get("source-language") or attributes.get("srcLang"):
            target = attributes.get("target-language") or attributes.get("trgLang", "")
            self._stated_languages = source, target

    def _start_inline(self, name: str, attributes: Attributes) -> None:
        kind = attributes.get("mtype")
        if kind == "seg":
            self.pieces = self._text[attributes.get("mid", "")] = []
        elif kind in _DELETIONS or attributes.get("mq:tctype") == "del":
            self.pieces = []
        elif name == "x":
            defined = self._trados_codes.get(attributes.get("id", ""), "")
            self.add_text(self.code_text("ph", attributes, defined))
        elif name == "cp":
            self.add_text(" ")

    def end(self, name: str) -> None:
        inner = self.pieces
        name, attributes, wanted, self.pieces = self._open.pop()
        if self.pieces is not None:
            if inner and attributes.get("mtype") == "seg":
                self.pieces += inner
        elif name in _UNITS:
            if wanted:
                self._add_segments(_is_draft(attributes, self._target))
            self._texts, self._target, self._draft_segments = {}, {}, set()

    def _add_segments(self, is_draft: bool) -> None:
        source, marked, target = (self._texts.get(name, {}) for name in _TEXTS)
        if len(marked) > 1 and len(target) > 1:
            source = {key: pieces for key, pieces in marked.items() if key != _WHOLE}
        else:
            source = {_WHOLE: source.get(_WHOLE, [])}
            is_draft |= bool(self._draft_segments)
        stated, target_language = self._stated_languages
        sides = assumed_languages(stated, target_language or self._target.get("xml:lang", ""))
        for key, pieces in source.items():
            translation = self._shown(target.get(key, []))
            if translation and (is_draft or key in self._draft_segments):
                translation = ""
                self.drafts += 1
            self.add_unit({sides[0]: self._shown(pieces), sides[1]: translation})

    def _shown(self, pieces: list[str]) -> str:
        if self._is_memsource:
            pieces = [_MEMSOURCE_CODE.sub(_memsource_code, "".join(pieces))]
        return segment_text(pieces)

    def code_text(self, element: str, attributes: Attributes, content: str) -> str:
        parent, definition, _, _ = self._open[-1]
        if parent == "tag":  # Trados keeps the codes in the file's header.
            self._trados_codes[definition.get("id", "")] = content
        number = attributes.get("id", "")
        content = content or "".join(self._original_codes.get(attributes.get("dataRef", ""), ()))
        if not content:
            hints = (attributes.get(key, "") for key in ("equiv-text", "disp", "equiv"))
            content = placeholder(max(hints, key=bool), number)
        kind = attributes.get("ctype") or attributes.get("subType", "").removeprefix("xlf:")
        return code_text(element.removeprefix(self._prefix), {"type": kind, "x": number}, content)


def _memsource_code(code: re.Match[str]) -> str:
    if code[1] == "j":
        return " "
    return code_text("ph", {"x": code[1]}, "") if code[1] else ""
