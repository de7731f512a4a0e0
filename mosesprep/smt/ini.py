"""Any moses.ini, as its sections. What they mean is left to an engine."""

import glob
import logging
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from mosesprep.errors import MosesprepError
from mosesprep.smt.parameters import (
    LONG_NAMES,
    NUMBERS,
    PARAMETERS,
    SWITCHES,
    TEXTS,
    split_flags,
    suggestion,
)
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, split_tokens, write_lines

Weights = Mapping[str, tuple[float, ...]]

_FILE_ARGUMENT = re.compile(r"(?<!\S)([\w-]*(?:path|[fF]ile)=)(\S+)")
_FILE_SECTIONS = ("weight-file", "unknown-lhs")
_FEATURE_SECTIONS = ("feature", "feature-add", "feature-overwrite")
_WEIGHT_SECTIONS = ("weight-add", "weight", "weight-overwrite")
_BINARY_ENDINGS = (
    ".minphr",
    ".minlexr",
    *(f".binlexr.{part}" for part in ("idx", "srctree", "tgtdata", "voc0", "voc1")),
)
_TRUTH = {"true": True, "yes": True, "y": True, "1": True}
_TRUTH |= {"false": False, "no": False, "n": False, "0": False}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class MosesIni:
    """The lines of each section of the file at `path`, whose folder relative paths count from."""

    path: Path
    sections: Mapping[str, Sequence[str]]

    @property
    def folder(self) -> Path:
        return self.path.resolve().parent

    @property
    def features(self) -> list[str]:
        return [*self.sections.get("feature", ()), *self.sections.get("feature-add", ())]

    @property
    def file_names(self) -> list[str]:
        return paths_seen_by(self.with_paths)

    @property
    def files(self) -> list[Path]:
        return [with_gz_if_missing(self.folder / name) for name in self.file_names]

    @property
    def weights(self) -> Weights:
        """Each feature's weights, after `[weight-add]` and `[weight-overwrite]`."""
        weights: dict[str, tuple[float, ...]] = {}
        for section in _WEIGHT_SECTIONS:
            text = " ".join(self.sections.get(section, ()))
            stray, *parts = re.split(r"(\S+?) ?=", text)
            if stray.strip():
                raise MosesprepError(f"[{section}] has {stray.strip()!r} where Name= belongs")
            for name, values in zip(parts[::2], parts[1::2], strict=True):
                old = weights.get(name, ())
                weights[name] = tuple(
                    old[index]
                    if value == "x" and index < len(old)  # mert-moses.pl's "as before".
                    else parse_number(value, float, f"a weight of {name}")
                    for index, value in enumerate(values.split())
                )
        return weights

    def value(self, section: str) -> str:
        """A section's content on one line; empty if there is none."""
        return " ".join(self.sections.get(section, ()))

    def is_on(self, section: str) -> bool:
        return _TRUTH.get(self.value(section).lower(), False)

    def with_sections(self, sections: Mapping[str, Sequence[str]]) -> Self:
        """Replace these sections; one without lines is removed."""
        merged = {**self.sections, **sections}
        return replace(self, sections={name: lines for name, lines in merged.items() if lines})

    def with_weights(self, weights: Weights) -> Self:
        """Make these the only weights."""
        lines = [" ".join([f"{name}=", *map(str, map(float, v))]) for name, v in weights.items()]
        return self.with_sections({**dict.fromkeys(_WEIGHT_SECTIONS, ()), "weight": lines})

    def with_flags(self, words: Sequence[str]) -> Self:
        """Apply a command line of the Moses decoder, such as `["-dl", "0", "-mbr"]`."""
        ini = self
        for name, values in split_flags(words):
            ini = ini.with_flag(name, values)
        return ini

    def with_flag(self, name: str, values: Sequence[str]) -> Self:
        """Apply one flag, by its long name. Features and weights go into their own sections."""
        lines = flag_lines(name, values)
        if name == "feature-add":
            return self.with_sections({"feature": [*self.sections.get("feature", ()), *lines]})
        if name == "feature-overwrite":
            lines = [*self.sections.get(name, ()), *lines]
        if name in ("weight-add", "weight-overwrite"):
            plain = self.with_weights(self.weights)
            return self.with_weights(plain.with_sections({name: lines}).weights)
        return self.with_sections({name: lines})

    def with_paths(self, change: Callable[[str], str]) -> Self:
        """Replace each file name."""
        sections = dict(self.sections)
        for name, lines in self.sections.items():
            if name in _FEATURE_SECTIONS:
                sections[name] = [change_paths(line, change) for line in lines]
            elif name in _FILE_SECTIONS:
                sections[name] = list(map(change, lines))
        return replace(self, sections=sections)

    def moved_to(self, path: PathLike) -> Self:
        """The same model, for a file at `path`. Absolute paths stay as they are."""
        moved = self.with_paths(lambda name: path_from(name, self.folder, Path(path)))
        return replace(moved, path=Path(path))

    def write(self) -> None:
        lines = ["# Paths are relative to this file's folder: start Moses there."]
        for name in sorted(self.sections, key=lambda name: (name == "weight", name == "feature")):
            lines += ["", f"[{name}]", *self.sections[name]]
        write_lines(self.path, lines)


def read_ini(path: PathLike) -> MosesIni:
    """Read moses.ini as Moses does."""
    sections: dict[str, list[str]] = {}
    content = None
    for number, raw in enumerate(read_lines(path), 1):
        line = " ".join(split_tokens(raw.partition("#")[0]))
        if header := re.match(r"\[(.*?)\]", line):
            content = sections.setdefault(header[1], [])
        elif line and content is None:
            raise MosesprepError(f"{path}: line {number} is in no [section]; is this a moses.ini?")
        elif line and content is not None:
            content.append(line)
    # mert-moses.pl saves its decoder flags as sections. Moses lets short names pass, unread.
    for short in sorted(sections.keys() & LONG_NAMES.keys()):
        value, name = sections.pop(short), LONG_NAMES[short]
        if name != "verbose" and value != sections.get(name):
            log.warning(
                "warning: %s: [%s] has no effect, in Moses as here; write [%s]", path, short, name
            )
    return MosesIni(Path(path), {name: lines for name, lines in sections.items() if lines})


def flag_lines(name: str, values: Sequence[str]) -> list[str]:
    """Check a decoder flag, and return the lines of the section that does the same."""
    if name not in PARAMETERS:
        raise MosesprepError(f"Moses has no option -{name}{suggestion(name, PARAMETERS)}")
    lines = [" ".join(value.split()) for value in values]
    if any("#" in line or line.startswith("[") for line in lines):
        raise MosesprepError(f"moses.ini cannot hold the '#' or '[' in the value of -{name}")
    if not all(lines) or (name in TEXTS and not lines):
        raise MosesprepError(f"-{name} needs a value")
    if name in NUMBERS:
        parse_number(" ".join(lines), NUMBERS[name], f"-{name}", -1 if "dist" in name else 0)
    if name in SWITCHES and lines and " ".join(lines).lower() not in _TRUTH:
        raise MosesprepError(f"-{name} takes no value, or true or false; not {' '.join(lines)!r}")
    return lines or ["true"]  # Moses does not notice an empty section.


def feature_arguments(line: str) -> tuple[str, dict[str, str]]:
    """Split a line of `[feature]` into the feature's kind and its arguments."""
    kind, *arguments = line.split(" ")
    for argument in arguments:
        if "=" not in argument:
            raise MosesprepError(
                f"{kind} has {argument!r} where key=value belongs; paths cannot hold spaces"
            )
    return kind, dict(argument.split("=", 1) for argument in arguments)


def feature_names(lines: Iterable[str]) -> list[str]:
    """The name that each feature's weights go by: its own, or its kind and a number."""
    names = []
    unnamed: list[str] = []
    for kind, arguments in map(feature_arguments, lines):
        names.append(arguments.get("name", f"{kind}{unnamed.count(kind)}"))
        if "name" not in arguments:
            unnamed.append(kind)
    return names


def change_paths(feature: str, change: Callable[[str], str]) -> str:
    """Replace each file name in a line of `[feature]`."""
    return _FILE_ARGUMENT.sub(lambda found: found[1] + change(found[2]), feature)


def paths_seen_by(with_paths: Callable[[Callable[[str], str]], object]) -> list[str]:
    """The file names that a `with_paths` method would replace."""
    names: list[str] = []

    def note(name: str) -> str:
        names.append(name)
        return name

    with_paths(note)
    return names


def with_gz_if_missing(path: Path) -> Path:
    """Moses's scripts and tables find `NAME.gz` by `NAME`."""
    packed = Path(f"{path}.gz")
    return packed if not exists(path) and exists(packed) else path


def exists(path: Path) -> bool:
    """Whether a model's file is there, as text or as our decoder's binary."""
    if path.exists():
        return True
    from mosesprep.mapped_file import model_exists  # It loads numpy.

    return model_exists(path)


def named_files(path: Path) -> list[Path]:
    """The files that Moses reads for `path`: a binary table is named without its endings."""
    binary = [Path(f"{path}{end}") for end in _BINARY_ENDINGS]
    if found := [file for file in (with_gz_if_missing(path), *binary) if file.exists()]:
        return found
    if exists(text := with_gz_if_missing(path)):
        raise MosesprepError(f"Moses needs {text}; it cannot read our binary form")
    # Other formats, such as suffix arrays, are named by the start of their files' names.
    if found := sorted(path.parent.glob(f"{glob.escape(path.name)}.*")):
        return found
    raise MosesprepError(f"{path} does not exist")


def path_from(name: str, folder: Path, ini: Path) -> str:
    """Rewrite a path that counts from `folder` for a moses.ini at `ini`, unless it is absolute."""
    return name if Path(name).is_absolute() else relative_path(folder / name, ini)


def fits_ini(name: str) -> bool:
    return not any(character in name for character in " \t\r\n#")


def relative_path(file: Path, ini: Path) -> str:
    """The name of `file` in a moses.ini that stands at `ini`."""
    relative = os.path.relpath(file.parent.resolve() / file.name, ini.resolve().parent)
    if not fits_ini(relative):
        raise MosesprepError(
            f"a path in moses.ini cannot hold a space or '#', but the way from {ini} to {file} "
            f"is {relative!r}; write the ini into the model's folder, or rename the file"
        )
    return Path(relative).as_posix()


def parse_number(text: str, kind: type, what: str, least: float = -math.inf) -> Any:
    try:
        if math.isfinite(value := kind(text)) and value >= least:
            return value
    except (ValueError, OverflowError):
        pass
    wanted = "a whole number" if kind is int else "a number"
    bound = f" from {least} up" if math.isfinite(least) else ""
    raise MosesprepError(f"{what} must be {wanted}{bound}, not {text!r}")
