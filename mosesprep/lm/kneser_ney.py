"""Interpolated modified Kneser-Ney estimation, with the results of `lmplz --discount_fallback`.

The method is Chen and Goodman's (1998), as Heafield et al. (2013) apply it.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.lm import NgramLists, Ngrams
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.compression import FORMATS
from mosesprep.text.files.resources import DEFAULT_RESOURCES, Resources, check_disk, wants_text

DEFAULT_ORDER = 5
MAX_ORDER = 20

_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


# Bytes of disk.
_WORD = _SCORE = 4
_ARC, _STATE = 12, 16
_NUMBER_TEXT, _WORD_TEXT = 11, 6
_PACKED_SHARE = 0.35


def estimate(lines: Iterable[str], order: int) -> NgramLists:
    """Estimate a model from tokenised sentences. `<s>`, `</s>` and `<unk>` are skipped."""
    from mosesprep.lm.training.stages import Estimation
    from mosesprep.text.files.shards import sharded_job

    with sharded_job(Path("language model"), DEFAULT_RESOURCES, beside=False) as job:
        estimation = Estimation(job, lines, order)
        estimation.count()
        lengths = groupby(estimation.ngrams(lambda part: part), lambda part: part.words.shape[1])
        orders = [Ngrams(*map(np.concatenate, zip(*parts, strict=True))) for _, parts in lengths]
    return NgramLists(estimation.vocabulary, orders)


def build_lm(
    lines: Iterable[str],
    output: PathLike,
    order: int = DEFAULT_ORDER,
    *,
    text: str = "always",
    resources: Resources = DEFAULT_RESOURCES,
) -> None:
    """Write that model's binary for the decoder, and the ARPA file `output` as `text` asks.

    The model is never in memory as a whole. A device or a pipe gets the ARPA text alone.
    """
    from mosesprep.kernels.word_numbering import spell_words
    from mosesprep.lm.arpa import arpa_writer, ngram_lines
    from mosesprep.lm.model import binary_lm_writer
    from mosesprep.lm.training.stages import Estimation
    from mosesprep.text.files.shards import sharded_job

    if not 1 <= order <= MAX_ORDER:
        raise MosesprepError(f"the order of a language model must be from 1 to {MAX_ORDER}")
    path = Path(output)
    # /dev/stdout can lead to a regular file, but no binary may be put beside it.
    is_stream = path.absolute().parent in _STREAM_FOLDERS or (path.exists() and not path.is_file())
    with sharded_job(path, resources, beside=not is_stream) as job, ExitStack() as stack:
        estimation = Estimation(job, lines, order)
        with_text = is_stream or wants_text(text, estimation.words)
        check_disk(job.folder.parent, scratch_bytes(estimation.tokens, [0] * order))
        counts = estimation.count()
        needed = scratch_bytes(0, counts) + model_bytes(counts, with_text, path.suffix in FORMATS)
        check_disk(job.folder.parent, needed)
        vocabulary = estimation.vocabulary
        if not is_stream:
            add = stack.enter_context(binary_lm_writer(path, vocabulary, counts))
        if with_text:
            write = stack.enter_context(arpa_writer(path, counts))
        words = spell_words(vocabulary) if with_text else None
        parts = estimation.ngrams(lambda part: (part, words and ngram_lines(part, words, order)))
        for ngrams, part in parts:
            if not is_stream:
                add(ngrams)
            if part is not None:
                write(ngrams.words.shape[1], part)
        if not with_text:
            path.unlink(missing_ok=True)


def scratch_bytes(tokens: int, counts: Sequence[int]) -> int:
    """The disk for the windows of so many tokens, and for `counts` n-grams of each length."""
    rows = [count * (_WORD * length + _SCORE) for length, count in enumerate(counts, 1)]
    return tokens * _WORD * len(counts) + sum(rows) + sum(rows[:-1])


def model_bytes(counts: Sequence[int], with_text: bool, packed: bool) -> int:
    """The disk for the binary and the ARPA file."""
    binary = _ARC * sum(counts) + _STATE * sum(counts[:-1])
    text = _NUMBER_TEXT * sum(counts[:-1]) + sum(
        count * (_NUMBER_TEXT + _WORD_TEXT * length) for length, count in enumerate(counts, 1)
    )
    return binary + with_text * int(text * (_PACKED_SHARE if packed else 1))
