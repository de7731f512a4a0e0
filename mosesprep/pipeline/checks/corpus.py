"""Refusing data that would give an experiment without meaning."""

import logging
import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.checks.shifts import find_shift, line_shape
from mosesprep.text.language import ACCENTED, check_sides
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import Corpus

_SAMPLE_ROWS = 1000
_JOINED_SYLLABLES = re.compile(rf"[{ACCENTED}][a-z]{{0,3}}_[^\W\d_]")
# Gathered corpora have a slipped document here and there, whose pairs the filter drops.
_HARMFUL_SHIFT = 0.05

log = logging.getLogger(__name__)


class Survey(NamedTuple):
    """A corpus's size, and rows from all over it."""

    characters: int
    sample: list[tuple[str, ...]]


def check_corpus(
    corpus: Corpus, languages: Sequence[str], encoding: str | None, *, scored: bool = False
) -> Survey:
    """Read a corpus through. Its first side is the source, and any others are translations.

    Nothing filters a set that is `scored`, so there any slip would falsify the result.
    """
    sample: list[tuple[str, ...]] = []
    shapes = [array("i") for _ in languages]
    characters, complete, stride = 0, 0, 1
    for row in corpus.rows(encoding):
        characters += sum(map(len, row))
        for side, line in zip(shapes, row, strict=True):
            side.append(line_shape(line))
        if all(map(str.strip, row)):
            if complete % stride == 0:
                sample.append(row)
            complete += 1
            if len(sample) == 2 * _SAMPLE_ROWS:
                sample, stride = sample[::2], stride * 2
    if not sample:
        files = dict.fromkeys(map(str, corpus.files))
        raise MosesprepError(f"no text to use in {' and '.join(files)}")

    names = [
        f"the {language} side of {file}" if corpus.languages else str(file)
        for language, file in zip(languages, corpus.files, strict=True)
    ]
    sides = list(zip(*sample, strict=True))
    check_sides(names, languages, sides)
    for name, language, lines in zip(names, languages, sides, strict=True):
        joined = sum(bool(_JOINED_SYLLABLES.search(normalize(line))) for line in lines)
        if language == "vi" and 2 * joined > len(lines):
            raise MosesprepError(
                f"{name} is already segmented, which would leave no baseline to compare with; "
                "undo that with 'mosesprep desegment'"
            )
    for name, side in zip(names[1:], shapes[1:], strict=True):
        _check_shift(names[0], name, shapes[0], side, scored)
    return Survey(characters, sample)


def _check_shift(
    source: str,
    target: str,
    source_shapes: Sequence[int],
    target_shapes: Sequence[int],
    scored: bool,
) -> None:
    if shift := find_shift(source_shapes, target_shapes):
        lines = f"{abs(shift.offset)} line{'s' * (abs(shift.offset) > 1)}"
        way = "down" if shift.offset > 0 else "up"
        fault = (
            f"{source} and {target} are out of step from about line {shift.start + 1} to line "
            f"{shift.end}: each translation is shifted {lines} {way}"
        )
        if scored or shift.end - shift.start >= _HARMFUL_SHIFT * len(source_shapes):
            raise MosesprepError(f"{fault}; look there for a lost, split or extra line")
        log.warning("warning: %s", fault)
