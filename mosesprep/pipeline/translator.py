"""Translating raw text with a finished experiment."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import PLAN, RESULTS, blaming, read_record
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.preparation import TokenStyle, join_tokens, prepare
from mosesprep.pipeline.recasing import Recaser
from mosesprep.pipeline.steps import form_function
from mosesprep.segment import desegment
from mosesprep.smt.engines import get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, split_tokens

_LINES_FOR_STYLE = 20_000
_LINES_FOR_CASE = 100_000


class Translator:
    """One system of an experiment, with the preprocessing that it was trained on.

    Without a `system`, it is the one that scored best on the development set.
    """

    def __init__(self, folder: PathLike, system: str | None = None) -> None:
        folder = Path(folder)
        if not (folder / RESULTS).exists():
            raise MosesprepError(
                f"the experiment in {folder} is unfinished; run it again to resume"
                if (folder / PLAN).exists()
                else f"{folder} holds no experiment; give the -o folder of 'mosesprep experiment'"
            )
        plan = Plan.load(folder, RESULTS)
        settings = plan.settings
        trained = [name for name, known in plan.systems.items() if known.is_trained]
        if not trained or (system and system not in trained):
            wish = f"system {system!r}" if system else "system"
            raise MosesprepError(
                f"{folder} has no {wish} that it can run, only {', '.join(trained) or 'outputs'}"
            )
        scores = read_record(folder / RESULTS)
        with blaming(folder / RESULTS):
            self.system = system or max(trained, key=lambda n: scores["systems"][n]["dev_bleu"])
        steps = plan.systems[self.system]
        self.source, self.target = settings.source, settings.target
        self.engine = plan.engine_of(self.system)

        def training_text(language: str, most: int) -> Iterable[str]:
            return islice(read_lines(folder / f"text/plain/train.{language}"), most)

        self._style = None
        if settings.tokenized:
            self._style = TokenStyle.of(training_text(self.source, _LINES_FOR_STYLE))
        self._transform = form_function(folder, steps.source)
        self._undo = form_function(folder, steps.output_steps)
        ini = read_ini(folder / self.system / "moses.ini")
        self._decode = get_engine(self.engine).load(ini).translate
        self._recaser = Recaser([*map(split_tokens, training_text(self.target, _LINES_FOR_CASE))])

    def translate(self, lines: Iterable[str], threads: int = 1) -> list[str]:
        """Return a readable translation, in its proper letter case, for each line."""
        sources = [prepare(line, self.source, source=True) for line in lines]
        if self._style:
            sources = list(map(self._style.apply, sources))
        decoded = self._decode([line.lower() for line in self._transform(sources)], threads)
        return [self._finish(*pair) for pair in zip(self._undo(decoded), sources, strict=True)]

    def _finish(self, decoded: str, source: str) -> str:
        tokens = self._recaser.recase(split_tokens(desegment(decoded)), desegment(source).split())
        return join_tokens(" ".join(tokens), self.target)
