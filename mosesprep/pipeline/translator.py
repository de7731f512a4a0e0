"""Translating raw text with a finished experiment."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import PLAN, RESULTS, blaming, read_record
from mosesprep.pipeline.preparation import TokenStyle, join_tokens, prepare
from mosesprep.pipeline.recasing import Recaser
from mosesprep.pipeline.settings import Settings
from mosesprep.segment import desegment
from mosesprep.smt.config import read_config
from mosesprep.smt.engines import translation_function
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
        results = read_record(folder / RESULTS)
        with blaming(folder / RESULTS):
            systems, settings = results["systems"], Settings(**results["settings"])
            self.system = system or max(systems, key=lambda name: systems[name]["dev_bleu"])
            if self.system not in systems:
                known = ", ".join(systems)
                raise MosesprepError(f"{folder} has no system {system!r}, only {known}")
            form = results["forms"][self.system]["source"]
        self.source, self.target, self.engine = settings.source, settings.target, settings.engine

        def training_text(language: str, most: int) -> Iterable[str]:
            return islice(read_lines(folder / f"text/plain/train.{language}"), most)

        self._style = None
        if settings.tokenized:
            self._style = TokenStyle.of(training_text(self.source, _LINES_FOR_STYLE))
        self._transform = _source_transform(folder, form)
        config = read_config(folder / self.system / "moses.ini")
        self._decode = translation_function(settings.engine, config)
        self._recaser = Recaser([*map(split_tokens, training_text(self.target, _LINES_FOR_CASE))])

    def translate(self, lines: Iterable[str], threads: int = 1) -> list[str]:
        """Return a readable translation, in its proper letter case, for each line."""
        sources = [prepare(line, self.source, source=True) for line in lines]
        if self._style:
            sources = list(map(self._style.apply, sources))
        decoded = self._decode([line.lower() for line in self._transform(sources)], threads)
        return [self._finish(*pair) for pair in zip(decoded, sources, strict=True)]

    def _finish(self, decoded: str, source: str) -> str:
        tokens = self._recaser.recase(split_tokens(desegment(decoded)), desegment(source).split())
        return join_tokens(" ".join(tokens), self.target)


def _source_transform(folder: Path, form: str) -> Callable[[list[str]], list[str]]:
    if form == "reordered":
        from mosesprep.reorder import Reorderer

        return partial(Reorderer(folder / "text/reordered/rules").reorder_lines, tokenized=True)
    if form == "segmented":
        from mosesprep.segment import Segmenter

        segmenter = Segmenter()
        return lambda lines: [segmenter.segment(line, tokenized=True) for line in lines]
    return list
