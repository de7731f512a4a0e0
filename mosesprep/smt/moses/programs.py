"""Finding and running Moses's programs.

Moses's scripts paste paths into shell commands, so each step works in a temporary folder, on
copies or links with plain names, and only finished files reach the user's folder.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike
from mosesprep.text.scratch import scratch_folder

TRAIN = "scripts/training/train-model.perl"
FILTER = "scripts/training/filter-model-given-input.pl"
TUNE = "scripts/training/mert-moses.pl"
TRAIN_OSM = "scripts/OSM/OSM-Train.perl"
LMPLZ = "bin/lmplz"
DECODER = "bin/moses"

PROGRAMS = (
    TRAIN,
    FILTER,
    LMPLZ,
    DECODER,
    "bin/extract",
    "bin/score",
    "bin/consolidate",
    "bin/lexical-reordering-score",
)
TUNING_PROGRAMS = (TUNE, "bin/extractor", "bin/mert", "bin/pro", "bin/kbmira", "bin/evaluator")
OSM_PROGRAMS = (
    TRAIN_OSM,
    "scripts/OSM/flipAlignment.perl",
    "scripts/OSM/extract-singletons.perl",
    "bin/generateSequences",
    "bin/build_binary",
)
SHELL_SAFE = re.compile(r"[\w/.+-]+")
_PROGRESS = re.compile(r"Loading |Reading |----5---|\*{20}")
_LOG_LINES = 12


def find_moses(tuning: bool = False, osm: bool = False) -> Path:
    """Return the folder that `MOSES_DIR` names, or raise with the programs that it lacks."""
    if not os.environ.get("MOSES_DIR"):
        raise MosesprepError("set MOSES_DIR to the folder of a built Moses, with bin/ and scripts/")
    root = Path(os.environ["MOSES_DIR"]).resolve()
    wanted = PROGRAMS + TUNING_PROGRAMS * tuning + OSM_PROGRAMS * osm
    missing = [name for name in wanted if not os.access(root / name, os.X_OK)]
    if missing:
        raise MosesprepError(f"MOSES_DIR ({root}) lacks these programs: {', '.join(missing)}")
    if not shutil.which("perl"):
        raise MosesprepError("Moses's scripts need perl on the PATH; install it")
    for variable, path in [("MOSES_DIR", str(root)), ("TMPDIR", tempfile.gettempdir())]:
        if not SHELL_SAFE.fullmatch(path):
            raise MosesprepError(f"Moses's scripts break on the path {path!r}; change {variable}")
    return root


@dataclass(frozen=True)
class Workspace:
    """A temporary folder in which the programs under `root` run."""

    root: Path
    folder: Path

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def run(self, program: str, *arguments: PathLike) -> None:
        """Run a program to its end. Its output is left in the file `stdout`."""
        with (self / "stdout").open("wb") as stdout, (self / "stderr").open("wb") as stderr:
            status = subprocess.call(
                [self.root / program, *arguments],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )
        if status:
            raise self.failure(f"{Path(program).name} failed with status {status}")

    def failure(self, what: str) -> MosesprepError:
        """An error that ends with the last program's last messages."""
        lines = (self / "stderr").read_text("utf-8", "replace").strip().split("\n")
        last = [line for line in lines if not _PROGRESS.match(line)][-_LOG_LINES:]
        return MosesprepError("\n".join([f"{what}:", *last]))


@contextmanager
def workspace(root: Path) -> Iterator[Workspace]:
    with scratch_folder() as folder:
        yield Workspace(root, folder)
