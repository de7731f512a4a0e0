"""Writing what the recipes start from: the inputs, the settings and the Makefile.

Make sees fixed names and checked values only, so no name that a user chose can break it.
"""

import hashlib
import shutil
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mosesprep.model_file import shipped_model
from mosesprep.pipeline.folder import PLAN, record_bytes, update_file
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.pipeline.sources import Sources

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the recipes inside the package; a checkout has them beside it.
RECIPES = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "recipes"


def lay_out(folder: Path, inputs: Inputs, sources: Sources, settings: Settings) -> None:
    """Bring `folder` up to date, touching only what changed."""
    plan = {
        "settings": asdict(settings),
        "forms": {system: settings.forms(system)._asdict() for system in settings.systems},
        "rules": str(inputs.rules),
        "inputs": {name: str(text.path) for name, text in sources.texts.items()},
        "books": {name: list(map(str, book)) for name, book in sources.books.items()},
        "references": sources.references,
        "held_out": sources.held_out,
    }
    update_file(folder / PLAN, [record_bytes(plan)])

    kept = {*sources.texts, *sources.books, "rules"}
    for name, text in sources.texts.items():
        lines = text.lines(inputs.encoding)
        update_file(folder / "input" / name, (f"{line}\n".encode() for line in lines))
    for name, book in sources.books.items():
        _update_book(folder / "input" / name, book)
    if sources.rules is not None:
        update_file(folder / "input" / "rules", [sources.rules])
    for stale in (path for path in (folder / "input").iterdir() if path.name not in kept):
        if stale.is_dir():
            shutil.rmtree(stale)
        else:
            stale.unlink()

    for recipe in (RECIPES / "experiment").iterdir():
        update_file(folder / "recipes" / recipe.name, [recipe.read_bytes()])
    variables = _variables(sources, settings, inputs)
    for name, value in variables.items():
        update_file(folder / "settings" / name, [f"{value}\n".encode()])
    makefile = [
        "# Written by mosesprep experiment. To change a setting, run that command again.",
        *(f"{name} := {value}" for name, value in variables.items()),
        "include recipes/experiment.mk\n",
    ]
    update_file(folder / "Makefile", ["\n".join(makefile).encode()])


def _variables(sources: Sources, settings: Settings, inputs: Inputs) -> dict[str, str]:
    values: dict[str, Any] = {name.upper(): value for name, value in asdict(settings).items()}
    values |= {
        "SOURCE": settings.source,
        "TARGET": settings.target,
        "CORPORA": sources.corpora,
        "BOOKS": list(sources.books),
        "SETS": list(sources.references),
        "HELD_OUT": sources.held_out,
        "ALL_REFERENCES": [name for names in sources.references.values() for name in names],
        "DEV_REFERENCES": sources.references["dev"],
        "LM_TEXTS": sources.lm_texts,
        "GIVEN_LINKS": "corpus1.links" in sources.texts,
        "LEARN_RULES": inputs.rules == "learn",
        "BOOK_ENCODING": sources.book_encoding,
        "VERSION": f"{version('mosesprep')} {_digest(shipped_model('').glob('*.npz'))}",
    }
    for system in settings.systems:
        source, target, guided = settings.forms(system)
        values[f"{system}.FORMS"] = [source, target, *["guided"] * guided]
    # `SEEDS` lists the runs that follow the first.
    values["SEEDS"] = [str(seed) for seed in range(2, settings.seeds + 1)]
    return {name: _make_value(value) for name, value in values.items()}


def _make_value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return " ".join(value) if isinstance(value, list | tuple) else str(value)


def _update_book(place: Path, editions: tuple[Path, Path]) -> None:
    """Copy both editions under their own names, which tell their format and appear in messages."""
    digest = " ".join(_digest(path.rglob("*") if path.is_dir() else [path]) for path in editions)
    stamp = place / "digest"
    if stamp.exists() and stamp.read_text("ascii") == digest:
        return
    shutil.rmtree(place, ignore_errors=True)
    for language, path in zip(("en", "vi"), editions, strict=True):
        copy = place / language / (path.name.lstrip(".") or "book")
        copy.parent.mkdir(parents=True)
        if path.is_dir():
            shutil.copytree(path, copy, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(path, copy)
    update_file(stamp, [digest.encode()])


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        with path.open("rb") as stream:
            digest.update(bytes(Path(path.name)) + hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]
