"""Translating raw text with a finished experiment."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import overload

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.commands import Command
from mosesprep.pipeline.corpus_style import TokenStyle, unify_spelling, usual_style
from mosesprep.pipeline.folder import PLAN, RESULTS, blaming, read_record
from mosesprep.pipeline.format_1 import recaser_and_mask
from mosesprep.pipeline.graph import Graph, Stages
from mosesprep.pipeline.pieces import link_words
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.preparation import make_readable, prepare
from mosesprep.smt.engines import get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines
from mosesprep.values.outline import translate_outlines
from mosesprep.values.recasing import Recaser
from mosesprep.values.restoring import Restorer

_LINES_TO_SAMPLE = 20_000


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
        system_used = plan.systems[self.system]
        self.source, self.target = settings.source, settings.target
        self.engine = plan.engine_of(self.system)

        training_text = folder / f"text/plain/train.{self.source}"
        sample = islice(read_lines(training_text), _LINES_TO_SAMPLE)
        self._style = TokenStyle.of(sample) if settings.tokenized else None
        self._tone_style = usual_style(training_text) if self.source == "vi" else None
        graph = Graph(plan)
        files = graph.source_files(system_used, "test")
        self._preprocess = graph.function(folder, files.plain, files.text)
        self._mask = graph.function(folder, files.text, files.masked)
        self._cut = graph.function(folder, files.masked, files.pieces)
        self._undoing, self._output_steps = (
            [Command.in_folder(change.argument, system_used.folder) for change in form]
            for form in (system_used.undoing, system_used.output_steps)
        )
        self._model = get_engine(self.engine).load(read_ini(folder / self.system / "moses.ini"))
        path = folder / self.system / "recaser.npz"
        if path.exists() or read_record(folder / PLAN)["format_version"] > 1:
            recaser = Recaser.load(path)
        else:
            recaser, self._mask = recaser_and_mask(folder, system_used, self.source, self.target)
        self._restorer = Restorer(recaser, self.source)

    @overload
    def translate(self, lines: str, threads: int = 1) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, lines: Iterable[str], threads: int = 1) -> list[str]: ...
    def translate(self, lines: str | Iterable[str], threads: int = 1) -> str | list[str]:
        """Return a readable translation for each line. One string gives one, line by line."""
        if isinstance(lines, str):
            return "\n".join(self.translate(lines.split("\n"), threads))
        raw = (line.replace("\n", " ") for line in lines)
        return translate_outlines(raw, partial(self._translate_passages, threads=threads))

    def _translate_passages(self, lines: list[str], threads: int) -> list[str]:
        plain = [prepare(line, self.source, source=True) for line in lines]
        if self._tone_style:
            plain = [unify_spelling(line, self._tone_style) for line in plain]
        if self._style:
            plain = list(map(self._style.apply, plain))
        text = self._preprocess(plain)
        masked = self._mask(text)
        source = Stages(plain, text, masked, self._cut(masked))
        decoded = self._model.translate(source.pieces, threads, print_alignment_info=True)
        undone = next((list(each.between_values(decoded)) for each in self._undoing), None)
        tokens = restore_lines(self._restorer.restore, source, decoded, undone)
        for command in self._output_steps:
            tokens = command.on_tokens(tokens)
        return [make_readable(line, self.target) for line in tokens]


def restore_lines(
    restore: Callable[[str, str, str], str],
    source: Stages[list[str]],
    decoded: list[str],
    undone: list[str] | None,
) -> Iterable[str]:
    """Give the decoder's lines their values and case. Those in pieces come `undone` too."""
    if undone is not None:
        decoded = list(map(link_words, source.masked, source.pieces, decoded, undone))
    return map(restore, decoded, source.text, source.plain)
