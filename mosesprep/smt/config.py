"""The part of moses.ini that the built-in decoder implements: files, weights and search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.smt.ini import (
    MosesIni,
    feature_arguments,
    parse_number,
    read_ini,
    relative_path,
    with_gz_if_missing,
)
from mosesprep.smt.ini import Weights as Weights
from mosesprep.smt.parameters import PARAMETERS, SWITCHES, suggestion
from mosesprep.text.files.atomic import PathLike

REORDERING = "LexicalReordering0"
DISTORTION = "Distortion0"
LANGUAGE_MODEL = "LM0"
WORD_PENALTY = "WordPenalty0"
PHRASE_PENALTY = "PhrasePenalty0"
UNKNOWN_PENALTY = "UnknownWordPenalty0"
TABLE = "TranslationModel0"

MONOTONE, SWAP, DISCONTINUOUS = range(3)
"""The orientations, in the order of a reordering table's scores."""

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
MAX_PHRASE_LENGTH = 7  # Of the tables that we build.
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

# Sections that we take only with the value that Moses has by default.
_FIXED_SECTIONS = {
    "input-factors": ["0"],
    "output-factors": ["0"],
    "factor-delimiter": ["|"],
    "mapping": ["0 T 0", "T 0"],
    "inputtype": ["0"],
    "xml-input": ["pass-through"],
    "stack-diversity": ["0"],
    "cube-pruning-diversity": ["0"],
}
# These steer Moses's own search or logging, and leave the model as it is.
_SECTIONS_FOR_MOSES = {
    "search-algorithm",
    "threads",
    "verbose",
    "description",
    "no-cache",
    "n-best-factor",
    "cube-pruning-lazy-scoring",
    "cube-pruning-deterministic-search",
}
_MODEL_SECTIONS = {"feature", "feature-add", "weight", "weight-add", "weight-overwrite"}
# Section: the field of `Config`, its type, and its least value.
_SETTINGS = {
    "distortion-limit": ("distortion_limit", int, -1),
    "max-phrase-length": ("max_phrase_length", int, 1),
    "cube-pruning-pop-limit": ("pop_limit", int, 1),
    "stack": ("stack_size", int, 0),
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
    sections_for_moses: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Kept when the file is written again, but of no effect on our decoder."""
    names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """What moses.ini calls each feature of `weights`."""

    @property
    def files(self) -> list[Path]:
        paths = (self.phrase_table, self.language_model, self.reordering_table)
        return [path for path in paths if path is not None]

    def is_in_binary_table(self, file: Path) -> bool:
        """Whether `file` is the reordering table, and the phrase table's binary has its scores."""
        from mosesprep.mapped_file import binary_path  # It loads numpy.

        named = (
            self.reordering_table is not None and file.resolve() == self.reordering_table.resolve()
        )
        return named and binary_path(self.phrase_table).exists()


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
    ini_of(config, path).write()


def ini_of(config: Config, path: PathLike) -> MosesIni:
    """Return the moses.ini that is to stand at `path`."""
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
            line = line.replace("path=*", f"path={relative_path(file, Path(path))}")
        features.append(line)
    settings = {section: getattr(config, name) for section, (name, _, _) in _SETTINGS.items()}
    sections = {
        "input-factors": ["0"],
        "mapping": ["0 T 0"],
        **{section: [str(value)] for section, value in settings.items() if value is not None},
        **config.sections_for_moses,
        "feature": features,
    }
    return MosesIni(Path(path), sections).with_weights(config.weights)


def read_config(path: PathLike) -> Config:
    """Read moses.ini, resolving paths against its folder. What we do not implement is refused."""
    return config_of(read_ini(path))


def config_of(ini: MosesIni) -> Config:
    """Return the model of a moses.ini, or refuse what the built-in decoder does not implement."""
    try:
        features = _parse_features(ini.features)
        settings = _parse_settings(ini)
        for role in (TABLE, LANGUAGE_MODEL):
            if role not in features:
                raise MosesprepError(f"[feature] has no {_FEATURES[role].split()[0]}")
        if limit := features[TABLE].get("table-limit"):
            settings["table_limit"] = parse_number(limit, int, "table-limit", 0)
        weights = _weights_by_role(ini.weights, features)
    except MosesprepError as error:
        raise MosesprepError(f"{ini.path}: {error}") from None
    settings["names"] = {role: arguments["name"] for role, arguments in features.items()}
    files = {
        role: with_gz_if_missing(ini.folder / arguments["path"])
        for role, arguments in features.items()
        if "path" in arguments
    }
    return Config(files[TABLE], files[LANGUAGE_MODEL], files.get(REORDERING), weights, **settings)


def _unsupported(what: str) -> MosesprepError:
    return MosesprepError(f"the built-in decoder does not implement {what}; give --engine moses")


def _parse_settings(ini: MosesIni) -> dict[str, Any]:
    settings: dict[str, Any] = {"distortion_limit": -1, "sections_for_moses": {}}
    for section, content in ini.sections.items():
        value = ini.value(section)
        if section in _SETTINGS:
            name, kind, least = _SETTINGS[section]
            settings[name] = parse_number(value, kind, f"[{section}]", least)
        elif section == "search-algorithm" and value not in ("0", "1"):
            raise _unsupported(f"[{section}] {value}")
        elif section in _SECTIONS_FOR_MOSES:
            settings["sections_for_moses"][section] = content
        elif section not in PARAMETERS and (hint := suggestion(section, PARAMETERS, prefix="")):
            raise MosesprepError(f"the section [{section}] is unknown{hint}")
        elif not (
            section in _MODEL_SECTIONS
            or value in _FIXED_SECTIONS.get(section, [])
            or (section in SWITCHES and not ini.is_on(section))
        ):
            raise _unsupported(f"[{section}] {value}")
    return settings


def _parse_features(lines: list[str]) -> dict[str, dict[str, str]]:
    """Return each feature's arguments, by our name for it."""
    features: dict[str, dict[str, str]] = {}
    for kind, arguments in map(feature_arguments, lines):
        role = _ROLES.get(kind)
        if role is None or role in features:
            raise _unsupported(f"the feature {kind}" if role is None else f"a second {kind}")
        _, allowed = feature_arguments(_FEATURES[role])
        for key, value in arguments.items():
            if not (
                key in _ARGUMENTS_WITHOUT_EFFECT
                or allowed.get(key) in ("*", value)
                or (key == "type" and value in _REORDERING_TYPES)
            ):
                raise _unsupported(f"{kind} with {key}={value}")
        if "path" in allowed and not arguments.get("path"):
            raise MosesprepError(f"{kind} has no path")
        features[role] = {"name": f"{kind}0", **arguments}
    return features


def _weights_by_role(named: Weights, features: dict[str, dict[str, str]]) -> Weights:
    given, weights = dict(named), {}
    for role, arguments in features.items():
        name = arguments["name"]
        # This one weight is not tuned, and Moses lets it be left out.
        values = weights[role] = given.pop(name, (1.0,) if role == UNKNOWN_PENALTY else ())
        stated = arguments.get("num-features", str(len(DEFAULT_WEIGHTS[role])))
        if len(values) != parse_number(stated, int, "num-features", 1):
            raise MosesprepError(f"[weight] has {len(values)} values for {name}, not {stated}")
        if max(map(abs, values)) > _MAX_WEIGHT:
            raise MosesprepError(f"a weight of {name} is beyond the limit of ±{_MAX_WEIGHT:g}")
    if given:
        raise MosesprepError(f"[weight] names {next(iter(given))}, which is not in [feature]")
    return weights
