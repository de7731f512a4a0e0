"""Keeps `STEM.corrections` whole, whichever page a download comes from and however it arrives.

A page knows nothing of what was decided after it was written, or in another browser. So its
download is joined with the decisions of the last run, of which `.STEM.applied` is a copy, even if
it was moved over `STEM.corrections`. Any other change in that file is the user's own edit.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import inf
from pathlib import Path

from mosesprep.align.output.corrections import (
    ENDING,
    Correction,
    listed,
    not_undone,
    read_corrections,
)
from mosesprep.align.output.saving import keep_copies
from mosesprep.text.files.atomic import PathLike, write_together
from mosesprep.text.lines import lines_block

log = logging.getLogger(__name__)


def stored_corrections(stem: PathLike, added: Sequence[Correction] = ()) -> list[Correction]:
    """Return the decisions for a run on `stem`, in their order, with those that are `added`."""
    present, applied = map(_read, _paths(stem))
    if {each.saved for each in present} - {0, *(each.saved for each in applied)}:
        present = _joined(applied, present)
    return not_undone(_joined(present, added) if added else present)


def store_corrections(
    stem: PathLike, added: Sequence[Correction], sources: Sequence[PathLike]
) -> None:
    """Write what `stored_corrections` gives, no more readable than `sources`."""
    path, copy = _paths(stem)
    present, applied = _read(path), _read(copy)
    corrections = stored_corrections(stem, added)
    undone = {each.undoes for each in corrections if each.undoes}
    lacking = _not_in([*present, *added], not_undone(applied))
    lacking = [each for each in lacking if not each.undoes and each.time not in undone]
    if deleted := _not_in(corrections, lacking):
        log.warning(
            "decisions that were taken out of %s no longer count: %s; to have them back, give "
            "--corrections %s.%s",
            *(path, listed(deleted), keep_copies(stem, {ENDING: copy}), ENDING),
        )
    elif lacking:
        log.warning(
            "%s came from a page that lacked some earlier decisions, so they were put back: %s",
            *(path, listed(lacking)),
        )
    if not corrections:
        copy.unlink(missing_ok=True)
        return
    if corrections != present:
        write_together({path: lines_block(each.line for each in corrections)}, inputs=sources)
    write_together({copy: path.read_bytes()}, inputs=[*sources, path])


def are_applied(stem: PathLike) -> bool:
    """Tell whether the last run had the present corrections. A moved file keeps its old date."""
    present, applied = map(_read, _paths(stem))
    return present == applied


def _paths(stem: PathLike) -> tuple[Path, Path]:
    copy = Path(f"{stem}.applied")
    return Path(f"{stem}.{ENDING}"), copy.with_name(f".{copy.name}")


def _read(path: Path) -> list[Correction]:
    return read_corrections(path) if path.exists() else []


def _not_in(others: Sequence[Correction], corrections: Sequence[Correction]) -> list[Correction]:
    identities = {each.identity for each in others}
    return [each for each in corrections if each.identity not in identities]


def _joined(known: Sequence[Correction], new: Sequence[Correction]) -> list[Correction]:
    """Put each decision where its time belongs. One without a time follows the line before it."""
    only_known, only_new = set(_not_in(new, known)), set(_not_in(known, new))
    known = [replace(each, branch=1) if each in only_known else each for each in known]
    new = [replace(each, branch=2) if each in only_new else each for each in new]
    from_page = any(each.time or each.saved for each in new)
    if not from_page and not any(each.time for each in known):  # Version 1 has only its order.
        return [each for each in known if each in only_known] + new
    timed = [*zip(accumulate((each.time for each in known), max), known, strict=True)]
    times = accumulate((each.time if from_page else inf for each in new), max)
    added = [(time, each) for time, each in zip(times, new, strict=True) if each in only_new]
    return [each for _, each in sorted([*timed, *added], key=lambda entry: entry[0])]
