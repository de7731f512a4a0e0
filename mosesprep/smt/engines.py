"""What an engine does, and the choice between the built-in one and a real Moses."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NamedTuple, Protocol

from mosesprep.errors import MosesprepError
from mosesprep.smt.ini import MosesIni, Weights
from mosesprep.text.files.atomic import PathLike

_CLASSES = {
    "builtin": ("mosesprep.smt.builtin", "BuiltinEngine"),
    "moses": ("mosesprep.smt.moses.engine", "MosesEngine"),
}
ENGINES = tuple(_CLASSES)


class NBestList(NamedTuple):
    """A line's translation, and the lines of its n-best list in Moses's format."""

    best: str
    entries: list[str]


class Model(Protocol):
    """A loaded moses.ini. Its input is tokenised and escaped."""

    def translate(
        self,
        lines: Iterable[str],
        threads: int = 1,
        *,
        report_segmentation: bool = False,
        print_alignment_info: bool = False,
    ) -> list[str]:
        """Return a translation of each line.

        The options are Moses's: one follows each phrase with its source span, as in `xe |2-3|`,
        and the other ends the line with its word links, as in `xe đỏ ||| 0-1 1-0`.
        """

    def n_best_lists(
        self,
        lines: Iterable[str],
        count: int,
        threads: int = 1,
        *,
        report_segmentation: bool = False,
    ) -> Iterable[NBestList]:
        """List up to `count` distinct translations of each line, numbering lines from 0."""


class Engine(Protocol):
    """Tunes and runs phrase-based models."""

    block_bytes: int
    """How much text to translate in one call, for each thread."""
    own_threads: bool
    """Whether one call with all threads is better than a call from each thread."""

    def check(
        self, *, tuning: bool = False, moses_options: str = "", folder: PathLike = ""
    ) -> None:
        """Raise if the work cannot be done. Paths in the options count from `folder`."""

    def tune(
        self,
        ini: MosesIni,
        source: Sequence[str],
        references: Sequence[Sequence[str]],
        *,
        rounds: int,
        seed: int,
        threads: int,
    ) -> Weights:
        """Return the weights with the best BLEU on desegmented text, by their names in `ini`."""

    def show_weights(self, ini: MosesIni) -> list[str]:
        """Return the lines of Moses's -show-weights."""

    def load(self, ini: MosesIni) -> Model:
        """Return the model, or raise if this engine cannot run it."""


def get_engine(name: str) -> Engine:
    if name not in _CLASSES:
        raise MosesprepError(f"there is no engine {name!r}, only {' and '.join(ENGINES)}")
    module, engine = _CLASSES[name]
    found: Engine = getattr(import_module(module), engine)()
    return found
