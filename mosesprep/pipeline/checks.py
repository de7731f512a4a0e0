"""Refusing corpora that would give an experiment without meaning."""

import re
from collections.abc import Sequence

from mosesprep.errors import MosesprepError
from mosesprep.text.columns import VIETNAMESE_LETTER
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import Corpus

_SAMPLE_LINES = 2000
_JOINED_SYLLABLES = re.compile(r"[À-ỹ][a-z]{0,3}_[^\W\d_]")


def check_corpus(corpus: Corpus, languages: list[str], encoding: str | None) -> int:
    """Read a corpus through, and return the number of words on its longest side."""
    words = 0
    sample: list[tuple[str, ...]] = []
    for row in corpus.rows(encoding):
        words += max(line.count(" ") for line in row) + 1
        if len(sample) < _SAMPLE_LINES and all(map(str.strip, row)):
            sample.append(row)
    if not sample:
        files = dict.fromkeys(map(str, corpus.files))
        raise MosesprepError(f"no text to use in {' and '.join(files)}")

    for language, file, column in zip(
        languages, corpus.files, zip(*sample, strict=True), strict=True
    ):
        path = f"the {language} side of {file}" if corpus.languages else file
        lines = [normalize(line) for line in column]
        if language == "en" and _mostly(VIETNAMESE_LETTER, lines, times=3):
            raise MosesprepError(f"{path} is Vietnamese, not English; are the two sides swapped?")
        if language == "vi" and _mostly(_JOINED_SYLLABLES, lines, times=1):
            raise MosesprepError(
                f"{path} is already segmented, which would leave no baseline to compare with; "
                "undo that with 'mosesprep desegment'"
            )
    return words


def _mostly(pattern: re.Pattern[str], lines: Sequence[str], times: int) -> bool:
    return 2 * sum(len(pattern.findall(line)) >= times for line in lines) > len(lines)
