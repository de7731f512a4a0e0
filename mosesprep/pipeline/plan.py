"""`experiment.json`: an experiment's settings, its data and its systems."""

import re
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from mosesprep.pipeline import format_1
from mosesprep.pipeline.folder import PLAN, blaming, read_record
from mosesprep.pipeline.settings import RULE_SOURCES, Settings
from mosesprep.pipeline.systems import BUILT_IN, System
from mosesprep.text.language import LANGUAGES

SYSTEM_NAME = re.compile(r"\w[\w-]{0,39}")
# These names become paths and words of a Makefile, and the record may come from a stranger.
_FILE_NAME = re.compile(r"\w[\w.+-]*")


@dataclass
class Data:
    """The user's corpora, under the names that the recipes know them by."""

    inputs: dict[str, str] = field(default_factory=dict)
    """For each text in `input/`, the file that it was copied from."""
    books: dict[str, list[str]] = field(default_factory=dict)
    references: dict[str, list[str]] = field(default_factory=dict)
    """For `dev`, `test`, `test2` and so on, the names of the set's references."""
    held_out: list[str] = field(default_factory=list)
    set_names: dict[str, str] = field(default_factory=dict)
    """What the user calls each set that was given."""
    book_encoding: str = ""
    training_bytes: int = 0
    """The size of the corpora and books, roughly."""

    def numbered(self, prefix: str) -> list[str]:
        """List the stems `corpus1`, `corpus2` and so on, or those of another prefix."""
        stems = dict.fromkeys(name.partition(".")[0] for name in self.inputs)
        return [stem for stem in stems if stem.removeprefix(prefix).isdecimal()]

    @property
    def tests(self) -> list[str]:
        """The test sets, the main one first."""
        return list(dict.fromkeys(["test", *(name for name in self.references if name != "dev")]))

    @property
    def has_links(self) -> bool:
        """Whether the user gave the word links."""
        return "corpus1.links" in self.inputs


@dataclass
class Plan:
    """`settings.systems` names the systems of the table; `definitions` may have earlier ones."""

    settings: Settings
    data: Data
    definitions: dict[str, System]
    """In the order in which they came to the folder."""
    rules: str = RULE_SOURCES[0]
    """The rules of the built-in systems."""

    @property
    def systems(self) -> dict[str, System]:
        """The systems of the table, in its order."""
        return {name: self.definitions[name] for name in self.settings.systems}

    def tests_of(self, name: str) -> list[str]:
        """List the test sets that a system has translations of."""
        return self.data.tests[: len(self.definitions[name].outputs) or None]

    def engine_of(self, name: str) -> str:
        """Name the engine that trains a system. Only Moses takes Moses's options."""
        return "moses" if self.definitions[name].moses_options else self.settings.engine

    def inputs_of(self, name: str) -> list[str]:
        """Name a system's own files in `input/`."""
        system = self.definitions[name]
        if not system.is_trained:
            return [f"{name}.{test}.out" for test in self.tests_of(name)]
        return [
            *(step.name for step in system.steps if step.has_file),
            *(f"{text}.{self.settings.target}" for text in system.lm_texts),
            *[f"{name}.moses-options"] * bool(system.moses_options),
        ]

    def input_names(self) -> set[str]:
        """Name all that the experiment puts in `input/`."""
        own = (file for name in self.definitions for file in self.inputs_of(name))
        return {"rules", *self.data.inputs, *self.data.books, *own}

    def with_table(self, names: Container[str]) -> Self:
        """Choose the systems of the table. The built-in ones come first."""
        ordered = [*(name for name in BUILT_IN if name in self.definitions), *self.definitions]
        systems = tuple(name for name in ordered if name in names)
        return replace(self, settings=replace(self.settings, systems=systems))

    def record(self) -> dict[str, Any]:
        """Return the content of `PLAN`, which `results.json` repeats."""
        return {
            "settings": asdict(self.settings),
            "definitions": {name: asdict(system) for name, system in self.definitions.items()},
            "rules": self.rules,
            **asdict(self.data),
        }

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        """Return the plan of an earlier run in `folder`, if there was one."""
        return cls.load(folder) if (folder / PLAN).exists() else None

    @classmethod
    def load(cls, folder: Path, name: str = PLAN) -> Self:
        """Read a folder's plan from `PLAN`, or from `results.json`, of any format version."""
        record = read_record(folder / name)
        with blaming(folder / name):
            if record["format_version"] == 1:
                record = asdict(Data()) | format_1.migrate(record)
            systems = record["definitions"].items()
            plan = cls(
                Settings(**record["settings"]),
                Data(**{key: record[key] for key in asdict(Data())}),
                {name: System.from_record(system).seen_from(folder) for name, system in systems},
                record["rules"],
            )
            plan.check_names()
        return plan

    def check_names(self) -> None:
        """Raise if a name is missing, could leave the folder, or could mean something to Make."""
        data = self.data
        names = [*self.input_names(), *data.references, *data.held_out]
        names += [name for references in data.references.values() for name in references]
        names += [data.references[name][0] for name in ("dev", "test", *data.references)]
        names += [*self.systems, *self.definitions]
        names += [step.name for system in self.definitions.values() for step in system.steps]
        if not all(map(_FILE_NAME.fullmatch, [*names, data.book_encoding or "utf-8"])):
            raise ValueError("unsafe name")


def book_copies(place: Path, editions: Sequence[str]) -> list[Path]:
    """Name the copies of a book's editions. Each keeps its own name, which tells its format."""
    names = (Path(path).name.lstrip(".") or "book" for path in editions)
    return [place / language / name for language, name in zip(LANGUAGES, names, strict=False)]
