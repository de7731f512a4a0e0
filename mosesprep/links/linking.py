"""Word links for a corpus in memory. Importing this does not load numba."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mosesprep.errors import MosesprepError
from mosesprep.links.links import USUAL_HEURISTIC, Links

if TYPE_CHECKING:
    from mosesprep.links.symmetrization import DirectedLinks

Corpus = Sequence[Sequence[str]]

MODELS = ("hmm", "eflomal", "fast_align")
WHOLE_CHARACTERS = 16_000_000
"""`link` trains the HMM on a corpus whole up to this size, both sides counted; else on a sample."""


def is_random(model: str, corpus_bytes: int) -> bool:
    """Tell whether the seed may change the links of a corpus of this size before tokenising."""
    # Tokenising and escaping can lengthen the text.
    return model == "eflomal" or (model == "hmm" and corpus_bytes > WHOLE_CHARACTERS / 1.5)


def train_links(
    source: Corpus, target: Corpus, model: str = MODELS[0], seed: int = 0
) -> "DirectedLinks":
    """Link tokenised pairs in both directions, whatever their letter case.

    Only eflomal draws random numbers, and it draws the same for the same `seed`.
    """
    if model not in MODELS:
        raise MosesprepError(f"unknown link model {model!r}; choose from {MODELS}")
    if len(source) != len(target):
        raise MosesprepError(f"the sides have {len(source)} and {len(target)} sentences")
    if any(isinstance(sentence, str) for side in (source, target) for sentence in side[:1]):
        raise TypeError("give each sentence as a list of tokens")
    if model != "hmm":
        from mosesprep.links.thot import link_with_thot

        return link_with_thot(source, target, model, seed)
    from mosesprep.links.linker import linker_for
    from mosesprep.links.texts import read_text

    texts = read_text(source), read_text(target)
    return linker_for(*texts).link(*texts)


def link_words(
    source: Corpus, target: Corpus, *, model: str = MODELS[0], heuristic: str = USUAL_HEURISTIC
) -> Links:
    """`train_links`, then `combine`."""
    return train_links(source, target, model).combine(heuristic)
