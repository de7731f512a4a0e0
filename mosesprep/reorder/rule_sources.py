"""Where the lines of rules come from: files, the named sets, and the files that they include."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.model_file import shipped_model
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines

HEADER = "mosesprep-rules"
MAX_DEPTH, MAX_INCLUDES = 10, 100

SHIPPED, FULL, BASELINE = "shipped", "full", "baseline"
_CONSTITUENCY_BASELINE = ("baseline-constituency.rules", "classes.rules")
NAMED_SETS: dict[str, dict[str, tuple[str, ...]]] = {
    SHIPPED: {"dependency": ("en-vi.rules",), "constituency": _CONSTITUENCY_BASELINE},
    FULL: {"dependency": ("full.rules",)},
    BASELINE: {
        "dependency": ("baseline-dependency.rules", "classes.rules"),
        "constituency": _CONSTITUENCY_BASELINE,
    },
}
"""The shipped files of each name, by the kind of tree. A name wins over a file that has it."""

_COMMENT = re.compile(r"(?:^|\s)#")


class Line(NamedTuple):
    """One line of a rule file."""

    file: str
    number: int
    text: str
    words: list[str]
    """What stands before its comment."""
    note: str

    @property
    def place(self) -> str:
        """Where a message says that it is."""
        return f"{self.file}, line {self.number}"


def source_lines(source: PathLike, tree_kind: str) -> Iterator[Line]:
    """The lines of a file or a named set, with the included ones in place of each `include`."""
    reader = _Includer()
    for path in _files(source, tree_kind, Path()):
        yield from reader.expand(read_lines(path), str(path))


def with_includes(lines: Iterable[str], name: str) -> Iterator[Line]:
    """As `source_lines`, for the lines of the file `name`."""
    return _Includer().expand(lines, name)


def rule_text(source: PathLike, tree_kind: str) -> Iterator[str]:
    """One file that says what `source` and all that it includes say, with their comments."""
    declared = set()
    for line in source_lines(source, tree_kind):
        keyword = "".join(line.words[:1])
        if keyword not in declared:
            yield line.text
        if keyword in (HEADER, "trees"):
            declared.add(keyword)


def _files(source: PathLike, tree_kind: str, folder: Path) -> list[PathLike]:
    if not isinstance(source, str) or source not in NAMED_SETS:
        path = folder / source
        if not path.exists():
            names = ", ".join(NAMED_SETS)
            raise MosesprepError(f"there is no {path}; rules are a file or one of {names}")
        return [path]
    if tree_kind not in NAMED_SETS[source]:
        raise MosesprepError(
            f"the rule set {source} has no rules for {tree_kind} trees; learn-rules learns some"
        )
    return [shipped_model(name) for name in NAMED_SETS[source][tree_kind]]


class _Includer:
    """Follows the `include` lines of one rule set."""

    def __init__(self) -> None:
        self.tree_kind = ""
        self.includes = 0
        self.open_files: list[str] = []

    def expand(self, texts: Iterable[str], file: str) -> Iterator[Line]:
        self.open_files.append(os.path.realpath(file))
        for number, text in enumerate(texts, 1):
            code, *comment = _COMMENT.split(text, maxsplit=1)
            line = Line(file, number, text, code.split(), "".join(comment).strip())
            match line.words:
                case ["trees", kind]:
                    self.tree_kind = kind
                # Before the `trees` line, it is left to be refused as any other line is.
                case ["include", *_] if self.tree_kind:
                    try:
                        paths = self._included(code.strip().removeprefix("include").strip(), file)
                    except MosesprepError as error:
                        raise MosesprepError(f"{line.place}: {error}") from None
                    for path in paths:
                        yield from self.expand(read_lines(path), str(path))
                    continue
            yield line
        self.open_files.pop()

    def _included(self, source: str, file: str) -> list[PathLike]:
        if not source:
            raise MosesprepError(f"include takes a file or one of {', '.join(NAMED_SETS)}")
        paths = _files(source, self.tree_kind, Path(file).parent)
        self.includes += 1
        if any(os.path.realpath(path) in self.open_files for path in paths):
            raise MosesprepError(f"{source} would include itself")
        if len(self.open_files) > MAX_DEPTH:
            raise MosesprepError(f"includes are nested more than {MAX_DEPTH} deep")
        if self.includes > MAX_INCLUDES:
            raise MosesprepError(f"a rule set has at most {MAX_INCLUDES} includes")
        return paths
