"""A parsed, linked corpus, in the form that the learner reads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mosesprep.english.trees import Trees
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Mask
from mosesprep.kernels.ragged import offsets_of, row_numbers
from mosesprep.kernels.vocabulary import Vocabulary
from mosesprep.links.links import Links, check_links
from mosesprep.reorder.forest import Forest, Symbols, build_forest
from mosesprep.reorder.learning.gains import MAX_WORDS, Evidence
from mosesprep.reorder.sentence import Sentence
from mosesprep.reorder.words import Words, read_words

# Rules name only the commonest values, which keeps the table of rules small and its keys short.
_MOST_SYMBOLS = {"word": 8000, "tag": 120, "label": 120}
_FEWEST_OCCURRENCES = 3
_MOST_LINKS = 4 * MAX_WORDS

# fmt: off
INSERTABLE_WORDS = (
    "của", "đã", "đang", "sẽ", "được", "bị", "các", "những", "một", "cái", "chiếc", "sự", "việc",
    "là", "rằng", "mà", "để", "vào", "không", "thì",
)
_DROPPABLE_TAGS = ("IN", "TO", "POS", "EX", "WDT", "RP")
_DROPPABLE_WORDS = frozenset([
    "the", "a", "an", "be", "am", "is", "are", "was", "were", "been", "have", "has", "had", "do",
    "does", "did",
])
# fmt: on


@dataclass(frozen=True)
class LinkedCorpus:
    """English sentences with their trees, their translations' tokens, and the links between."""

    sentences: Sequence[Sentence]
    trees: Trees
    translations: Sequence[Sequence[str]]
    links: Links

    def __post_init__(self) -> None:
        offsets = offsets_of(np.fromiter(map(len, self.translations), np.int64))
        if len(offsets) != len(self.trees.offsets):
            raise MosesprepError("each English sentence needs one translation")
        check_links(self.links, self.trees.offsets, offsets, "the list of links")

    def links_per_word(self) -> float:
        """The mean number of links of an English word that has any."""
        starts = np.repeat(self.trees.offsets[:-1], np.diff(self.links.offsets))
        return len(starts) / max(int(np.count_nonzero(np.bincount(starts + self.links.source))), 1)


@dataclass(frozen=True)
class TrainingSet:
    """The trees that the learner rewrites, and the evidence that it scores them by."""

    words: Words
    forest: Forest
    evidence: Evidence
    usable: Mask
    """For each sentence, whether it has links, and neither too many of them nor too many words."""


def prepare(corpus: LinkedCorpus, symbols: Symbols, weights: Ints, shift_cost: int) -> TrainingSet:
    """Build the forest and its evidence. `symbols` gains the corpus's common values."""
    trees, links = corpus.trees, corpus.links
    words = read_words([sentence.tokens for sentence in corpus.sentences], trees)
    _add_common(symbols, "word", words.form_names, words.forms)
    _add_common(symbols, "tag", words.tag_names, words.tags)
    _add_common(symbols, "label", trees.label_names, trees.labels)

    vocabulary = Vocabulary()
    translations = vocabulary.encode(corpus.translations)
    pair_of_link = row_numbers(links.offsets)
    sources = links.source + words.offsets[pair_of_link]
    targets = links.target + translations.offsets[pair_of_link]
    link_counts = np.bincount(sources, minlength=len(words.forms))

    symbols.add("inserted", INSERTABLE_WORDS)
    unlinked = symbols.look_up("inserted", map(str.lower, vocabulary))[translations.ids]
    unlinked[targets] = 0

    lengths = np.diff(words.offsets)
    is_function_word = words.has_tag(*_DROPPABLE_TAGS) | words.has_form(_DROPPABLE_WORDS)
    evidence = Evidence(
        offsets=words.offsets,
        sentence_of=row_numbers(words.offsets).astype(np.int32),
        link_starts=offsets_of(link_counts),
        targets=(targets + pair_of_link + 1)[np.argsort(sources, kind="stable")].astype(np.int32),
        unlinked=np.insert(unlinked, translations.offsets[:-1], 0),
        droppable=(is_function_word & (link_counts == 0)).astype(np.int32),
        weights=weights,
        shift_cost=shift_cost,
    )
    forest = build_forest(corpus.sentences, trees, words, symbols)
    sizes = np.diff(links.offsets)
    usable = (lengths <= MAX_WORDS) & (sizes > 0) & (sizes <= _MOST_LINKS)
    return TrainingSet(words, forest, evidence, usable)


def _add_common(symbols: Symbols, domain: str, names: Sequence[str], numbers: Ints) -> None:
    counts: Counter[str] = Counter()
    for name, count in zip(names, np.bincount(numbers).tolist(), strict=False):
        counts[name] += count
    common = counts.most_common(_MOST_SYMBOLS[domain])
    # A rule file could not spell a value that holds a space of any kind.
    symbols.add(
        domain,
        [name for name, count in common if count >= _FEWEST_OCCURRENCES and name.split() == [name]],
    )
