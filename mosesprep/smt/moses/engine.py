"""Moses behind the `Engine` protocol."""

from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.smt.config import DEFAULT_WEIGHTS, TABLE, default_config
from mosesprep.smt.ini import MosesIni
from mosesprep.smt.moses import tuning
from mosesprep.smt.moses.configuration import configure
from mosesprep.smt.moses.decoding import MosesModel, check_model, link_model
from mosesprep.smt.moses.options import OSM_FILE, MosesOptions, parse_options
from mosesprep.smt.moses.programs import DECODER, Workspace, find_moses, workspace
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines

_TRIAL_LM = (
    "\\data\\\nngram 1=4\nngram 2=1\n\n\\1-grams:\n-1\t<unk>\t0\n0\t<s>\t0\n-1\t</s>\t0\n-1\te\t0\n"
    "\n\\2-grams:\n-1\t<s> e\n\n\\end\\"
)


class MosesEngine:
    block_bytes = 1_000_000  # Moses loads its model for each call.
    own_threads = True

    tune = staticmethod(tuning.tune)

    def check(
        self, *, tuning: bool = False, moses_options: str = "", folder: PathLike = ""
    ) -> None:
        options = parse_options(moses_options, folder)
        root = find_moses(tuning=tuning, osm=bool(options.osm_order))
        if options.flags:
            with workspace(root) as work:
                _try_options(options, work)

    def show_weights(self, ini: MosesIni) -> list[str]:
        check_model(ini)
        with workspace(find_moses()) as work:
            return _show_weights(ini, work)

    def load(self, ini: MosesIni) -> MosesModel:
        return MosesModel(ini)


def _show_weights(ini: MosesIni, work: Workspace) -> list[str]:
    work.run(DECODER, "-f", link_model(ini, work), "-v", "0", "-show-weights")
    return list(read_lines(work / "stdout"))


def _try_options(options: MosesOptions, work: Workspace) -> None:
    """Have the decoder load a model of one word: only it knows its features and their arguments."""
    trial = work / "trial"
    trial.mkdir()

    def link(name: str) -> str:
        alias = trial / f"folder{len(list(trial.iterdir()))}"
        alias.symlink_to((options.folder / name).parent.resolve())
        return str(alias / Path(name).name)

    options = options.with_paths(link)
    # The number of scores is known only after training, so any number of weights must pass.
    overwritten = MosesIni(trial, {"weight": options.values("weight-overwrite")}).weights
    scores = overwritten.get(TABLE, DEFAULT_WEIGHTS[TABLE])
    tables = {model.file: model.columns for model in options.reordering}
    for name, columns in {**tables, PHRASE_TABLE: len(scores)}.items():
        write_lines(trial / name, ["f ||| e |||" + " 0.5" * columns])
    for name in ("lm", OSM_FILE):
        write_lines(trial / name, [_TRIAL_LM])
    config = default_config(trial / PHRASE_TABLE, trial / "lm", trial / REORDERING_TABLE)
    ini = configure(config, options, trial / "moses.ini")
    try:
        _show_weights(ini, work)
    except MosesprepError:
        raise work.failure("Moses refuses these moses-options") from None
