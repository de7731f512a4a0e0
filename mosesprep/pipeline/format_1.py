"""Experiments of format 1, which had no filter, no placeholders and one set of rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mosesprep.pipeline.systems import REORDER, SEGMENT, Change, Form, System, form_name
from mosesprep.text.lines import read_lines, split_tokens

if TYPE_CHECKING:
    from mosesprep.values.recasing import Recaser

_LINES_TO_SAMPLE = 20_000
_FREQUENT = 10


def migrate(record: dict[str, Any]) -> dict[str, Any]:
    """Bring a plan's record up to date. It had only the names of each system's forms."""
    forms: dict[str, Form] = {
        "plain": (),
        "reordered": (Change(REORDER, argument=record["rules"]),),
        "segmented": (Change(SEGMENT),),
    }
    definitions = {
        name: asdict(System(forms[old["source"]], forms[old["target"]], old["guided"]))
        for name, old in record["forms"].items()
    }
    return {
        **record,
        "settings": {"filter": False, **record["settings"]},
        "definitions": definitions,
    }


def recaser_and_mask(
    folder: Path, system: System, source: str, target: str
) -> "tuple[Recaser, Callable[[list[str]], list[str]]]":
    """Make the recaser that such a folder lacks, and find the numbers that its models know."""
    from mosesprep.values.masking import mask_for_literal_model
    from mosesprep.values.restoring import train_recaser

    f, e = form_name(system.source), form_name(system.target)
    corpus = folder / f"text/{f}/train.{source}", folder / f"text/{e}/train.{target}"
    given = folder / f"links/{f}-{e}.given"
    recaser = train_recaser(*corpus, given if given.exists() else given.with_suffix(".links"))
    lines = islice(read_lines(corpus[0]), _LINES_TO_SAMPLE)
    counts = Counter(token for line in lines for token in split_tokens(line))
    frequent = {token for token, count in counts.items() if count >= _FREQUENT}
    mask = partial(mask_for_literal_model, language=source, frequent=frequent)
    return recaser, lambda lines: list(map(mask, lines))
