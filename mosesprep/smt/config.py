"""moses.ini: which files make a model, its weights, and its search settings."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, split_tokens, write_lines

REORDERING = "LexicalReordering0"
DISTORTION = "Distortion0"
LANGUAGE_MODEL = "LM0"
WORD_PENALTY = "WordPenalty0"
PHRASE_PENALTY = "PhrasePenalty0"
UNKNOWN_PENALTY = "UnknownWordPenalty0"
TABLE = "TranslationModel0"

MONOTONE, SWAP, DISCONTINUOUS = range(3)
"""The orientations, in the order of a reordering table's scores."""

Weights = Mapping[str, tuple[float, ...]]

DEFAULT_WEIGHTS: Weights = {
    UNKNOWN_PENALTY: (1.0,),
    WORD_PENALTY: (-1.0,),
    PHRASE_PENALTY: (0.2,),
    TABLE: (0.2,) * 4,
    REORDERING: (0.3,) * 6,
    DISTORTION: (0.3,),
    LANGUAGE_MODEL: (0.5,),
}
DEFAULT_DISTORTION_LIMIT = 6
DEFAULT_TABLE_LIMIT = 20
MAX_N_BEST = 10_000
MAX_POP_LIMIT = 50_000
DEFAULT_POP_LIMIT = 400
DEFAULT_TUNING_ROUNDS = 5
_MAX_WEIGHT = 1e20  # Scores are summed in single precision.

# Each feature's line, with the only values that we implement. `*` stands for any value.
_FEATURES = {
    UNKNOWN_PENALTY: "UnknownWordPenalty",
    WORD_PENALTY: "WordPenalty",
    PHRASE_PENALTY: "PhrasePenalty",
    TABLE: "PhraseDictionaryMemory name=* num-features=* path=* input-factor=0 output-factor=0 "
    "table-limit=*",
    REORDERING: "LexicalReordering name=* num-features=6 type=wbe-msd-bidirectional-fe-allff "
    "input-factor=0 output-factor=0 path=*",
    DISTORTION: "Distortion",
    LANGUAGE_MODEL: "KENLM name=* factor=0 path=*",
}
_ROLES = {line.split()[0]: role for role, line in _FEATURES.items()}
_ARGUMENTS_WITHOUT_EFFECT = {"name", "order", "lazyken", "load"}
# Word-based and phrase-based orientations differ in training only.
_REORDERING_TYPES = {
    f"{kind}msd-bidirectional-fe{end}" for kind in ("", "wbe-", "phrase-") for end in ("", "-allff")
}

_FIXED_SECTIONS = {"input-factors": ["0"], "mapping": ["0 T 0", "T 0"], "inputtype": ["0"]}
_SECTIONS_FOR_MOSES = {"search-algorithm", "threads", "verbose", "v"}
# Section: the field of `Config`, its type, and its least value.
_SETTINGS = {
    "distortion-limit": ("distortion_limit", int, -1),
    "max-phrase-length": ("max_phrase_length", int, 1),
    "cube-pruning-pop-limit": ("pop_limit", int, 1),
    "stack": ("stack_size", int, 1),
    "beam-threshold": ("beam_threshold", float, 0),
}


@dataclass(frozen=True)
class Config:
    """A phrase-based model. A feature is in use if it has weights; None leaves a default."""

    phrase_table: Path
    language_model: Path
    reordering_table: Path | None
    weights: Weights
    distortion_limit: int = DEFAULT_DISTORTION_LIMIT
    """0 is monotone, and -1 is no limit."""
    table_limit: int = DEFAULT_TABLE_LIMIT
    """How many translations of a phrase are tried; 0 is all."""
    max_phrase_length: int | None = None
    pop_limit: int | None = None
    stack_size: int | None = None
    beam_threshold: float | None = None
    sections_for_moses: Mapping[str, list[str]] = field(default_factory=dict)
    """Kept when the file is written again, but of no effect on our decoder."""

    @property
    def files(self) -> list[Path]:
        paths = (self.phrase_table, self.language_model, self.reordering_table)
        return [path for path in paths if path is not None]


def default_config(
    phrase_table: PathLike, language_model: PathLike, reordering_table: PathLike | None = None
) -> Config:
    """The model that Moses's `train-model.perl` would set up from these files."""
    weights = dict(DEFAULT_WEIGHTS)
    if reordering_table is None:
        del weights[REORDERING]
    reordering = None if reordering_table is None else Path(reordering_table)
    return Config(Path(phrase_table), Path(language_model), reordering, weights)


def write_config(config: Config, path: PathLike) -> None:
    """Write moses.ini. Its paths are relative to its folder, so the folder may be moved."""
    write_lines(path, format_config(config, path))


def format_config(config: Config, path: PathLike) -> list[str]:
    """Return the lines of a moses.ini that is to stand at `path`."""
    files = {
        TABLE: config.phrase_table,
        REORDERING: config.reordering_table,
        LANGUAGE_MODEL: config.language_model,
    }
    features = []
    for role, weights in config.weights.items():
        line = _FEATURES[role].replace("name=*", f"name={role}")
        line = line.replace("num-features=*", f"num-features={len(weights)}")
        line = line.replace("table-limit=*", f"table-limit={config.table_limit}")
        if file := files.get(role):
            line = line.replace("path=*", f"path={_relative_path(file, Path(path))}")
        features.append(line)
    settings = {section: getattr(config, name) for section, (name, _, _) in _SETTINGS.items()}
    sections = {
        "input-factors": ["0"],
        "mapping": ["0 T 0"],
        **{section: [str(value)] for section, value in settings.items() if value is not None},
        **config.sections_for_moses,
        "feature": features,
        "weight": [
            " ".join([f"{role}=", *(str(float(weight)) for weight in weights)])
            for role, weights in config.weights.items()
        ],
    }
    lines = ["# Paths are relative to this file's folder: start Moses there."]
    for section, content in sections.items():
        lines += ["", f"[{section}]", *content]
    return lines


def _folder_of(ini: Path) -> Path:
    return ini.resolve().parent


def _relative_path(file: Path, ini: Path) -> str:
    relative = os.path.relpath(file.parent.resolve() / file.name, _folder_of(ini))
    if any(character in relative for character in " \t\r\n#"):
        raise MosesprepError(
            f"a path in moses.ini cannot hold a space or '#', but the way from {ini} to {file} "
            f"is {relative!r}; write the ini into the model's folder, or rename the file"
        )
    return Path(relative).as_posix()


def read_config(path: PathLike) -> Config:
    """Read moses.ini, resolving paths against its folder. What we do not implement is refused."""
    lines = [" ".join(split_tokens(line.partition("#")[0])) for line in read_lines(path)]
    try:
        return _parse(_split_sections(lines), _folder_of(Path(path)))
    except MosesprepError as error:
        raise MosesprepError(f"{path}: {error}") from None


def _split_sections(lines: list[str]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    content = None
    for number, line in enumerate(lines, 1):
        if line.startswith("[") and line.endswith("]"):
            content = sections.setdefault(line[1:-1], [])
        elif line and content is None:
            raise MosesprepError(f"line {number} is in no [section]; is this a moses.ini?")
        elif line and content is not None:
            content.append(line)
    return sections


def _unsupported(what: str) -> MosesprepError:
    return MosesprepError(f"the built-in decoder does not implement {what}; use Moses for it")


def _parse(sections: dict[str, list[str]], folder: Path) -> Config:
    features = _parse_features(sections.pop("feature", []))
    weight_lines = sections.pop("weight", [])
    settings: dict[str, Any] = {"distortion_limit": -1, "sections_for_moses": {}}
    for section, content in sections.items():
        value = " ".join(content)
        if section in _SETTINGS:
            name, kind, least = _SETTINGS[section]
            settings[name] = _number(value, kind, f"[{section}]", least)
        elif section == "search-algorithm" and value not in ("0", "1"):
            raise _unsupported(f"[{section}] {value}")
        elif section in _SECTIONS_FOR_MOSES:
            settings["sections_for_moses"][section] = content
        elif value not in _FIXED_SECTIONS.get(section, []):
            raise _unsupported(f"[{section}] {value}".strip())
    for role in (TABLE, LANGUAGE_MODEL):
        if role not in features:
            raise MosesprepError(f"[feature] has no {_FEATURES[role].split()[0]}")
    if limit := features[TABLE].get("table-limit"):
        settings["table_limit"] = _number(limit, int, "table-limit", 0)
    files = {role: folder / found["path"] for role, found in features.items() if "path" in found}
    weights = _parse_weights(weight_lines, features)
    return Config(files[TABLE], files[LANGUAGE_MODEL], files.get(REORDERING), weights, **settings)


def _parse_features(lines: list[str]) -> dict[str, dict[str, str]]:
    """Return each feature's arguments, by our name for it."""
    features: dict[str, dict[str, str]] = {}
    for kind, *arguments in map(split_tokens, lines):
        role = _ROLES.get(kind)
        if role is None or role in features:
            raise _unsupported(f"the feature {kind}" if role is None else f"a second {kind}")
        allowed = dict(argument.split("=") for argument in _FEATURES[role].split()[1:])
        features[role] = {"name": f"{kind}0"}
        for argument in arguments:
            key, equals, value = argument.partition("=")
            if not equals:
                raise MosesprepError(
                    f"{kind} has {argument!r} where key=value belongs; paths cannot hold spaces"
                )
            if not (
                key in _ARGUMENTS_WITHOUT_EFFECT
                or allowed.get(key) in ("*", value)
                or (key == "type" and value in _REORDERING_TYPES)
            ):
                raise _unsupported(f"{kind} with {argument}")
            features[role][key] = value
        if "path" in allowed and not features[role].get("path"):
            raise MosesprepError(f"{kind} has no path")
    return features


def _parse_weights(lines: list[str], features: dict[str, dict[str, str]]) -> Weights:
    given = {name.strip(): rest.split() for name, _, rest in (x.partition("=") for x in lines)}
    weights = {}
    for role, arguments in features.items():
        name = arguments["name"]
        # This one weight is not tuned, and Moses lets it be left out.
        values = given.pop(name, ["1"] if role == UNKNOWN_PENALTY else [])
        stated = arguments.get("num-features", str(len(DEFAULT_WEIGHTS[role])))
        if len(values) != _number(stated, int, "num-features", 1):
            raise MosesprepError(f"[weight] has {len(values)} values for {name}, not {stated}")
        weights[role] = tuple(_number(value, float, f"a weight of {name}") for value in values)
        if max(map(abs, weights[role])) > _MAX_WEIGHT:
            raise MosesprepError(f"a weight of {name} is beyond the limit of ±{_MAX_WEIGHT:g}")
    if given:
        raise MosesprepError(f"[weight] names {next(iter(given))}, which is not in [feature]")
    return weights


def _number(text: str, kind: type, what: str, least: float = -math.inf) -> Any:
    try:
        if math.isfinite(value := kind(text)) and value >= least:
            return value
    except (ValueError, OverflowError):
        pass
    wanted = "a whole number" if kind is int else "a number"
    bound = f" from {least} up" if math.isfinite(least) else ""
    raise MosesprepError(f"{what} must be {wanted}{bound}, not {text!r}")
