"""Each kind of step as a function on lines. The recipes run the same code as commands."""

from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path

from mosesprep.pipeline.commands import Command
from mosesprep.pipeline.pieces import link_words
from mosesprep.pipeline.systems import FILTER, REORDER, Form, System, form_name

Transform = Callable[[list[str]], list[str]]


def form_function(folder: Path, system: System, form: Form) -> Transform:
    """Return what brings tokenised lines into this form, as the experiment in `folder` did."""

    def load(form: Form) -> Transform:
        if form[-1].kind == FILTER:
            command = Command.in_folder(form[-1].argument, system.folder)
            return lambda lines: list(command.on_tokens(lines))
        return _reordering(folder, form) if form[-1].kind == REORDER else _segmenting()

    steps = [load(form[:end]) for end in range(1, len(form) + 1)]
    return partial(reduce, lambda lines, step: step(lines), steps)


def encode(system: System, form: Form, masked: list[str]) -> list[str]:
    """Apply a system's `source_encoding`, `target_encoding` or `undoing`."""
    for step in form:
        masked = list(Command.in_folder(step.argument, system.folder).between_values(masked))
    return masked


def decode_in_pieces(system: System, decode: Transform, masked: list[str]) -> list[str]:
    """Let `decode` work on the system's pieces, if it has any, and give `WORDS ||| LINKS`."""
    if not system.undoing:
        return decode(masked)
    pieces = encode(system, system.source_encoding, masked)
    decoded = decode(pieces)
    return list(map(link_words, masked, pieces, decoded, encode(system, system.undoing, decoded)))


def _reordering(folder: Path, form: Form) -> Transform:
    from mosesprep.reorder import Reorderer
    from mosesprep.reorder.rule_file import load_rules

    reorderer = Reorderer(load_rules(folder / "text" / form_name(form) / "rules"))
    return partial(reorderer.reorder_lines, tokenized=True)


def _segmenting() -> Transform:
    from mosesprep.segment import Segmenter

    segmenter = Segmenter()
    return lambda lines: [segmenter.segment(line, tokenized=True) for line in lines]
