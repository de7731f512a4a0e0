"""Reading the TOML files of `experiment --define`."""

import difflib
import tomllib
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import OWN_NAMES
from mosesprep.pipeline.plan import SYSTEM_NAME
from mosesprep.pipeline.settings import CHOICES, check_choice
from mosesprep.pipeline.systems import BUILT_IN, Definition
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines

MAX_SYSTEMS = 100
_DEFAULTS = {
    field.name.replace("_", "-"): field.default
    for field in fields(Definition)
    if field.name != "file"
}


def read_definitions(paths: Iterable[PathLike]) -> dict[str, Definition]:
    """Return the systems that the files define, in their order."""
    definitions: dict[str, Definition] = {}
    # Some file systems ignore case, and each system gets a folder.
    taken = {name.lower() for name in (*OWN_NAMES, *BUILT_IN)}
    for path in map(Path, paths):
        try:
            tables = tomllib.loads("\n".join(read_lines(path)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise MosesprepError(f"{path} is not valid TOML: {error}") from None
        if not tables:
            raise MosesprepError(f"{path} defines no system; begin each with a line such as [mine]")
        for name, table in tables.items():
            try:
                if name.lower() in taken:
                    raise MosesprepError("this name is taken; choose another")
                definitions[name] = _definition(name, table, path.absolute())
            except MosesprepError as error:
                raise MosesprepError(f"{path}, [{name}]: {error}") from None
            taken.add(name.lower())
    if len(definitions) > MAX_SYSTEMS:
        raise MosesprepError(f"{len(definitions)} systems are defined; the limit is {MAX_SYSTEMS}")
    return definitions


def _definition(name: str, table: Any, file: Path) -> Definition:
    if not isinstance(table, dict):
        raise MosesprepError("this key belongs to no system; put a line such as [mine] above it")
    if not SYSTEM_NAME.fullmatch(name) or any(isinstance(v, dict) for v in table.values()):
        raise MosesprepError("a system's name has up to 40 letters, digits, _ and -")
    values = {key.replace("-", "_"): _value(key.replace("_", "-"), table[key]) for key in table}
    definition = Definition(**values, file=file)
    if "output" in values and (len(values) > 1 or not definition.output):
        raise MosesprepError("output names a finished translation, and goes with no other key")
    if isinstance(definition.segmentation, str):
        check_choice("segmentation", definition.segmentation, (*CHOICES["segmentation"], "none"))
    return definition


def _value(key: str, value: Any) -> Any:
    if key not in _DEFAULTS:
        nearest = difflib.get_close_matches(key, _DEFAULTS, 1)
        hint = f"did you mean {nearest[0]}?" if nearest else f"the keys are {', '.join(_DEFAULTS)}"
        raise MosesprepError(f"unknown key {key}; {hint}")
    default = _DEFAULTS[key]
    if value == "none" and default is False:
        return False
    if isinstance(value, bool) and default is False:
        return value
    several = isinstance(default, tuple)
    items = value if several and isinstance(value, list) else [value]
    if not all(isinstance(item, str) and "\0" not in item for item in items):
        raise MosesprepError(f"{key} takes text in quotes{', or a list of such' * several}")
    return tuple(items) if several else value
