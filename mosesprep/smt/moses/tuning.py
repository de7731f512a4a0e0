"""Tuning with mert-moses.pl, for the same score as the built-in engine."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from mosesprep.smt.engines import TuningSettings
from mosesprep.smt.ini import MosesIni, Weights, read_ini
from mosesprep.smt.moses import scored_text
from mosesprep.smt.moses.decoding import can_filter, check_model, link_model
from mosesprep.smt.moses.programs import DECODER, TUNE, find_moses, workspace
from mosesprep.smt.parameters import DECISION_RULES
from mosesprep.text.lines import write_lines

# These would put other things than words into the lists.
_REPORTS = ("report-segmentation", "report-segmentation-enriched", "mark-unknown")


def tune(
    ini: MosesIni,
    source: Sequence[str],
    references: Sequence[Sequence[str]],
    settings: TuningSettings,
) -> Weights:
    """Return the weights that did best on the development set."""
    root = find_moses(tuning=True)
    check_model(ini)
    # MERT needs the lists in the order of the model's own scores.
    ini = ini.with_weights(ini.weights).with_sections(dict.fromkeys(DECISION_RULES + _REPORTS, ()))
    with workspace(root) as work:
        write_lines(work / "source", source)
        for number, reference in enumerate(references):
            write_lines(work / f"reference{number}", map(scored_text.scored_tokens, reference))
        _write_list_filter(work / "scored-text")
        options = [
            f"--mertdir={root / 'bin'}",
            f"--working-dir={work / 'mert'}",
            # The script appends its own options to this one without a space.
            f"--mertmertargs=-r {settings.seed} ",
            # The first iteration scores the starting weights, so the result is never worse.
            "--return-best-dev",
            f"--maximum-iterations={settings.rounds + 1}",
            f"--decoder-flags=-v 0 -threads {settings.threads}",
            f"--transform-decoded-file=sh {work / 'scored-text'}",
            *["--no-filter-phrase-table"] * (not can_filter(ini)),
        ]
        texts = work / "source", work / "reference"
        work.run(TUNE, *texts, root / DECODER, link_model(ini, work), *options)
        tuned = read_ini(work / "mert/moses.ini")
        return {**ini.weights, **tuned.weights}


def _write_list_filter(path: Path) -> None:
    """Python's path may hold anything, so it goes into a script, out of mert-moses.pl's way."""
    home = str(Path(__file__).resolve().parents[__name__.count(".")])
    start = f"import sys; sys.path.append({home!r}); import {scored_text.__name__} as s; s.main()"
    write_lines(path, [shlex.join(["exec", sys.executable, "-c", start])])
