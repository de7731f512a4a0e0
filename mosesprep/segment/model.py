"""The segmenter's model and its file."""

from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.model_file import load_model, save_model, shipped_model, unpack_strings
from mosesprep.segment.context import WEIGHT_COUNT, Weights
from mosesprep.segment.lattice import Lattice, build_lattice
from mosesprep.segment.lexicon import Slots, build_lexicon
from mosesprep.segment.traits import CLASS_WORDS, LISTED
from mosesprep.text.files.atomic import PathLike
from mosesprep.vietnamese.scanner import Tokens

SHIPPED_MODEL = "segmenter.npz"
_KIND, _VERSION = "segmenter", 1

# Rows of `Model.counts`. The last four are kept for single syllables.
AS_WORD, AS_RUN, CAPITALIZED, JOINS_NEXT, JOINS_PREVIOUS, AFTER_MARK, BEFORE_MARK = range(7)
COUNT_ROWS = 7


@dataclass(frozen=True)
class Model:
    """Arrays that nothing changes, so threads and segmenters can share one model."""

    words: Bytes
    """Lower-case lines, with spaces between syllables; those of the class words are blank."""
    counts: Ints
    """By row and word: how often it is a word, how often its syllables are a run, and so on."""
    traits: Longs
    weights: Weights
    follower_counts: Ints
    """How many bigrams start with each word."""
    followers: Ints
    bigram_counts: Ints
    tag_names: Bytes
    """Lines. One more tag, numbered after them, is that of a line end."""
    tag_counts: Ints
    """By word and tag, in the tagged corpus."""
    tag_bigram_counts: Ints

    @cached_property
    def slots(self) -> Slots:
        """The lexicon's hash table."""
        return build_lexicon(self.words.tobytes())

    def lattice(self, tokens: Tokens) -> Lattice:
        """Find this model's words among some tokens."""
        return build_lattice(tokens, self.slots, self.traits)

    def listed_words(self) -> list[str]:
        """Return the words that the matching methods use, in lower case and with spaces."""
        return list(compress(unpack_strings(self.words), self.traits & LISTED))

    def save(self, path: PathLike) -> None:
        """Write the model to a file."""
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        save_model(path, _KIND, _VERSION, arrays)

    @classmethod
    def load(cls, path: PathLike | None = None) -> "Model":
        """Read a model's file; by default, the shipped one."""
        path = shipped_model(SHIPPED_MODEL) if path is None else path
        arrays = load_model(path, _KIND, _VERSION)
        if all(field.name in arrays for field in fields(cls)):
            model = cls(**{field.name: arrays[field.name] for field in fields(cls)})
            if model._is_consistent():
                return model
        raise MosesprepError(f"{path} is damaged: its arrays do not fit together")

    def _is_consistent(self) -> bool:
        """Kernels check no bounds."""
        size = int(np.count_nonzero(self.words == 10))
        tags = int(np.count_nonzero(self.tag_names == 10)) + 1
        counts = [self.counts, self.follower_counts, self.followers, self.bigram_counts]
        counts += [self.tag_counts, self.tag_bigram_counts]
        texts = [self.words, self.tag_names]
        return bool(
            all(array.dtype == np.int32 and array.min(initial=0) >= 0 for array in counts)
            and all(text.dtype == np.uint8 and text.ndim == 1 for text in texts)
            and self.traits.dtype == np.int64
            and self.weights.dtype == np.int16
            and size >= CLASS_WORDS
            and self.followers.max(initial=0) < size
            and self.words[-1] == 10
            and self.weights.shape == (WEIGHT_COUNT,)
            and self.counts.shape == (COUNT_ROWS, size)
            and self.traits.shape == self.follower_counts.shape == (size,)
            and self.followers.shape == self.bigram_counts.shape == (self.follower_counts.sum(),)
            and self.tag_counts.shape == (size, tags)
            and self.tag_bigram_counts.shape == (tags, tags)
        )
