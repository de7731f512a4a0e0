"""What the flags `-a`, `-protected` and `-x` of Moses's tokenizer.perl add to a tokeniser."""

import re
from collections.abc import Callable
from itertools import groupby

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines
from mosesprep.text.tokens.atoms import Kind, is_atom, split_tags, word_atoms

TextFunction = Callable[[str], str]

_INNER_HYPHEN = re.compile(r"-(?<=[^\W_]-)(?=[^\W_])")
_SPACES_AT_END = re.compile(r"(?<![\\\s])\s+$")
_TAG_LINE = re.compile("<.+>")


def split_hyphens(tokens: str) -> str:
    """Write `well @-@ known`, in one line of tokens or many. Atoms keep their hyphens."""
    lines = tokens.split("\n")
    return "\n".join([_split_line(line) if "-" in line else line for line in lines])


def _split_line(line: str) -> str:
    parts = split_tags(line)
    for index in range(0, len(parts), 2):
        tokens = parts[index].split(" ")
        parts[index] = " ".join([_split_token(each) if "-" in each else each for each in tokens])
    return "".join(parts)


def _split_token(token: str) -> str:
    if is_atom(token, Kind.DATE) or word_atoms(token):
        return token
    return _INNER_HYPHEN.sub(" @-@ ", token)


def protecting(tokenize: TextFunction, path: PathLike) -> TextFunction:
    """Leave uncut what matches a line of the file, which holds Perl's regular expressions."""
    import regex

    patterns = []
    for number, line in enumerate(read_lines(path), 1):
        try:
            patterns += [regex.compile(_SPACES_AT_END.sub("", line))] if line.strip() else []
        except regex.error as error:
            raise MosesprepError(f"{path}, line {number}: bad pattern: {error}") from None

    def tokenize_line(line: str) -> str:
        padded = f" {' '.join(line.split())} "  # As the patterns see it in Moses.
        found = [match.span() for pattern in patterns for match in pattern.finditer(padded)]
        parts = []
        done = 0
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            if done <= start < end:
                parts += [tokenize(padded[done:start]), padded[start:end].strip()]
                done = end
        return " ".join(filter(None, [*parts, tokenize(padded[done:])]))

    return lambda text: "\n".join(map(tokenize_line, text.split("\n")))


def skipping_tag_lines(function: TextFunction) -> TextFunction:
    """Copy each line that starts with `<` and ends with `>`."""

    def skip(text: str) -> str:
        runs = groupby(text.split("\n"), lambda line: _TAG_LINE.fullmatch(line) is not None)
        return "\n".join((str if tags else function)("\n".join(lines)) for tags, lines in runs)

    return skip
