"""What the linker has learned from some text, and takes to the next: counts that add up."""

from functools import cache
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Longs
from mosesprep.links.counts import LinkCounts, no_counts
from mosesprep.links.hmm import JUMPS
from mosesprep.model_file import load_model, pack_strings, save_model, shipped_model, unpack_strings
from mosesprep.text.files.atomic import PathLike

SHIPPED_MODEL = "word-links.npz"
SHIPPED_WEIGHT = np.float32(0.15)
"""A link there counts this much beside one in the user's corpus, whose usage should prevail."""
_KIND, _VERSION = "word link", 1


class SideCounts(NamedTuple):
    """Counts for one language.

    For each term: its tokens, their links, and the tokens without a link. For each of the ascending
    `bigrams` (`first << 32 | second`): its occurrences, and those in which both had one partner.
    """

    terms: list[str]
    tokens: Floats
    links: Floats
    unlinked: Floats
    bigrams: Longs
    bigram_tokens: Floats
    bonded: Floats
    jumps: Doubles

    def look_up_bigrams(self, bigrams: Longs) -> tuple[Floats, Floats]:
        """Return each bigram's occurrences, and how many of them were bonded."""
        if not len(self.bigrams):
            return np.zeros(len(bigrams), np.float32), np.zeros(len(bigrams), np.float32)
        at = np.searchsorted(self.bigrams, bigrams).clip(max=len(self.bigrams) - 1)
        known = self.bigrams[at] == bigrams
        return self.bigram_tokens[at] * known, self.bonded[at] * known


class LinkModel(NamedTuple):
    """With `english`, the source is English and its terms are stems."""

    source: SideCounts
    target: SideCounts
    counts: LinkCounts
    english: bool

    def save(self, path: PathLike) -> None:
        """Write the model; counts keep two digits."""
        arrays = {"english": np.array(self.english)}
        for part in ("source", "target", "counts"):
            for name, value in getattr(self, part)._asdict().items():
                array = pack_strings(value) if name == "terms" else value
                if array.dtype == np.float32:  # Half the bits, which then pack well.
                    array = (array.view(np.uint32) & 0xFFFF0000).view(np.float32)
                arrays[f"{part}.{name}"] = array
        save_model(path, _KIND, _VERSION, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "LinkModel":
        """Read what `save` wrote."""
        arrays = load_model(path, _KIND, _VERSION)
        source, target = (
            SideCounts(
                unpack_strings(arrays[f"{side}.terms"]),
                *(arrays[f"{side}.{name}"] for name in SideCounts._fields[1:]),
            )
            for side in ("source", "target")
        )
        counts = LinkCounts(*(arrays[f"counts.{name}"] for name in LinkCounts._fields))
        return cls(source, target, counts, bool(arrays["english"]))


def empty_model(*, english: bool = False) -> LinkModel:
    """Return a model that has seen no text."""
    none = np.zeros(0, np.float32)
    side = SideCounts([], none, none, none, np.zeros(0, np.int64), none, none, np.zeros(JUMPS))
    return LinkModel(side, side, no_counts(0), english)


@cache
def english_vietnamese_model() -> LinkModel:
    """Load the model that comes with the package."""
    return LinkModel.load(shipped_model(SHIPPED_MODEL))
