"""Finding and running Moses's programs.

Moses's scripts paste paths into shell commands, so each step works in a temporary folder, on
copies or links with plain names, and only finished files reach the user's folder.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, cast

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.resources import check_not_full
from mosesprep.text.files.scratch import scratch_folder

TRAIN = "scripts/training/train-model.perl"
FILTER = "scripts/training/filter-model-given-input.pl"
TUNE = "scripts/training/mert-moses.pl"
TRAIN_OSM = "scripts/OSM/OSM-Train.perl"
LMPLZ = "bin/lmplz"
DECODER = "bin/moses"

_TRAINING = ("bin/extract", "bin/score", "bin/consolidate", "bin/lexical-reordering-score")
PROGRAMS = (TRAIN, FILTER, LMPLZ, DECODER, *_TRAINING)
TUNING_PROGRAMS = (TUNE, "bin/extractor", "bin/mert", "bin/pro", "bin/kbmira", "bin/evaluator")
OSM_PROGRAMS = (
    TRAIN_OSM,
    "scripts/OSM/flipAlignment.perl",
    "scripts/OSM/extract-singletons.perl",
    "bin/generateSequences",
    "bin/build_binary",
)
_STARTED_BY_SCRIPTS = (LMPLZ, *_TRAINING, *OSM_PROGRAMS)
_TOOLS = ("sort", "gsort", "split", "gsplit", "gzip", "gunzip", "pigz")
_TRAIN_HELPERS = ("scripts/generic", "scripts/training/LexicalTranslationModel.pm")
# The scripts try `--help` to tell tools apart. 141 means that the reader left, with its own status.
_WATCH = """#!/bin/sh
{} "$@"
status=$?
case "$status $1" in
    "0 "* | "141 "* | *" --help") ;;
    *) echo "mosesprep: ${{0##*/}} ended with $status" >&2 ;;
esac
exit $status
"""
_FAILED = re.compile(r"mosesprep: (\S+) ended with (\d+)")
# Ends all that a program has started once our end of its input closes, even if we are killed.
_GUARD = 'exec 3<&0; { read -r _ <&3; kill -KILL 0; } > /dev/null 2>&1 & exec "$@" < /dev/null 3<&-'
_LOOK_SECONDS = 1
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


class Workspace:
    """A temporary folder in which the programs of the Moses at `root` run.

    The training scripts pass over the status of most programs that they start. So they run in a
    likeness of Moses, `watched`, where each program reports its failure.
    """

    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.folder, self.watched = root, folder, folder / "watched"
        self._messages: deque[str] = deque(maxlen=_LOG_LINES)
        for name in _STARTED_BY_SCRIPTS:
            _watch(root / name, self.watched / name)
        for name in _TOOLS:
            if tool := shutil.which(name):
                _watch(Path(tool).absolute(), self.watched / "tools" / name)
        # This script finds `bin` and its helpers by its own real path.
        (self.watched / TRAIN).parent.mkdir()
        shutil.copy(root / TRAIN, self.watched / TRAIN)
        for name in _TRAIN_HELPERS:
            (self.watched / name).symlink_to(root / name)

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def run(self, program: str, *arguments: PathLike) -> None:
        """Run a program to its end. Its output is left in the file `stdout`."""
        tools = f"{self.watched / 'tools'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
        path = (self.watched if program == TRAIN else self.root) / program
        with (
            (self / "stdout").open("wb") as stdout,
            subprocess.Popen(
                ["sh", "-c", _GUARD, "sh", path, *arguments],
                cwd=self.folder,
                env={**os.environ, "PATH": tools},
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=subprocess.PIPE,
                errors="replace",
                start_new_session=True,
            ) as process,
            ThreadPoolExecutor(1) as thread,
            closing(cast(IO[str], process.stdin)),
        ):
            listening = thread.submit(self._listen, process.stderr or ())
            # `extract`, for one, tries a failed write again for ever.
            while not wait([listening], _LOOK_SECONDS).done:
                check_not_full(self.folder)
            name, status = listening.result() or (path.name, process.wait())
            check_not_full(self.folder)
        if status:
            raise self.failure(f"under {self.folder.parent}, {name} failed with status {status}")

    def _listen(self, messages: Iterable[str]) -> tuple[str, int] | None:
        """Keep the last messages until they end, or a watched program reports its failure."""
        self._messages.clear()
        for line in messages:
            if fault := _FAILED.search(line):
                return fault[1], int(fault[2])
            if line.strip() and not _PROGRESS.match(line):
                self._messages.append(line.rstrip())
        return None

    def failure(self, what: str) -> MosesprepError:
        """An error that ends with the last program's last messages."""
        return MosesprepError("\n".join([f"{what}:", *self._messages]))


@contextmanager
def workspace(root: Path) -> Iterator[Workspace]:
    with scratch_folder() as folder:
        yield Workspace(root, folder)


def _watch(program: Path, stand_in: Path) -> None:
    stand_in.parent.mkdir(parents=True, exist_ok=True)
    stand_in.write_text(_WATCH.format(shlex.quote(str(program))))
    stand_in.chmod(0o700)
