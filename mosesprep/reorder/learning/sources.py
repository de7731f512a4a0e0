"""From files to a linked corpus: tokens, trees, and word links that are clean enough to teach."""

import logging
import sys
from collections.abc import Sequence
from itertools import islice

import numpy as np

from mosesprep.english.tree_files import TreeText, cut_trees
from mosesprep.english.trees import Trees
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import offsets_of
from mosesprep.links.linking import link_words
from mosesprep.links.links import Links, read_corpus_links
from mosesprep.reorder.analysis.words import surface
from mosesprep.reorder.learning.corpus import LinkedCorpus
from mosesprep.reorder.learning.settings import MAX_PAIRS
from mosesprep.reorder.reorderer import DependencyParser, Reorderer, read_sentences
from mosesprep.reorder.rule_sources import BASELINE
from mosesprep.reorder.sentence import Sentence
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.language import check_sides
from mosesprep.text.lines import read_lines, split_tokens
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import read_parallel
from mosesprep.text.streaming import Sample, draw
from mosesprep.vietnamese.tokens import tokenize

log = logging.getLogger(__name__)


def read_corpus(
    source: PathLike,
    target: PathLike,
    links: PathLike | None = None,
    *,
    tokenized: bool = False,
    tree_format: str | None = None,
    parser: DependencyParser | None = None,
    encoding: str | None = None,
    max_pairs: int = MAX_PAIRS,
    seed: int = 0,
) -> LinkedCorpus:
    """Read English, as text or trees, and its Vietnamese. Without `links`, link them here.

    Of more than `max_pairs`, `seed` draws a sample; of trees, the first ones.
    """
    trees = None
    if tree_format is None:
        pairs, sample = draw(read_parallel(source, target, encoding=encoding), max_pairs, seed)
        sentences = read_sentences((pair[0] for pair in pairs), tokenized=tokenized, rejoin=False)
        lines = [pair[1] for pair in pairs]
    else:
        sentences, trees, lines, sample = _first_trees(
            source, target, tree_format, encoding, max_pairs
        )
    if not sentences:
        raise MosesprepError(f"{source} is empty")
    english = [" ".join(sentence.tokens) for sentence in sentences]
    check_sides([source, target], ["en", "vi"], [english, lines])
    if len(sentences) < sample.total:
        which = "the first" if tree_format else "a random"
        log.warning(
            f"learning from {which} {len(sentences):,} of the {sample.total:,} pairs; "
            "--max-pairs takes more, at about 15 kB of memory each"
        )
    for sentence in sentences:
        sentence.tokens[:] = map(sys.intern, sentence.tokens)
    texts = lines if tokenized else map(tokenize, map(normalize, lines))
    translations = [list(map(sys.intern, split_tokens(text))) for text in texts]

    given = None
    if links is not None:
        sides = [sentence.tokens for sentence in sentences], translations
        english_offsets, offsets = (offsets_of(np.array([*map(len, side)])) for side in sides)
        given = read_corpus_links(links, encoding, english_offsets, offsets, sample)
        if not tokenized:
            log.warning("links count mosesprep's own tokens; if yours differ, give --tokenized")
    baseline = Reorderer(BASELINE, parser, tree_kind=trees.kind if trees else "dependency")
    trees = trees or baseline.parse(sentences)
    given = given or _consensus_links(baseline, sentences, trees, translations)
    return LinkedCorpus(sentences, trees, translations, given)


def _first_trees(
    source: PathLike, target: PathLike, tree_format: str, encoding: str | None, size: int
) -> tuple[list[Sentence], Trees | None, list[str], Sample]:
    """The first trees and their translations. The rest are only counted."""
    texts = cut_trees(read_lines(source, encoding), str(source), tree_format, size)
    tokens, trees = next(map(TreeText.read, texts), ([], None))
    later_lines = read_lines(target, encoding)
    lines = list(islice(later_lines, size))
    tree_count = len(tokens) + sum(len(text.passages) for text in texts)
    line_count = len(lines) + sum(1 for _ in later_lines)
    if tree_count != line_count:
        raise MosesprepError(
            f"{source} has {tree_count} trees, but {target} has {line_count} lines"
        )
    return list(map(Sentence, tokens)), trees, lines, Sample(range(len(lines)), line_count)


def _consensus_links(
    baseline: Reorderer,
    sentences: Sequence[Sentence],
    trees: Trees,
    translations: Sequence[Sequence[str]],
) -> Links:
    """The sure links of the English as it is, and those of the English in the baseline's order.

    A linker favours straight lines, which hides real swaps in the one order and wrong ones in the
    other. A link that both find stands twice, and so weighs more.
    """
    moved = [order for _, order in baseline.reorder_trees(sentences, trees)]
    unmoved = [range(len(sentence.tokens)) for sentence in sentences]
    votes: list[Links] = []
    for orders in (unmoved, moved):
        log.info("linking words, %d of 2", len(votes) + 1)
        english = [
            [surface(sentence.tokens[position]) for position in order]
            for sentence, order in zip(sentences, orders, strict=True)
        ]
        found = link_words(english, translations, heuristic="intersect")
        votes.append(
            Links.from_pairs(
                [(order[place], target) for place, target in pairs]
                for order, pairs in zip(orders, found.pairs(), strict=True)
            )
        )
    ballots = zip(*(links.pairs() for links in votes), strict=True)
    return Links.from_pairs(sorted(first + second) for first, second in ballots)
