"""English-Vietnamese preprocessing for Moses.

Make a corpus from a book and its translation:

    alignment = align_books(read_book("novel.pdf", "en"), read_book("truyen.epub", "vi"))
    alignment = align_books(*read_bilingual("both-languages.docx"))

Drop the pairs that are no translation:

    kept = [verdict for verdict in filter_pairs(pairs) if not verdict.reason]

Join Vietnamese syllables into words, and check their spelling:

    Segmenter().segment("Học sinh đến thư viện.")
    SpellChecker().fix("Họ đang ngiên cứu.")

Put English in Vietnamese word order, by the shipped rules or by your own:

    Reorderer().reorder("She bought a big red car.")
    learned = learn_rules(read_corpus("train.en", "train.vi"))

Compare systems by BLEU, and translate with the best:

    inputs = Inputs(train="corpus/train", dev="corpus/dev", tests="corpus/test")
    results = run_experiment(inputs, "out", Settings(systems="baseline,reordered"))
    Translator("out").translate(["She bought a red car."])

Bad input raises `MosesprepError`, and messages go to the logger `mosesprep`. Each name is
imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mosesprep.align.aligner import align_books as align_books
    from mosesprep.books.bilingual import read_bilingual as read_bilingual
    from mosesprep.books.reading import read_book as read_book
    from mosesprep.errors import MosesprepError as MosesprepError
    from mosesprep.lexicon.spelling import SpellChecker as SpellChecker
    from mosesprep.pair_filter.pairs import filter_pairs as filter_pairs
    from mosesprep.pipeline.experiment import run_experiment as run_experiment
    from mosesprep.pipeline.settings import Inputs as Inputs
    from mosesprep.pipeline.settings import Settings as Settings
    from mosesprep.pipeline.translator import Translator as Translator
    from mosesprep.reorder import Reorderer as Reorderer
    from mosesprep.reorder.learning import learn_rules as learn_rules
    from mosesprep.reorder.learning import read_corpus as read_corpus
    from mosesprep.segment.segmenter import Segmenter as Segmenter

_HOMES = {
    "read_book": "books.reading",
    "read_bilingual": "books.bilingual",
    "align_books": "align.aligner",
    "filter_pairs": "pair_filter.pairs",
    "Segmenter": "segment.segmenter",
    "SpellChecker": "lexicon.spelling",
    "Reorderer": "reorder",
    "read_corpus": "reorder.learning",
    "learn_rules": "reorder.learning",
    "Inputs": "pipeline.settings",
    "Settings": "pipeline.settings",
    "run_experiment": "pipeline.experiment",
    "Translator": "pipeline.translator",
    "MosesprepError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
