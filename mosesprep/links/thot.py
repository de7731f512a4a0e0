"""eflomal and fast_align, as sil-thot implements them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Sentences, offsets_of
from mosesprep.links.symmetrization import DirectedLinks

_STEM_LETTERS = 5
_FAST_ALIGN_ITERATIONS = 5


def link_with_thot(
    source: Sequence[Sequence[str]], target: Sequence[Sequence[str]], name: str, seed: int
) -> DirectedLinks:
    """Train the model `name` in both directions. A side of over 1,024 tokens gets no links."""
    try:
        import thot.alignment
        from threadpoolctl import threadpool_limits
    except ImportError:
        raise MosesprepError(
            f"{name} needs sil-thot, which is not installed; run 'pip install sil-thot' "
            "(it has no wheel for Linux on ARM), or use the default link model"
        ) from None

    def new_model() -> Any:
        if name != "eflomal":
            return thot.alignment.FastAlignModel()
        model = thot.alignment.EflomalAlignmentModel()
        model.deterministic, model.num_samplers = True, 1
        model.seed += seed
        return model

    # Its threads add counts in any order, and spin for long when the cores are busy.
    with threadpool_limits(1, "openmp"):
        of_source = _link_one_way(target, source, new_model())
        return DirectedLinks(of_source, _link_one_way(source, target, new_model()))


def _link_one_way(
    given: Sequence[Sequence[str]], generated: Sequence[Sequence[str]], model: Any
) -> Sentences:
    """Return, for each word of `generated`, its partner in `given`."""
    model.emit_training_alignments = True
    used = []
    for index, pair in enumerate(zip(given, generated, strict=True)):
        if all(0 < len(side) <= model.max_sentence_length for side in pair):
            model.add_sentence_pair(*([_stem(word) for word in side] for side in pair))
            used.append(index)
    if used:
        model.start_training()
        for _ in range(getattr(model, "scheduled_iterations", _FAST_ALIGN_ITERATIONS)):
            model.train()
        model.end_training()
    offsets = offsets_of(np.array([len(sentence) for sentence in generated], np.int64))
    from_one = np.zeros(offsets[-1], np.int32)
    for number, index in enumerate(used):
        found = model.get_training_alignment(number)[1].to_list()
        from_one[offsets[index] : offsets[index + 1]] = found
    return Sentences(from_one - 1, offsets)


def _stem(word: str) -> str:
    """Pool the forms of an English word. Vietnamese without accents is rarely this long."""
    word = word.lower()
    return word[:_STEM_LETTERS] if word.isascii() and word.isalpha() else word
