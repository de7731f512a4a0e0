"""Corpora: files whose lines belong together, or one TSV or TMX file."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike
from mosesprep.text.compression import FORMATS
from mosesprep.text.lines import display_name, read_lines, split_tokens

_ONE_FILE_ENDINGS = (".tsv", ".tmx", ".tsv.gz", ".tmx.gz")
# Spreadsheets save tab-separated text under these names too.
_NAMED_ENDINGS = (*_ONE_FILE_ENDINGS, ".txt", ".tab", ".txt.gz")


@dataclass(frozen=True)
class Corpus:
    """Parallel text, with the file of each side. `languages` is set if one file holds them all."""

    files: tuple[Path, ...]
    languages: tuple[str, ...] = ()

    def rows(self, encoding: str | None = None) -> Iterator[tuple[str, ...]]:
        """Yield the sides' sentences together, in constant memory."""
        if not self.languages:
            return read_parallel(*self.files, encoding=encoding)
        if self.files[0].name.lower().endswith((".tmx", ".tmx.gz")):
            from mosesprep.text.tmx import read_tmx

            return read_tmx(self.files[0], self.languages)
        from mosesprep.text.columns import read_tsv

        return read_tsv(self.files[0], self.languages, encoding)


def find_corpus(stem: PathLike, languages: Sequence[str]) -> Corpus:
    """Find `STEM.language` for each language, or else a TSV or TMX file by its name or stem."""
    if not any(Path(f"{stem}.{languages[0]}{packed}").exists() for packed in ("", *FORMATS)):
        named = [Path(stem)] if str(stem).lower().endswith(_NAMED_ENDINGS) else []
        paths = named or [Path(f"{stem}{ending}") for ending in _ONE_FILE_ENDINGS]
        found = list(filter(Path.is_file, paths))
        if len(found) > 1:
            raise MosesprepError(f"both {found[0]} and {found[1]} exist; name one in full")
        if found:
            return Corpus((found[0],) * len(languages), tuple(languages))
        if named:
            raise MosesprepError(f"{stem} is not a file, and {stem}.{languages[0]} does not exist")
    return Corpus(tuple(corpus_file(stem, language) for language in languages))


def corpus_file(stem: PathLike, language: str) -> Path:
    """Find `STEM.language`, or else `STEM.language.gz`."""
    plain = Path(f"{stem}.{language}")
    for path in (plain, *(Path(f"{plain}{packed}") for packed in FORMATS)):
        if path.exists():
            return path
    raise MosesprepError(
        f"{plain} does not exist; a corpus is named by its stem, the path without .{language}, "
        "or is one .tsv or .tmx file"
    )


def read_parallel(
    *paths: PathLike | None, encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield the files' lines side by side. Unequal line counts raise, at the shorter's end.

    Blank lines at the end of a longer file are ignored, since they can shift nothing.
    """
    rows = zip_longest(*(read_lines(path, encoding) for path in paths))
    # For each file, its first blank line that stands beside text: the usual cause of a shift.
    lone_blanks: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        if None in row:
            counts = [number - 1] * len(paths)
            text_left = False
            for rest in chain([row], rows):
                text_left |= any(line and line.strip() for line in rest)
                for index, line in enumerate(rest):
                    counts[index] += line is not None
                    if line is not None and not line.strip():
                        lone_blanks.setdefault(index, counts[index])
            if not text_left:
                return
            raise _count_error([display_name(path) for path in paths], counts, lone_blanks)
        if not all(map(str.strip, row)) and any(map(str.strip, row)):
            for index, line in enumerate(row):
                if not line.strip():
                    lone_blanks.setdefault(index, number)
        yield row


def read_token_pairs(
    source: PathLike, target: PathLike, encoding: str | None = None
) -> tuple[list[list[str]], list[list[str]]]:
    """Read a tokenised corpus into memory: the source's sentences, and the target's."""
    sides: tuple[list[list[str]], list[list[str]]] = [], []
    for pair in read_parallel(source, target, encoding=encoding):
        for side, line in zip(sides, pair, strict=True):
            side.append(list(map(sys.intern, split_tokens(line))))
    return sides


def _count_error(names: list[str], counts: list[int], blanks: dict[int, int]) -> MosesprepError:
    sizes = ", ".join(f"{name} has {count}" for name, count in zip(names, counts, strict=True))
    longest = counts.index(max(counts))
    hint = "each line needs its partner on the same line of the other file"
    if longest in blanks:
        hint = f"line {blanks[longest]} of {names[longest]} is blank, which may be the cause"
    return MosesprepError(f"unequal numbers of lines: {sizes}; {hint}")
