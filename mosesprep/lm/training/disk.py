"""How many bytes of disk a model takes, from the number of its n-grams of each length."""

from collections.abc import Sequence

_WORD = _SCORE = 4
_ARC, _STATE = 12, 16
_NUMBER_TEXT, _WORD_TEXT = 11, 6
_PACKED_SHARE = 0.35


def scratch_bytes(tokens: int, counts: Sequence[int]) -> int:
    """The windows of a text of so many tokens, and the scored n-grams and contexts."""
    rows = [count * (_WORD * length + _SCORE) for length, count in enumerate(counts, 1)]
    return tokens * _WORD * len(counts) + sum(rows) + sum(rows[:-1])


def model_bytes(counts: Sequence[int], with_text: bool, packed: bool) -> int:
    """The binary, and the ARPA file."""
    binary = _ARC * sum(counts) + _STATE * sum(counts[:-1])
    text = _NUMBER_TEXT * sum(counts[:-1]) + sum(
        count * (_NUMBER_TEXT + _WORD_TEXT * length) for length, count in enumerate(counts, 1)
    )
    return binary + with_text * int(text * (_PACKED_SHARE if packed else 1))
