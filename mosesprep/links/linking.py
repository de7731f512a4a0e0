"""Word links from sil-thot: one model in each direction, and their combination."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.links.links import Links

Corpus = Sequence[Sequence[str]]

MODELS = ("eflomal", "fast_align")
HEURISTICS = ("grow-diag-final-and", "grow-diag-final", "grow-diag", "intersect", "union")

_STEM_LETTERS = 5
_FAST_ALIGN_ITERATIONS = 5


@dataclass(frozen=True)
class DirectedLinks:
    """For each word of each pair, the position of its partner counting from 1, or 0 for none."""

    of_source: list[list[int]]
    of_target: list[list[int]]

    def combine(self, heuristic: str = HEURISTICS[0]) -> Links:
        """Symmetrise. The default suits phrase extraction; `intersect` gives few, sure links."""
        if heuristic not in HEURISTICS:
            raise MosesprepError(f"unknown heuristic {heuristic!r}; choose from {HEURISTICS}")
        return Links.from_pairs(self._combine(heuristic.replace("-", "_")))

    def _combine(self, operation: str) -> Iterator[Iterator[tuple[int, int]]]:
        matrix = _import_thot().common.WordAlignmentMatrix
        for of_source, of_target in zip(self.of_source, self.of_target, strict=True):
            if not (of_source and of_target):
                yield iter(())
                continue
            forward = matrix(len(of_source), len(of_target))
            forward.put_list(of_target)
            backward = matrix(len(of_target), len(of_source))
            backward.put_list(of_source)
            backward.transpose()
            rows, columns = getattr(forward, operation)(backward).to_numpy().nonzero()
            yield zip(rows.tolist(), columns.tolist(), strict=True)


def train_links(source: Corpus, target: Corpus, model: str = MODELS[0]) -> DirectedLinks:
    """Link tokenised pairs in both directions, whatever their letter case. Deterministic.

    A pair with an empty side, or a side of more than 1,024 tokens, gets no links.
    """
    if model not in MODELS:
        raise MosesprepError(f"unknown link model {model!r}; choose from {MODELS}")
    from threadpoolctl import threadpool_limits

    _import_thot()
    # Its threads add counts in any order, and spin for long when the cores are busy.
    with threadpool_limits(1, "openmp"):
        of_source = _link_one_way(target, source, model)
        return DirectedLinks(of_source, _link_one_way(source, target, model))


def link_words(
    source: Corpus, target: Corpus, *, model: str = MODELS[0], heuristic: str = HEURISTICS[0]
) -> Links:
    """`train_links`, then `combine`."""
    return train_links(source, target, model).combine(heuristic)


def _link_one_way(given: Corpus, generated: Corpus, name: str) -> list[list[int]]:
    """Return, for each word of `generated`, its partner in `given`."""
    alignment = _import_thot().alignment
    if name == "eflomal":
        model = alignment.EflomalAlignmentModel()
        model.deterministic = True
        model.num_samplers = 1
    else:
        model = alignment.FastAlignModel()
    model.emit_training_alignments = True

    partners: list[list[int]] = [[] for _ in generated]
    used = []
    for index, pair in enumerate(zip(given, generated, strict=True)):
        if all(0 < len(side) <= model.max_sentence_length for side in pair):
            model.add_sentence_pair(*([_stem(word) for word in side] for side in pair))
            used.append(index)
    if used:
        model.start_training()
        for _ in range(model.scheduled_iterations if name == "eflomal" else _FAST_ALIGN_ITERATIONS):
            model.train()
        model.end_training()
    for number, index in enumerate(used):
        partners[index] = model.get_training_alignment(number)[1].to_list()
    return partners


def _stem(word: str) -> str:
    """Pool the forms of an English word. Vietnamese without accents is rarely this long."""
    word = word.lower()
    return word[:_STEM_LETTERS] if word.isascii() and word.isalpha() else word


def _import_thot() -> Any:
    try:
        import thot.alignment
        import thot.common
    except ImportError:
        raise MosesprepError(
            "word linking needs sil-thot, which is not installed (it has no wheel for Linux on "
            "ARM); run 'pip install sil-thot', or bring your own links with --links"
        ) from None
    return thot
