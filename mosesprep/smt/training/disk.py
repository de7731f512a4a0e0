"""How many bytes of disk training takes. The factors are measured on English and Vietnamese."""

from collections.abc import Sequence

from mosesprep.lm.training import disk as lm_disk
from mosesprep.text.files.resources import wants_text

_SCRATCH_PER_BOX = 36
_BINARY_PER_PAIR, _TEXT_PER_PAIR = 60, 44

# For each target token of a large corpus. A small one repeats itself less, but hardly fills a disk.
_BOXES, _PAIRS = 3.0, 1.4
_NGRAMS = (0.01, 0.08, 0.25, 0.42, 0.55)


def scratch_bytes(boxes: int) -> int:
    """The scratch files, for so many occurrences of phrase pairs."""
    return _SCRATCH_PER_BOX * boxes


def table_bytes(pairs: int, with_text: bool) -> int:
    """The tables, for so many distinct pairs."""
    return (_BINARY_PER_PAIR + _TEXT_PER_PAIR * with_text) * pairs


def disk_needed(
    table_tokens: Sequence[int],
    lm_tokens: Sequence[int],
    at_once: int = 1,
    *,
    order: int = 5,
    text: str = "small",
) -> int:
    """Estimate tables and language models from their target tokens, before any text is read.

    Only `at_once` of them have scratch files at a time.
    """
    scratch = [scratch_bytes(int(_BOXES * tokens)) for tokens in table_tokens]
    kept = sum(table_bytes(int(_PAIRS * size), wants_text(text, size)) for size in table_tokens)
    for tokens in lm_tokens:
        counts = [int(tokens * _NGRAMS[min(n, len(_NGRAMS) - 1)]) for n in range(order)]
        scratch.append(lm_disk.scratch_bytes(tokens, counts))
        kept += lm_disk.model_bytes(counts, wants_text(text, tokens), packed=True)
    return kept + sum(sorted(scratch, reverse=True)[:at_once])
