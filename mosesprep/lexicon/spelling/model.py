"""The spell checker's model and its file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Floats, Sentences, offsets_of
from mosesprep.lexicon.network import Network
from mosesprep.lexicon.spelling.context_model import ContextModel
from mosesprep.lexicon.spelling.error_model import Candidates, ErrorModel, ErrorType, bare_letters
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN, Inventory
from mosesprep.lexicon.spelling.trigrams import Trigrams, as_automaton, pack, unpack
from mosesprep.lm import RESERVED_WORDS
from mosesprep.lm.automaton import Automaton
from mosesprep.model_file import (
    Arrays,
    load_model,
    pack_strings,
    save_model,
    shipped_model,
    unpack_strings,
)
from mosesprep.text.files.atomic import PathLike

SHIPPED_MODEL = "spelling.npz"
FEATURE_COUNT, RERANKER_FEATURE_COUNT = 57, 88
_FIRST_LETTER = len(RESERVED_WORDS)
LETTER_COUNT = _FIRST_LETTER + 26
_KIND, _VERSION = "spelling", 2


@dataclass(frozen=True)
class SpellingModel:
    """Nothing changes it, so threads and checkers can share one."""

    entries: list[str]
    """The classes, then the syllables: each one's accepted spellings, the commonest first."""
    foreign_words: list[str]
    syllables: Trigrams
    letters: Trigrams
    """Of the letters of foreign words."""
    confusions: Candidates
    """A list for each entry."""
    network: Network
    reranker: Network
    """It scores the promising replacements again, with the evidence of the next two fields too."""
    context: ContextModel
    genre_odds: Floats
    """By entry, the log of its frequency in fiction over that in other text."""

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.entries, self.foreign_words)

    @cached_property
    def error_model(self) -> ErrorModel:
        return ErrorModel(self.entries)

    @cached_property
    def automaton(self) -> Automaton:
        return as_automaton(self.syllables)

    @cached_property
    def letter_model(self) -> Automaton:
        return as_automaton(self.letters)

    def save(self, path: PathLike) -> None:
        """Write the model to a file. Probabilities are rounded to a sixth of a decade."""
        arrays = {
            "entries": pack_strings(self.entries),
            "foreign_words": pack_strings(self.foreign_words),
            "confusion_sizes": np.diff(self.confusions.bounds).astype(np.uint16),
            "confusions": self.confusions.firsts.astype(np.uint16),
            "confusion_slips": self.confusions.error_types,
            **self.network._asdict(),
            **self.context.pack(),
            "genre_odds": self.genre_odds,
            "reranker_hidden": self.reranker.hidden,
            "reranker_output": self.reranker.output,
            **pack(self.syllables, "syllable"),
            **pack(self.letters, "letter"),
        }
        save_model(path, _KIND, _VERSION, arrays)

    @classmethod
    def load(cls, path: PathLike | None = None) -> "SpellingModel":
        """Read a model's file; by default, the shipped one."""
        path = shipped_model(SHIPPED_MODEL) if path is None else path
        arrays = load_model(path, _KIND, _VERSION)
        try:
            firsts = arrays["confusions"].astype(np.int32)
            bounds = offsets_of(arrays["confusion_sizes"])
            entries = unpack_strings(arrays["entries"])
            if arrays["format_version"] == 1:
                arrays |= _shipped_reranker(entries)
            model = cls(
                entries,
                unpack_strings(arrays["foreign_words"]),
                unpack(arrays, "syllable"),
                unpack(arrays, "letter"),
                Candidates(bounds, firsts, np.zeros_like(firsts), arrays["confusion_slips"]),
                Network(arrays["hidden"], arrays["output"]),
                Network(arrays["reranker_hidden"], arrays["reranker_output"]),
                ContextModel.unpack(arrays),
                arrays["genre_odds"],
            )
            if model._is_consistent():
                return model
        except (KeyError, IndexError, ValueError):
            pass
        raise MosesprepError(f"{path} is damaged: its arrays do not fit together")

    def _is_consistent(self) -> bool:
        """Kernels check no bounds."""
        bounds, firsts, _, error_types = self.confusions
        return bool(
            FIRST_SYLLABLE < len(self.entries) == len(self.syllables[0].keys) == len(bounds) - 1
            and len(self.letters[0].keys) == LETTER_COUNT
            and bounds[-1] == len(firsts) == len(error_types)
            and firsts.max() < len(self.entries)
            and error_types.max() < len(ErrorType)
            and self.network.takes(FEATURE_COUNT)
            and self.reranker.takes(RERANKER_FEATURE_COUNT)
            and self.context.has_entries(len(self.entries))
            and self.genre_odds.shape == (len(self.entries),)
        )


def spell_out(words: Sequence[str]) -> Sentences:
    """Number the letters a to z of each lower-case word, without their marks."""
    bare = [re.sub("[^a-z]", "", bare_letters(word)) for word in words]
    letters = np.frombuffer("".join(bare).encode(), np.uint8).astype(np.int32)
    return Sentences(letters + (_FIRST_LETTER - ord("a")), np.cumsum([0, *map(len, bare)]))


def _shipped_reranker(entries: list[str]) -> Arrays:
    """Files of format 1 have none of their own."""
    arrays = load_model(shipped_model(SHIPPED_MODEL), _KIND, _VERSION)
    shipped = unpack_strings(arrays["entries"])
    rows = {spelling: row for row, entry in enumerate(shipped) for spelling in entry.split()}
    own = [rows.get(entry.partition(" ")[0], FOREIGN) for entry in entries]
    by_entry = ("context_neighbours", "context_targets", "genre_odds")
    return {
        name: array[own] if name.startswith(by_entry) else array
        for name, array in arrays.items()
        if name.startswith(("context_", "genre_odds", "reranker_"))
    }
