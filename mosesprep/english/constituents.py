"""Read constituency trees, as Penn brackets or Moses XML, and find the head of each phrase."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from mosesprep.errors import MosesprepError
from mosesprep.text.escaping import unescape
from mosesprep.text.lines import MAX_PASSAGE_LINES, Passage, split_tokens

_PENN_PIECE = re.compile(r"\([ \t]*([^ \t()]*)|\)|[^ \t()]+")
_ATTRIBUTE = r'[ \t]++(?!span\b)[\w:.-]++[ \t]*+=[ \t]*+"(?:[^"\\]|\\.)*+"'
_XML_TAG = re.compile(
    rf'<tree(?:{_ATTRIBUTE})*?[ \t]+label="([^"]*)"(?:{_ATTRIBUTE})*+[ \t]*>|</tree>'
)
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_FUNCTION_TAGS = re.compile(r"(?<=[A-Z])[-=][A-Z0-9].*")
_TRACE = "-NONE-"

# For a category: whether to search its children from the right, and the beginnings of the labels
# that can head it, best first.
_NOMINAL = (True, [("NN", "NX", "NML"), ("NP", "WHNP"), ("PRP", "CD", "JJ", "QP", "WP", "DT")])
_CLAUSAL = (False, [("VP",), ("VB", "MD"), ("S",), ("ADJP", "NP")])
_HEADS: dict[str, tuple[bool, Sequence[tuple[str, ...]]]] = {
    **dict.fromkeys(["NP", "NX", "NML", "NAC", "WHNP"], _NOMINAL),
    **dict.fromkeys(["S", "SINV", "SBAR", "SBARQ", "FRAG"], _CLAUSAL),
    **dict.fromkeys(["VP", "SQ"], (False, [("VB", "MD", "TO"), ("VP",)])),
    **dict.fromkeys(["PP", "WHPP"], (False, [("IN", "TO"), ("VB", "PP")])),
    **dict.fromkeys(["ADJP", "WHADJP"], (True, [("JJ", "VBN", "VBG"), ("ADJP", "NN")])),
    **dict.fromkeys(["ADVP", "WHADVP"], (True, [("RB", "WRB"), ("ADVP",)])),
    "QP": (True, [("CD",)]),
}


@dataclass
class ConstituencyTree:
    """Words, and phrases listed children first. Phrase `p` is node `-1 - p`; a word, its place."""

    tokens: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    children: list[list[int]] = field(default_factory=list)
    head_words: list[int] = field(default_factory=list)

    def label(self, node: int) -> str:
        """A word's tag, or a phrase's category."""
        return self.tags[node] if node >= 0 else self.categories[-1 - node]

    def add_phrase(self, category: str, children: list[int]) -> int:
        """Add a phrase over finished nodes, and return its node."""
        head = self._head_child(category, children)
        self.categories.append(category)
        self.children.append(children)
        self.head_words.append(head if head >= 0 else self.head_words[-1 - head])
        return -len(self.categories)

    def _head_child(self, category: str, children: list[int]) -> int:
        from_right, preferences = _HEADS.get(category, (False, []))
        for beginnings in preferences:
            fitting = [child for child in children if self.label(child).startswith(beginnings)]
            if fitting:
                # Of two noun phrases, the second is an apposition or a conjunct.
                return fitting[-1 if from_right and "NP" not in beginnings else 0]
        # Where the labels are dependency relations, the head is the phrase's one bare word.
        spelled = [child for child in children if self.label(child)[:1].isalpha()] or children
        return next((child for child in spelled if child >= 0), spelled[0])


class _Builder:
    """Builds one tree from its openings, words and closings."""

    def __init__(self) -> None:
        self.tree = ConstituencyTree()
        self.open: list[tuple[str, list[int], list[str]]] = []
        self.roots: list[int] = []

    def begin(self, label: str) -> None:
        self.open.append((label if label[:1] == "-" else _FUNCTION_TAGS.sub("", label), [], []))

    def add_word(self, token: str) -> None:
        if not self.open:
            raise ValueError(f"{token[:30]!r} stands outside any tree")
        self.open[-1][2].append(token)

    def end(self) -> None:
        if not self.open:
            raise ValueError("a phrase is closed that was never opened")
        label, children, words = self.open.pop()
        if len(words) + bool(children) > 1:
            raise ValueError(f"{words[-1][:30]!r} needs a tag of its own around it")
        siblings = self.open[-1][1] if self.open else self.roots
        if children:
            siblings.append(self.tree.add_phrase(label or "TOP", children))
        elif words and label != _TRACE:
            siblings.append(len(self.tree.tokens))
            self.tree.tokens += words
            self.tree.tags.append(label)

    def finish(self) -> ConstituencyTree:
        if len(self.roots) > 1:
            self.tree.add_phrase("TOP", self.roots)
        return self.tree


def cut_penn(lines: Iterable[str]) -> Iterator[Passage]:
    """Yield the lines of each bracketed tree.

    If the first tree fits on a line, each line is a sentence and a blank one is empty. Otherwise
    blank lines only part the trees.
    """
    tree: list[str] = []
    number = depth = blanks = 0
    one_a_line: bool | None = None
    for number, line in enumerate(lines, 1):
        if tree or line.strip():
            tree.append(line)
        else:
            blanks += 1
        depth += line.count("(") - line.count(")")
        if depth > 0 and len(tree) <= MAX_PASSAGE_LINES:
            continue
        if tree and one_a_line is None:
            one_a_line = len(tree) == 1
        if one_a_line:
            yield from repeat(Passage(number, []), blanks)
            blanks = 0
        if tree:
            yield Passage(number + 1 - len(tree), tree)
            tree, depth = [], 0
    if tree:
        yield Passage(number + 1 - len(tree), tree)
    elif one_a_line is None:
        yield from repeat(Passage(number, []), blanks)


def read_penn(passage: Passage, name: str) -> ConstituencyTree:
    """Read one bracketed tree of the file `name`. Traces and function tags are dropped."""
    builder = _Builder()
    for number, line in passage.numbered(name):
        try:
            for piece in _PENN_PIECE.finditer(line):
                if piece[1] is not None:
                    builder.begin(piece[1])
                elif piece[0] == ")":
                    builder.end()
                else:
                    builder.add_word(_BRACKETS.get(piece[0], piece[0]))
        except ValueError as error:
            raise MosesprepError(f"{name}, line {number}: {error}") from None
    if builder.open:
        within = f" within {MAX_PASSAGE_LINES:,} lines" * (len(passage.lines) > MAX_PASSAGE_LINES)
        raise MosesprepError(
            f"{name}, line {passage.start}: the tree that starts here lacks a ')'{within}"
        )
    return builder.finish()


def cut_moses_xml(lines: Iterable[str]) -> Iterator[Passage]:
    """Each line is a tree."""
    return (Passage(number, [line]) for number, line in enumerate(lines, 1))


def read_moses_xml(passage: Passage, name: str) -> ConstituencyTree:
    """Read one line of the file `name`. Words keep their escapes."""
    builder = _Builder()
    parts = _XML_TAG.split(passage.lines[0])
    try:
        for text, label in zip(parts[::2], [*parts[1::2], ""], strict=True):
            for token in split_tokens(text):
                if token.startswith("<tree"):
                    raise ValueError('a <tree> needs label="...", and its words in place of span=')
                builder.add_word(token)
            if label is None:
                builder.end()
            elif label:
                builder.begin(unescape(label))
        if builder.open:
            raise ValueError("a </tree> is missing")
    except ValueError as error:
        raise MosesprepError(f"{name}, line {passage.start}: {error}") from None
    return builder.finish()
