"""A raw line as the passages to translate, and the markup that stays around and inside them.

Tokens record no spaces, so Markdown, entities, ICU messages and Moses's markup are read here. In a
passage, what is kept becomes a code such as `Zq3q` and a mark becomes a tag such as `<zq3>`, since
every later step knows those two.
"""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from mosesprep.text.tokens.atoms import split_tags
from mosesprep.values import syntax
from mosesprep.values.recasing import capitalized

_STAND_IN = re.compile(r"( ?)(?:<(/?)zq([0-9]{1,9})>|zq([0-9]{1,9})q)(?=( ?))", re.IGNORECASE)
_LIKE_STAND_IN = re.compile(r"zq(?=[0-9])", re.IGNORECASE)
_BARE = re.compile(r"""&(?!#?\w++;)|["']""")
"""The engines should see these characters, however they are written."""
_MAY_HOLD_ARGUMENT = re.compile(r"(?<!\S)(?=\S*?(?:[%{]|Zq))\S+")
_DEEPEST_NESTING = 16
_SOME_NUMBER = "98765"


@dataclass
class _Piece:
    """What a stand-in stands for. The text may hold earlier stand-ins."""

    text: str
    is_passage: bool = False
    is_final: bool = False
    is_term: bool = False
    """Words of the target language, which take a capital at the start of a sentence."""
    closing: str = ""
    touches_left: bool = False
    """Of a pair, this is said of the closing mark."""
    touches_right: bool = False


def translate_outlines(
    lines: Iterable[str], translate: Callable[[list[str]], list[str]]
) -> list[str]:
    """Translate raw lines with a function that knows only words, codes and tags."""
    outlines = [_Outline(line) if syntax.MAY_BE_MARKED.search(line) else line for line in lines]
    passages = [
        passage
        for outline in outlines
        for passage in ([outline] if isinstance(outline, str) else outline.passages())
    ]
    translations = iter(translate(passages))
    return [
        next(translations) if isinstance(outline, str) else outline.fill(translations)
        for outline in outlines
    ]


class _Outline:
    """One line, as pieces. The last piece is the line itself."""

    def __init__(self, line: str) -> None:
        self._pieces: list[_Piece] = []
        self._open_tags: dict[str, list[int]] = {}
        self._entities: dict[str, str] = {}
        """How to write the characters that the line has only as entities."""
        self._literal = frozenset(syntax.ENTITY.sub("", "".join(split_tags(line)[::2])))
        self._number = _SOME_NUMBER + "0" * len(max(re.findall("[0-9]*", line), key=len))
        """It stands for ICU's `#`, and is longer than any number of the line."""
        line = _LIKE_STAND_IN.sub(lambda found: self._keep(found[0], is_final=True), line)
        prefix, text = syntax.split_prefix(line)
        self._keep(prefix + self._read(text, 0))

    def passages(self) -> list[str]:
        return [piece.text for piece in self._pieces if piece.is_passage]

    def fill(self, translations: Iterator[str]) -> str:
        """Return the line with the next translations in place of its passages."""
        for piece in self._pieces:
            if piece.is_passage:
                translation = self._with_entities(next(translations))
                if piece.text[0].isupper():
                    self._capitalize_first_term(translation)
                piece.text = translation
            if not piece.is_final:
                piece.text, piece.closing = self._expand(piece.text), self._expand(piece.closing)
        return self._pieces[-1].text.replace(self._number, "#")

    def _with_entities(self, text: str) -> str:
        if not self._entities:
            return text
        return _BARE.sub(lambda bare: self._entities.get(bare[0], bare[0]), text)

    def _capitalize_first_term(self, translation: str) -> None:
        first = _STAND_IN.match(translation)
        if first and first[4] and int(first[4]) < len(self._pieces):
            piece = self._pieces[int(first[4])]
            if piece.is_term and piece.text.partition(" ")[0].islower():
                piece.text = capitalized(piece.text)

    def _expand(self, text: str) -> str:
        parts = []
        done = 0
        for found in _STAND_IN.finditer(text):
            before, closes, tag, code, after = found.groups()
            if int(tag or code) >= len(self._pieces):
                continue
            piece = self._pieces[int(tag or code)]
            # A pair moves with its words, so only its inner sides keep their spacing.
            touches = piece.touches_left if bool(closes) == bool(piece.closing) else False
            closed_up = found.start() < done or touches
            parts += [text[done : found.start()], "" if closed_up else before]
            parts.append(piece.closing if closes else piece.text)
            done = found.end() + len(after) * (not closes and piece.touches_right)
        return "".join([*parts, text[done:]])

    def _add(self, piece: _Piece) -> int:
        self._pieces.append(piece)
        return len(self._pieces) - 1

    def _keep(self, text: str, *, is_final: bool = False, is_term: bool = False) -> str:
        return f"Zq{self._add(_Piece(text, is_final=is_final, is_term=is_term))}q"

    def _mark(self, found: re.Match[str]) -> str:
        """A tag for a mark that keeps to the word before it, with the spaces that it had."""
        text, (start, end) = found.string, found.span()
        left, right = text[start - 1 : start].strip(), text[end : end + 1].strip()
        piece = _Piece(found[0], touches_left=bool(left), touches_right=bool(right))
        return f"<zq{self._add(piece)}>"

    def _pair(self, found: re.Match[str]) -> str:
        opening, words, closing = found.group("opening", "words", "closing")
        left, right = not words.endswith(" "), not words.startswith(" ")
        number = self._add(_Piece(opening, closing=closing, touches_left=left, touches_right=right))
        return f"<zq{number}>{words}</zq{number}>"

    def _tag(self, found: re.Match[str]) -> str:
        closes, name = syntax.tag_name(found[0])
        waiting = self._open_tags.setdefault(name, [])
        if closes and waiting:
            piece = self._pieces[waiting[-1]]
            piece.closing, piece.touches_left = found[0], found.string[found.start() - 1] != " "
            return f"</zq{waiting.pop()}>"
        if not closes and not found[0].endswith(("/>", "/&gt;")):
            waiting.append(len(self._pieces))
        return self._mark(found)

    def _read(self, text: str, depth: int, *, counts: bool = False) -> str:
        """Return a stand-in for each passage, with what parts them. `counts`: `#` is a number."""
        if depth > _DEEPEST_NESTING:
            return text
        text = self._hide_spans(text, depth)
        if counts:
            text = syntax.COUNT.sub(self._number, text)
        for pattern in syntax.PAIRS:
            text = pattern.sub(self._pair, text)
        text = syntax.LONE_MARK.sub(self._mark, text)
        text = syntax.ENTITY.sub(self._entity, text)
        text = syntax.TORN_CODE.sub(lambda found: self._keep(found[0]), text)
        parts = syntax.WALL.split(text)
        parts[::2] = map(self._in_order, parts[::2])
        parts[1::2] = (" " if "<" in wall else wall for wall in parts[1::2])
        return "".join(parts)

    def _in_order(self, text: str) -> str:
        """Start a passage at each `%s` or `{}` but the first: a program fills them in order."""
        starts = [
            word.start()
            for word in _MAY_HOLD_ARGUMENT.finditer(text)
            if syntax.ARGUMENT.search(self._expand(word[0]))
        ]
        cuts = pairwise([0, *starts[1:], len(text)])
        return "".join(self._passage(text[start:end]) for start, end in cuts)

    def _passage(self, text: str) -> str:
        words = text.strip()
        if not any(map(str.isalnum, _STAND_IN.sub("", words))):
            return self._with_entities(text)
        return text.replace(words, f"Zq{self._add(_Piece(words, is_passage=True))}q", 1)

    def _hide_spans(self, text: str, depth: int) -> str:
        """Replace what may hold spaces and other marks: code, tags, terms and ICU's choices."""
        parts = []
        done = 0
        while found := syntax.SPAN.search(text, done):
            end = found.end()
            match found.lastgroup:
                case "choice":
                    pieces, end = syntax.read_choice(text, found)
                    counts = "select," not in found[0].replace(" ", "")
                    pieces[1::2] = (self._read(m, depth + 1, counts=counts) for m in pieces[1::2])
                    stand_in = self._keep("".join(pieces))
                case "term":
                    term, words, end = syntax.read_term(text, found)
                    stand_in = (
                        self._keep(term, is_term=True) if term else self._read(words, depth + 1)
                    )
                    stand_in = stand_in.lower() if words[:1].islower() else stand_in
                case "zone":
                    stand_in = self._keep(
                        self._read(found["block"].strip(), depth + 1), is_term=True
                    )
                case "wall":
                    stand_in = found[0]
                case "tag":
                    stand_in = self._tag(found)
                case "comment":
                    stand_in = self._mark(found)
                case _:
                    stand_in = self._keep(found[0])
            parts += [text[done : found.start()], stand_in]
            done = end
        return "".join([*parts, text[done:]])

    def _entity(self, found: re.Match[str]) -> str:
        """Let the engines see a common mark, to be written as an entity again, or else keep it."""
        character = html.unescape(found[0])
        if character == "’" and found.string[found.end() : found.end() + 1].isalpha():
            character = "'"
        if _BARE.fullmatch(character) and character not in self._literal:
            self._entities.setdefault(character, found[0])
            return character
        is_mark = len(character) == 1 and unicodedata.category(character)[0] in "PZC"
        return self._mark(found) if is_mark else self._keep(found[0])
