"""Noticing test sentences that tuning would see, or that the shipped rules were learned from."""

import logging
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mosesprep.errors import MosesprepError
from mosesprep.model_file import load_model, save_model, shipped_model
from mosesprep.pipeline.sentence_keys import sentence_key
from mosesprep.text.files.atomic import PathLike

SHIPPED_CHECKSUMS = shipped_model("en-vi.rules.seen.npz")
_KIND, _VERSION = "sentence checksums", 1
_SHORTEST_KEY = 30  # Shorter sentences recur by chance.
_FLATTERING_SHARE = 0.02

log = logging.getLogger(__name__)


def check_apart(dev: Iterable[str], test: Iterable[str], name: str) -> None:
    """Raise if the test set `name` is largely the development set, or the other way round."""
    tuned, tested = ({*map(sentence_key, lines)} - {b""} for lines in (dev, test))
    shared = len(tuned & tested)
    if 2 * shared > min(len(tuned), len(tested)):
        raise MosesprepError(
            f"--dev and --test {name} are the same text ({shared} sentences in common), so tuning "
            "would flatter the scores; give different sets, or leave one out to have it held out"
        )
    if shared:
        log.warning("warning: --dev and --test %s have %d sentences in common", name, shared)


def save_checksums(path: PathLike, sentences: Iterable[str]) -> None:
    """Record what rules were learned from. No text can be recovered from the record."""
    save_model(path, _KIND, _VERSION, {"checksums": np.unique(_checksums(sentences))})


def taught_shipped_rules(sentences: Iterable[str]) -> bool:
    """Tell whether the shipped rules saw enough of these English sentences to be flattered."""
    checksums = _checksums(sentences)
    seen = np.isin(checksums, load_model(SHIPPED_CHECKSUMS, _KIND, _VERSION)["checksums"])
    return bool(seen.sum() > _FLATTERING_SHARE * len(checksums))


def _checksums(sentences: Iterable[str]) -> NDArray[np.uint32]:
    keys = (key for key in map(sentence_key, sentences) if len(key) >= _SHORTEST_KEY)
    return np.fromiter(map(zlib.crc32, keys), np.uint32)
