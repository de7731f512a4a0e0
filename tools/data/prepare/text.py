"""What the corpora share on the way from downloaded bytes to lines."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

Files = dict[str, list[str]]
"""The lines of each prepared file, by its name."""

# Leaves out letters such as à and é, which English text borrows too.
VIETNAMESE_LETTER = re.compile("[ăâđêôơưạ-ỹ]", re.IGNORECASE)


def lines_of(content: bytes) -> list[str]:
    """Split UTF-8 at LF and change nothing else."""
    return content.decode().removesuffix("\n").split("\n")


def tidy(text: str) -> str:
    """Make one NFC line with single spaces, and no zero-width space or byte-order mark."""
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def length_ratio(english: str, vietnamese: str) -> float:
    """Vietnamese characters for each English one; 0 when either side is empty."""
    return len(vietnamese) / len(english) if english else 0.0


def parallel_files(
    stem: str, rows: Iterable[Sequence[str]], suffixes: Sequence[str] = ("en", "vi")
) -> Files:
    """Spread the columns of `rows` over line-parallel files."""
    files: Files = {f"{stem}.{suffix}": [] for suffix in suffixes}
    for row in rows:
        for lines, cell in zip(files.values(), row, strict=True):
            lines.append(cell)
    return files
