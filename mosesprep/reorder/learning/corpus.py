"""A parsed, linked corpus, in the form that the learner reads."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from mosesprep.english.trees import Trees
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, Mask, Vocabulary, offsets_of, row_numbers
from mosesprep.links.links import Links, check_links
from mosesprep.reorder.analysis.contractions import expand
from mosesprep.reorder.analysis.words import (
    ALPHANUMERIC,
    LOWER_CASE,
    SENTENCE_END,
    Words,
    read_words,
)
from mosesprep.reorder.forest.building import Forest, Symbols, build_forest
from mosesprep.reorder.forest.nodes import HEAD_WORD
from mosesprep.reorder.learning.gains import MAX_WORDS, Evidence
from mosesprep.reorder.learning.results import Stage
from mosesprep.reorder.rules import Rule
from mosesprep.reorder.sentence import Sentence

# Rules name only the commonest values, which keeps the table of rules small and its keys short.
_MOST_SYMBOLS = {"word": 8000, "tag": 120, "label": 120}
_FEWEST_OCCURRENCES = 3
_MOST_LINKS = 4 * MAX_WORDS
_CODE = re.compile(r"[\\{}^=*<>]|^[_#~]+$|`\w|\w`|://")
_LEAST_LINKED_SHARE = 0.4
_HELD_OUT_RUN = 20
"""Held-out sentences come in runs, since neighbours share their names and wording."""

KeptRule = tuple[Rule, tuple[float, float]]
"""A rule, and its gain in the training pairs and in those held out."""


@dataclass(frozen=True)
class LinkedCorpus:
    """English sentences with their trees, their translations' tokens, and the links between."""

    sentences: Sequence[Sentence]
    trees: Trees
    translations: Sequence[Sequence[str]]
    links: Links
    other_domain: int = 0
    """How many pairs, at the end, are of another domain. They only check the rules."""

    def __post_init__(self) -> None:
        offsets = offsets_of(np.fromiter(map(len, self.translations), np.int64))
        if len(offsets) != len(self.trees.offsets):
            raise MosesprepError("each English sentence needs one translation")
        check_links(self.links, self.trees.offsets, offsets, "the list of links")

    def with_other_domain(self, other: "LinkedCorpus") -> "LinkedCorpus":
        """Add text of another kind, which every learned rule must help too."""
        return LinkedCorpus(
            [*self.sentences, *other.sentences],
            _join_trees(self.trees, other.trees),
            [*self.translations, *other.translations],
            Links.from_pairs(chain(self.links.pairs(), other.links.pairs())),
            self.other_domain + len(other.sentences),
        )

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
    training: Mask
    held_out: Mask
    """The sentences that teach the rules, and those that only check them."""

    @cached_property
    def usable(self) -> Mask:
        """The sentences of both kinds: prose with links, and not too many links or words."""
        return self.training | self.held_out

    def sentences_of(self, nodes: Ints) -> Ints:
        """The sentence that holds each node."""
        sentences: Ints = self.evidence.sentence_of[self.forest.nodes[nodes, HEAD_WORD]]
        return sentences

    def stage(
        self, name: str, kept: Sequence[KeptRule], refused: Mapping[str, int], stop: str
    ) -> Stage:
        """Sum up what a stage learned."""
        sizes = int(self.training.sum()), int(self.held_out.sum())
        training, unseen = (
            list(accumulate(float(gain[part]) * 1000 / max(size, 1) for _, gain in kept))
            for part, size in enumerate(sizes)
        )
        rules = [rule for rule, _ in kept]
        return Stage(name, rules, training, unseen if sizes[1] else None, dict(refused), stop)


def prepare(corpus: LinkedCorpus, symbols: Symbols, held_out_share: float) -> TrainingSet:
    """Build the forest and its evidence. `symbols` gains the corpus's common values."""
    trees, links = corpus.trees, corpus.links
    words = read_words([sentence.tokens for sentence in corpus.sentences], trees)
    words = expand(words) if symbols.expands else words
    _add_common(symbols, "word", words.form_names, words.forms)
    _add_common(symbols, "tag", words.tag_names, words.tags)
    _add_common(symbols, "label", trees.label_names, trees.labels)

    pair_of_link = row_numbers(links.offsets)
    sources = links.source + words.offsets[pair_of_link]
    target_offsets = offsets_of(np.fromiter(map(len, corpus.translations), np.int64) + 1)
    targets = links.target + target_offsets[pair_of_link] + 1
    link_counts = np.bincount(sources, minlength=len(words.forms))

    lengths = np.diff(words.offsets)
    evidence = Evidence(
        offsets=words.offsets,
        sentence_of=row_numbers(words.offsets).astype(np.int32),
        link_starts=offsets_of(link_counts),
        targets=targets[np.argsort(sources, kind="stable")].astype(np.int32),
    )
    forest = build_forest(corpus.sentences, trees, words, symbols)
    sizes = np.diff(links.offsets)
    usable = (lengths <= MAX_WORDS) & (sizes > 0) & (sizes <= _MOST_LINKS)
    usable &= _is_prose(words, link_counts)
    held_out = _held_out_pairs(corpus, held_out_share)
    return TrainingSet(words, forest, evidence, usable & ~held_out, usable & held_out)


def _is_prose(words: Words, link_counts: Longs) -> Mask:
    """For each sentence, whether it is no formula, code, fragment or loose translation.

    `link_counts` has the number of each word's links. Fragments and loose translations are told
    only in a corpus where they are the exception, so titles or sparse links still teach.
    """

    def count(marked: Mask) -> Longs:
        return np.diff(offsets_of(marked)[words.offsets])

    code = words.has_form(filter(_CODE.search, words.form_names))
    code[:-1] |= words.has_form(["$"])[:-1] & words.has_trait(LOWER_CASE)[1:]  # $ x $
    prose: Mask = count(code) == 0
    spelt = words.has_trait(ALPHANUMERIC)
    is_whole = count(words.has_trait(SENTENCE_END)) > 0
    is_close = count(spelt & (link_counts > 0)) >= _LEAST_LINKED_SHARE * count(spelt)
    for usual in (is_whole, is_close):
        if 2 * usual.sum() > len(usual):
            prose &= usual
    return prose


def _held_out_pairs(corpus: LinkedCorpus, share: float) -> Mask:
    """The pairs that only check the rules: those of the other domain, or else this share."""
    numbers = np.arange(len(corpus.sentences))
    if corpus.other_domain:
        return numbers >= len(numbers) - corpus.other_domain
    runs = numbers // _HELD_OUT_RUN
    return np.asarray(np.floor((runs + 1) * share) > np.floor(runs * share), np.bool_)


def _join_trees(first: Trees, second: Trees) -> Trees:
    """One batch of both: the words of each, and then the phrases of each."""
    words, more_words = int(first.offsets[-1]), int(second.offsets[-1])
    tags = Vocabulary([*first.tag_names, *second.tag_names])
    labels = Vocabulary([*first.label_names, *second.label_names])

    def renamed(numbers: Ints, names: Sequence[str], vocabulary: Vocabulary) -> Ints:
        return np.array([vocabulary[name] for name in names], np.int32)[numbers]

    def by_node(one: Ints, two: Ints) -> Ints:
        return np.concatenate([one[:words], two[:more_words], one[words:], two[more_words:]])

    both = (first, second)
    doubts = [part.doubts for part in both if part.doubts is not None]
    return Trees(
        first.kind,
        np.concatenate([first.offsets, second.offsets[1:] + words]),
        list(tags),
        np.concatenate([renamed(part.tags, part.tag_names, tags) for part in both]),
        list(labels),
        by_node(*(renamed(part.labels, part.label_names, labels) for part in both)),
        by_node(
            np.where(first.parents < 0, -1, first.parents + more_words),
            np.where(second.parents < 0, -1, second.parents + len(first.parents)),
        ),
        by_node(first.head_words, second.head_words + words),
        np.concatenate(doubts) if len(doubts) == len(both) else None,
    )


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
