"""Tuning with mert-moses.pl, for the same score as the built-in engine."""

import logging
import shlex
import sys
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path

from mosesprep.metrics.sentence_counts import bleu_tokenizer
from mosesprep.segment import desegment
from mosesprep.smt.ini import MosesIni, Weights, read_ini
from mosesprep.smt.moses.decoding import can_filter, check_model, link_model
from mosesprep.smt.moses.programs import DECODER, TUNE, find_moses, workspace
from mosesprep.smt.parameters import DECISION_RULES
from mosesprep.text.escaping import escape, unescape
from mosesprep.text.lines import read_lines, write_lines

# These would put other things than words into the translations.
_REPORTS = (
    "report-segmentation",
    "report-segmentation-enriched",
    "print-alignment-info",
    "print-id",
    "output-hypo-score",
    "mark-unknown",
)

log = logging.getLogger(__name__)


def tune(
    ini: MosesIni,
    source: Sequence[str],
    references: Sequence[Sequence[str]],
    *,
    rounds: int,
    seed: int,
    threads: int,
) -> Weights:
    """Return the weights that did best on the development set."""
    root = find_moses(tuning=True)
    check_model(ini)
    # MERT needs the lists in the order of the model's own scores.
    ini = ini.with_weights(ini.weights).with_sections(dict.fromkeys(DECISION_RULES + _REPORTS, ()))
    with workspace(root) as work:
        write_lines(work / "source", source)
        for number, reference in enumerate(references):
            write_lines(work / f"reference{number}", map(scored_tokens, reference))
        _write_list_filter(work / "scored-text")
        options = [
            f"--mertdir={root / 'bin'}",
            f"--working-dir={work / 'mert'}",
            # The script appends its own options to this one without a space.
            f"--mertmertargs=-r {seed} ",
            # The first iteration scores the starting weights, so the result is never worse.
            f"--maximum-iterations={rounds + 1}",
            f"--decoder-flags=-v 0 -threads {threads}",
            f"--transform-decoded-file=sh {work / 'scored-text'}",
            *["--no-filter-phrase-table"] * (not can_filter(ini)),
        ]
        texts = work / "source", work / "reference"
        work.run(TUNE, *texts, root / DECODER, link_model(ini, work), *options)
        best = _best_run(work / "mert", references)
        return {**ini.weights, **read_ini(best.with_suffix(".moses.ini")).weights}


def _best_run(folder: Path, references: Sequence[Sequence[str]]) -> Path:
    """The best output. The script's own --return-best-dev forgets the run that converged."""
    from mosesprep.smt.tuning.rounds import References

    scorer, scores = References(references, desegment), {}
    for number, output in enumerate(
        takewhile(Path.exists, (folder / f"run{n}.out" for n in count(1)))
    ):
        scores[output] = scorer.score([*read_lines(output, "utf-8")])
        log.info("round %d: BLEU %.2f", number, scores[output])
    best = max(scores, key=scores.__getitem__)
    if len(scores) > 1 and best.stem == "run1":
        log.warning("no round beat the starting weights, so they are kept")
    return best


def _write_list_filter(path: Path) -> None:
    """Python's path may hold anything, so it goes into a script, out of mert-moses.pl's way."""
    home = str(Path(__file__).resolve().parents[__name__.count(".")])
    start = f"import sys; sys.path.append({home!r}); import {__name__} as m; m.filter_list()"
    write_lines(path, [shlex.join(["exec", sys.executable, "-c", start])])


def scored_tokens(line: str) -> str:
    """The tokens of reported BLEU, escaped, for Moses's scorer, which only splits at spaces."""
    words = desegment(line).replace(" @-@ ", "-").split()
    return " ".join(filter(None, map(_word_tokens, words)))


@lru_cache(maxsize=1 << 16)
def _word_tokens(word: str) -> str:
    return escape(bleu_tokenizer(unicodedata.normalize("NFC", unescape(word)).lower()))


def filter_list() -> None:
    """Rewrite the translations of the n-best list on standard input."""
    for line in sys.stdin.buffer:
        number, text, scores = line.decode().split("|||", 2)
        entry = "|||".join([number, f" {scored_tokens(text)} ", scores])
        sys.stdout.buffer.write(entry.encode())
