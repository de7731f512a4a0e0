"""Translating raw text with a finished experiment."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import overload

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import PLAN, RESULTS, blaming, read_record
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.preparation import make_readable, prepare
from mosesprep.pipeline.spelling import unify_spelling, usual_style
from mosesprep.pipeline.steps import decode_in_pieces, form_function
from mosesprep.pipeline.systems import System, form_name
from mosesprep.pipeline.token_style import TokenStyle
from mosesprep.smt.engines import get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, split_tokens
from mosesprep.values.masking import mask_for_literal_model, mask_text
from mosesprep.values.outline import translate_outlines
from mosesprep.values.recasing import Recaser
from mosesprep.values.restoring import Restorer, train_recaser

_LINES_TO_SAMPLE = 20_000
_FREQUENT = 10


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

        training_text = folder / f"text/plain/train.{self.source}"
        self._style = TokenStyle.of(_first_lines(training_text)) if settings.tokenized else None
        self._tone_style = usual_style(training_text) if self.source == "vi" else None
        self._transform = form_function(folder, steps, steps.source)
        self._undo = form_function(folder, steps, steps.output_steps)
        self._in_pieces = partial(decode_in_pieces, steps)
        ini = read_ini(folder / self.system / "moses.ini")
        self._decode = get_engine(self.engine).load(ini).translate
        self._mask: Callable[[str], str]
        if (path := folder / self.system / "recaser.npz").exists() or not _is_literal(folder):
            recaser, self._mask = Recaser.load(path), partial(mask_text, language=self.source)
        else:
            recaser, self._mask = _for_literal_model(folder, steps, self.source, self.target)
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
        sources = self._transform(plain)
        decode = partial(self._decode, threads=threads, print_alignment_info=True)
        decoded = self._in_pieces(decode, list(map(self._mask, sources)))
        restored = list(map(self._restorer.restore, decoded, sources, plain))
        return [make_readable(line, self.target) for line in self._undo(restored)]


def _first_lines(path: Path) -> Iterable[str]:
    return islice(read_lines(path), _LINES_TO_SAMPLE)


def _is_literal(folder: Path) -> bool:
    """Tell whether the experiment is of format 1, whose models were trained on values."""
    return bool(read_record(folder / PLAN)["format_version"] == 1)


def _for_literal_model(
    folder: Path, system: System, source: str, target: str
) -> tuple[Recaser, Callable[[str], str]]:
    """Make the recaser that such a folder lacks, and find the numbers that its models know."""
    f, e = form_name(system.source), form_name(system.target)
    corpus = folder / f"text/{f}/train.{source}", folder / f"text/{e}/train.{target}"
    given = folder / f"links/{f}-{e}.given"
    recaser = train_recaser(*corpus, given if given.exists() else given.with_suffix(".links"))
    counts = Counter(token for line in _first_lines(corpus[0]) for token in split_tokens(line))
    frequent = {token for token, count in counts.items() if count >= _FREQUENT}
    return recaser, partial(mask_for_literal_model, language=source, frequent=frequent)
