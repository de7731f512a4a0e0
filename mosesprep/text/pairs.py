"""Corpora: files whose lines belong together, or one table, translation memory or archive."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.compression import FORMATS, Member, unpacked_name, zip_members
from mosesprep.text.lines import display_name, read_lines, split_tokens

_XLIFF_ENDINGS = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
PAIR_ENDINGS = (".tsv", ".csv", ".xlsx", ".tmx", ".po", *_XLIFF_ENDINGS)
# Spreadsheets save tables under these names too.
_NAMED_ENDINGS = (*PAIR_ENDINGS, ".xlsm", ".txt", ".tab")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_ABOUT = re.compile("_|readme|licen[cs]e|copying", re.IGNORECASE)


@dataclass(frozen=True)
class Corpus:
    """Parallel text, with the file of each side. `languages` is set if one file holds them all."""

    files: tuple[Path, ...]
    languages: tuple[str, ...] = ()
    members: tuple[Member, ...] = ()
    """If that file is a zip archive: its one table, or its file for each side."""

    def rows(self, encoding: str | None = None) -> Iterator[tuple[str, ...]]:
        """Yield the sides' sentences together, without holding them all."""
        paths = self.members or self.files
        ending = _ending(paths[0])
        if not self.languages or ending not in _NAMED_ENDINGS:
            return read_parallel(*paths, encoding=encoding)
        if ending == ".tmx":
            from mosesprep.text.formats.translation_units import read_tmx

            return read_tmx(paths[0], self.languages, encoding)
        if ending in _XLIFF_ENDINGS:
            from mosesprep.text.formats.xliff import read_xliff

            return read_xliff(paths[0], self.languages, encoding)
        if ending == ".po":
            from mosesprep.text.formats.gettext import read_po

            return read_po(paths[0], self.languages, encoding)
        from mosesprep.text.formats.tables import read_delimited, read_workbook

        read = read_workbook if ending.startswith(".xls") else read_delimited
        return read(paths[0], self.languages, encoding)


def find_corpus(stem: PathLike, languages: Sequence[str]) -> Corpus:
    """Find `STEM.language` for each language, or else one file of pairs by its name or stem.

    In a zip archive of several corpora, one is named as `corpora.zip/train`.
    """
    if not _existing(f"{stem}.{languages[0]}") and (found := _one_file(Path(stem), languages[0])):
        is_zip = found.suffix.lower() == ".zip"
        inner = Path(stem).relative_to(found) if found in Path(stem).parents else None
        members = _corpus_members(found, inner, languages) if is_zip else ()
        return Corpus((found,) * len(languages), tuple(languages), members)
    return Corpus(tuple(corpus_file(stem, language) for language in languages))


def holds_pairs(file: PathLike) -> bool:
    """Tell by its ending whether a file holds both sides of a corpus."""
    return _ending(file) in PAIR_ENDINGS


def corpus_file(stem: PathLike, language: str) -> Path:
    """Find `STEM.language`, or else that name with the ending of a compressed file."""
    if found := _existing(f"{stem}.{language}"):
        return found[0]
    raise MosesprepError(
        f"{stem}.{language} does not exist; a corpus is named by its stem, the path without "
        f".{language}, or is one TSV, CSV, XLSX, TMX, XLIFF, PO or zip file"
    )


def _existing(name: str) -> list[Path]:
    return [path for packed in ("", *FORMATS) if (path := Path(name + packed)).exists()]


def _ending(path: PathLike) -> str:
    return unpacked_name(path).suffix.lower()


def _one_file(stem: Path, language: str) -> Path | None:
    for path in (stem, *stem.parents):
        if path.suffix.lower() == ".zip" and path.is_file():
            return path
    if _ending(stem) in _OTHER_SPREADSHEETS and stem.is_file():
        raise MosesprepError(f"{stem}: this kind of spreadsheet is not read; save it as XLSX")
    if _ending(stem) in _NAMED_ENDINGS:
        if not stem.is_file():
            raise MosesprepError(f"{stem} is not a file, and {stem}.{language} does not exist")
        return stem
    names = [path for ending in PAIR_ENDINGS for path in _existing(f"{stem}{ending}")]
    found = list(filter(Path.is_file, names or [Path(f"{stem}.zip")]))
    if len(found) > 1:
        raise MosesprepError(f"both {found[0]} and {found[1]} exist; name one in full")
    return next(iter(found), None)


def _corpus_members(
    archive: Path, inner: Path | None, languages: Sequence[str]
) -> tuple[Member, ...]:
    """Find the one corpus of an archive, or the one whose stem or name there is `inner`."""
    listed = zip_members(archive)
    members = {unpacked_name(member).as_posix(): member for member in listed}
    members |= {member.name: member for member in listed if member.name in members}
    first = f".{languages[0]}"
    stems = [name.removesuffix(first) for name in members if name.endswith(first)]
    corpora = {
        stem: tuple(members[f"{stem}.{language}"] for language in languages)
        for stem in stems
        if all(f"{stem}.{language}" in members for language in languages)
    }
    corpora |= {
        name: (member,)
        for name, member in members.items()
        if Path(name).suffix.lower() in _NAMED_ENDINGS and not _ABOUT.match(Path(name).name)
    }
    if not corpora:
        sides = " and ".join(f"NAME.{language}" for language in languages)
        raise MosesprepError(f"{archive} holds neither {sides}, nor a table or TMX file")
    chosen = [name for name in corpora if inner is None or Path(name) == unpacked_name(inner)]
    if len(chosen) != 1:
        raise MosesprepError(
            f"{archive} holds {', '.join(list(corpora)[:5])}; "
            f"name one corpus, such as {archive / next(iter(corpora))}"
        )
    return corpora[chosen[0]]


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
