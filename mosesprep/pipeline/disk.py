"""Whether the disk can hold what an experiment has yet to build."""

from pathlib import Path

from mosesprep.mapped_file import model_exists
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.variables import make_variables
from mosesprep.smt.training import PHRASE_TABLE
from mosesprep.smt.training.disk import disk_needed
from mosesprep.text.files.resources import check_disk

_PAIR_BYTES_PER_TOKEN, _TEXT_BYTES_PER_TOKEN = 10, 6  # For each target token.
# The corpus as it is copied, pooled and tokenised, and as it is prepared and linked for each table.
_SHARED_COPIES, _COPIES_PER_TABLE = 4, 3


def check_room(folder: Path, plan: Plan, jobs: int) -> None:
    """Raise unless the models that `folder` lacks are likely to fit. Each step checks again."""
    data, variables = plan.data, make_variables(plan)
    # The size of a book's file says little of its text.
    corpus_bytes = data.training_bytes if data.numbered("corpus") else 0
    tokens = corpus_bytes // _PAIR_BYTES_PER_TOKEN
    texts = [Path(data.inputs[f"{name}.{plan.settings.target}"]) for name in data.numbered("lm")]
    lm_bytes = sum(path.stat().st_size for path in texts if path.is_file())

    systems = [name for name in plan.settings.systems if plan.definitions[name].is_trained]
    runs = [*systems, *(r for r in variables["SEED_RUNS"].split() if r.split("/")[0] in systems)]
    tables = {folder / variables[f"{run}.TABLES_OF"] / PHRASE_TABLE for run in runs}
    models = {folder / "lm" / f"{variables[f'{run}.LM']}.arpa.gz" for run in runs}
    new_tables, new_models = (sum(not model_exists(p) for p in each) for each in (tables, models))

    copies = _SHARED_COPIES * (not (folder / "text").exists()) + _COPIES_PER_TABLE * new_tables
    lm_tokens = [tokens + lm_bytes // _TEXT_BYTES_PER_TOKEN] * new_models
    needed = disk_needed([tokens] * new_tables, lm_tokens, jobs, order=plan.settings.lm_order)
    check_disk(folder, needed + copies * corpus_bytes)
