"""Whether a folder is the experiment's to write, and its disk can hold what is yet to be built."""

import os
from dataclasses import replace
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.mapped_file import model_exists
from mosesprep.pipeline.folder import OWN_NAMES
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.sources import Sources
from mosesprep.smt.training import disk_needed
from mosesprep.text.files.resources import check_disk

_PAIR_BYTES_PER_TOKEN, _TEXT_BYTES_PER_TOKEN = 10, 6  # For each target token.
# The corpus as it is copied, pooled and tokenised, and as it is prepared and linked for each table.
_SHARED_COPIES, _COPIES_PER_TABLE = 4, 3


def check_writable(sources: Sources, plan: Plan, earlier: Plan | None) -> None:
    """Raise if the experiment would overwrite anything but its own earlier files."""
    folder = sources.folder
    # Every step leaves its time, so a system's folder without one is somebody else's.
    names = [name for name in plan.definitions if not (folder / "times" / name).exists()]
    if earlier:
        names += [f"input/{name}" for name in plan.input_names() - earlier.input_names()]
    elif not (folder / "recipes" / "experiment.mk").exists():
        names += OWN_NAMES
    if taken := [name for name in names if os.path.lexists(folder / name)]:
        raise MosesprepError(
            f"{folder / taken[0]} is not this experiment's, and would be overwritten; "
            "move it, or choose a new folder"
        )
    own = [folder.resolve() / name for name in (*OWN_NAMES, *plan.definitions)]
    for path in sources.paths:
        if any(map(path.resolve().is_relative_to, own)):
            raise MosesprepError(
                f"{path} would be overwritten by this run; copy it out of {folder}"
            )
        if folder.resolve().is_relative_to(path.resolve()):
            raise MosesprepError(f"{folder} lies in the book {path}; choose a folder outside it")


def check_room(folder: Path, plan: Plan, jobs: int) -> None:
    """Raise unless the models that `folder` lacks are likely to fit. Each step checks again."""
    data = plan.data
    # The size of a book's file says little of its text.
    corpus_bytes = data.training_bytes if data.numbered("corpus") else 0
    tokens = corpus_bytes // _PAIR_BYTES_PER_TOKEN
    texts = [Path(data.inputs[f"{name}.{plan.settings.target}"]) for name in data.numbered("lm")]
    lm_bytes = sum(path.stat().st_size for path in texts if path.is_file())

    graph = Graph(replace(plan, definitions=plan.systems))
    new_tables, new_models = (
        sum(not model_exists(folder / file) for file in files)
        for files in (graph.tables, graph.language_models)
    )

    copies = _SHARED_COPIES * (not (folder / "text").exists()) + _COPIES_PER_TABLE * new_tables
    lm_tokens = [tokens + lm_bytes // _TEXT_BYTES_PER_TOKEN] * new_models
    needed = disk_needed([tokens] * new_tables, lm_tokens, jobs, order=plan.settings.lm_order)
    check_disk(folder, needed + copies * corpus_bytes)
