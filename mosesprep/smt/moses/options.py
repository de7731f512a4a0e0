"""A system's `moses-options`: one string for train-model.perl, OSM-Train.perl and the decoder."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.smt.ini import (
    MosesIni,
    change_paths,
    feature_arguments,
    fits_ini,
    flag_lines,
    named_files,
    paths_seen_by,
    relative_path,
)
from mosesprep.smt.moses.reordering import DEFAULT_REORDERING, ReorderingModel, reordering_models
from mosesprep.smt.parameters import (
    DECISION_RULES,
    PARAMETERS,
    SEARCH_PARAMETERS,
    split_flags,
    suggestion,
)
from mosesprep.text.files.atomic import PathLike

OSM_FILE = "osm.bin"
DEFAULT_OSM_ORDER = 5

_COUNT = (r"[1-9]\d*", "a whole number from 1 up")
_NUMBER = (r"\d+(\.\d+)?", "a number")
_NOTHING = ("", "no value")
# Each option's value, as a pattern and in words. Moses's scripts paste these values into shell
# commands, and pass over a misspelt option of `score`, so only what is listed gets through.
_TRAINING = {
    "max-phrase-length": _COUNT,
    "reordering": (r"[a-z,-]+", f"a model such as {DEFAULT_REORDERING}"),
    "reordering-smooth": (r"\d+(\.\d+)?u?", "a number"),
    "no-word-alignment": _NOTHING,
    "cores": _COUNT,
    "parallel": _NOTHING,
    "sort-buffer-size": (r"\d+[%bKMGT]?", "a size such as 2G"),
    "sort-batch-size": _COUNT,
    "sort-parallel": _COUNT,
    "sort-compress": ("gzip|pigz|bzip2|xz|zstd|lzop", "a compressor such as gzip"),
}
_INNER = {
    "score-options": {
        **dict.fromkeys(("GoodTuring", "KneserNey", "NoLex", "OnlyDirect"), _NOTHING),
        **dict.fromkeys(("PhraseCount", "LowCountFeature", "UnalignedPenalty"), _NOTHING),
        "MinCount": _NUMBER,
        "MinScore": (r"[02]:[\d.e-]+(,[02]:[\d.e-]+)?", "limits such as 2:0.0001"),
        "CountBinFeature": (r"\d+( \d+)*", "whole numbers"),
    },
    "extract-options": {
        "SingleWordHeuristic": _NOTHING,
        "Placeholders": (r"[\w@,]+", "tokens such as @num@"),
    },
}
_OSM_ORDER = (r"|yes|true|[3-6]", "an order from 3 to 6")  # The script prunes trigrams.
_OSM = ("osm", "osm-order", "operation-sequence-model", "operation-sequence-model-order")
_MODEL = {
    **dict.fromkeys(_OSM, _OSM_ORDER),
    "no-good-turing": _NOTHING,
    "lm": (r"0:\d+:[^:\s]+(:(8|9|KENLM))?", "0:ORDER:FILE:8"),
    "lmodel-oov-feature": _NOTHING,
    "osm-model": (r"\S+", "the file of a trained model; -osm trains one"),
}
_INI_LINES = {"config-add-feature-lines": "feature-add", "config-add-weight-lines": "weight-add"}
_KNOWN = {*_TRAINING, *_INNER, *_MODEL, *_INI_LINES, *SEARCH_PARAMETERS}

Flag = tuple[str, list[str]]


@dataclass(frozen=True)
class MosesOptions:
    """Checked options, by their long names. Paths in them count from `folder`."""

    flags: Sequence[Flag] = ()
    folder: Path = field(default_factory=Path)
    written: str = ""

    def values(self, *names: str) -> list[str]:
        """What each use of these options was given."""
        return [" ".join(values) for name, values in self.flags if name in names]

    @property
    def reordering(self) -> list[ReorderingModel]:
        return reordering_models([DEFAULT_REORDERING, *self.values("reordering")][-1])

    @property
    def osm_order(self) -> int | None:
        """The order of the operation sequence model to train, if any."""
        given = self.values(*_OSM)
        return [DEFAULT_OSM_ORDER, *map(int, filter(str.isdigit, given))][-1] if given else None

    @property
    def training_arguments(self) -> list[str]:
        """The part for train-model.perl."""
        return [
            "=".join([f"--{name}", *values])
            for name, values in self.flags
            if name in _TRAINING or name in _INNER
        ]

    @property
    def allows_good_turing(self) -> bool:
        """Whether the tables keep the default smoothing."""
        chosen = re.search("GoodTuring|KneserNey", " ".join(self.values("score-options")))
        return not (chosen or self.values("no-good-turing"))

    @property
    def training_key(self) -> str:
        """Equal for options that give the same tables."""
        osm = [f"--osm={self.osm_order}"] if self.osm_order else []
        unsmoothed = ["--no-good-turing"] if self.values("no-good-turing") else []
        return shlex.join([*self.training_arguments, *osm, *unsmoothed])

    @property
    def decoder_flags(self) -> list[Flag]:
        return [flag for flag in self.flags if flag[0] in SEARCH_PARAMETERS]

    @property
    def files(self) -> list[Path]:
        """The user's files that the options name."""
        names = paths_seen_by(self.with_paths)
        return [file for name in names for file in named_files(self.folder / name)]

    def text(self, folder: PathLike) -> str:
        """The same options, for a command that runs in `folder`."""
        if not paths_seen_by(self.with_paths):
            return self.written

        def from_there(name: str) -> str:
            path = (self.folder / name).absolute()
            return str(path) if fits_ini(str(path)) else relative_path(path, Path(folder, "ini"))

        flags = self.with_paths(from_there).flags
        return shlex.join(word for name, values in flags for word in (f"-{name}", *values))

    def with_paths(self, change: Callable[[str], str]) -> "MosesOptions":
        """Replace each file name."""

        def changed(name: str, value: str) -> str:
            if name == "lm":
                factor, order, path, *kind = value.split(":")
                return ":".join([factor, order, change(path), *kind])
            if name in ("feature-add", "feature-overwrite"):
                return change_paths(value, change)
            return change(value) if name in ("osm-model", "weight-file") else value

        flags = [(name, [changed(name, value) for value in values]) for name, values in self.flags]
        return MosesOptions(flags, self.folder)


def parse_options(text: str, folder: PathLike = "") -> MosesOptions:
    """Split `text` as a shell would, and refuse what Moses would reject or pass over."""
    try:
        flags = [_checked(name, values) for name, values in split_flags(shlex.split(text))]
        options = MosesOptions(flags, Path(folder), text)
        osm = options.osm_order or options.values("osm-model")
        if osm and options.values("no-word-alignment"):
            raise MosesprepError("an operation sequence model needs the phrases' word alignment")
        if sum(map(MosesIni(Path(), dict(flags)).is_on, DECISION_RULES)) > 1:
            raise MosesprepError("give only one of -mbr, -lmbr and -consensus-decoding")
        options.files  # noqa: B018 - raises for a missing one.
    except (MosesprepError, ValueError) as error:
        raise MosesprepError(f"moses-options: {error}") from None
    return options


def _checked(name: str, values: list[str]) -> Flag:
    if name in _INI_LINES:
        return _checked(_INI_LINES[name], " ".join(values).strip("; ").split(";"))
    if name in _INNER:
        return name, [_checked_inner(name, " ".join(values))]
    if name in _TRAINING or name in _MODEL:
        _check_value(f"-{name}", values, *(_TRAINING | _MODEL)[name])
        if name == "reordering":
            reordering_models(values[0])
        return name, values
    if name in SEARCH_PARAMETERS:
        lines = flag_lines(name, values)
        if name in ("feature-add", "feature-overwrite"):
            for line in lines:
                feature_arguments(line)
        return name, lines
    if name in PARAMETERS:
        raise MosesprepError(f"-{name} changes what the decoder reads or writes, so it is refused")
    hint = suggestion(name, _KNOWN)
    for outer, inner in _INNER.items():
        if name in inner:
            hint = f"; write -{outer} '--{name}'"
    raise MosesprepError(f"-{name} is not an option of phrase-based training or search{hint}")


def _checked_inner(outer: str, text: str) -> str:
    words = []
    for name, values in split_flags(text.split()):
        if name not in _INNER[outer]:
            hint = suggestion(name, _INNER[outer], "--") or f"; it has {', '.join(_INNER[outer])}"
            raise MosesprepError(f"-{outer} has no --{name}{hint}")
        _check_value(f"--{name}", values, *_INNER[outer][name])
        words += [f"--{name}", *values]
    if not words:
        raise MosesprepError(f"-{outer} needs a value, such as '--{next(iter(_INNER[outer]))}'")
    return " ".join(words)


def _check_value(flag: str, values: list[str], pattern: str, wanted: str) -> None:
    if not re.fullmatch(pattern, " ".join(values), re.ASCII):
        raise MosesprepError(f"{flag} takes {wanted}, not {' '.join(values)!r}")
