"""The passes that turn a stored corpus into scored phrase pairs, a task for each block or shard.

Phrase pairs are extracted twice. First their hashes are dealt out by target phrase and counted, for
c(e) and the Good-Turing discounts. Then they are dealt out to ranges of source phrases, each of
which is sorted and scored. Words are numbered in byte order, so that is Moses's order.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from mosesprep.kernels.arrays import Bytes, Doubles, Longs
from mosesprep.kernels.word_numbering import Spellings
from mosesprep.smt.decoder.table_writing import PhrasePairs
from mosesprep.smt.training import partition
from mosesprep.smt.training.corpus import StoredCorpus
from mosesprep.smt.training.counting import TargetCounter, good_turing_discounts
from mosesprep.smt.training.extraction import describe_boxes
from mosesprep.smt.training.lexicon import Lexicon, LinkCounts, count_links
from mosesprep.smt.training.scoring import score_pairs
from mosesprep.smt.training.writing import table_lines
from mosesprep.text.files.shards import MOST_SHARDS, Job, PieceFiles, Stage

_EXTRACTING = Stage("extracting phrases", 0.15, 0.25)
_COUNTING = Stage("counting phrases", 0.25, 0.3)
_SPLITTING = Stage("sorting phrases", 0.3, 0.5)
_SCORING = Stage("scoring phrases", 0.5, 0.97)

_BOX_BYTES = 500  # Of memory, if each box is a pair of its own, and gets its lines of text.
_BEST_SHARD_SIZE = 500_000  # Larger shards are slower, as they leave the processor's cache.

TableRun = tuple[PhrasePairs, tuple[Bytes, ...]]
"""Pairs, and their lines in the phrase table and the reordering table if those are wanted."""


class PhraseCounts:
    """What one pass over the corpus tells: the lexicon, c(e), and where to cut the shards."""

    def __init__(self, job: Job, corpus: StoredCorpus) -> None:
        self._job, self._corpus = job, corpus
        self._blocks, boxes = range(len(corpus.box_counts)), sum(corpus.box_counts)
        size = job.resources.rows_at_once(_BOX_BYTES, max(_BEST_SHARD_SIZE, boxes // MOST_SHARDS))
        self._counter = counter = TargetCounter(
            job.files("hashes"), job.files("counts"), len(self._blocks), -(-boxes // size)
        )
        self.lexicon, samples = Lexicon(), []
        survey = partial(_survey_block, corpus, counter, size)
        for link_counts, sample in job.run(_EXTRACTING, survey, self._blocks):
            self.lexicon.add(link_counts)
            samples.append(sample)
        self._bounds = partition.choose_bounds(samples, size)
        self.counts_of_counts = np.sum(
            list(job.run(_COUNTING, counter.count, range(counter.shards))), axis=0
        )
        counter.hashes.remove()

    def score(self, good_turing: bool, spellings: tuple[Spellings, ...]) -> Iterator[TableRun]:
        """Yield the tables in order; with each side's `spellings`, as text too."""
        job, corpus, boxes = self._job, self._corpus, self._job.files("boxes")
        split = partial(_split_block, corpus, self._counter, self._bounds, boxes)
        list(job.run(_SPLITTING, split, self._blocks))
        corpus.files.remove()
        self._counter.counts.remove()
        lexicon = job.folder / "lexicon.npy"
        np.save(lexicon, self.lexicon.slots())
        discounts = good_turing_discounts(self.counts_of_counts) if good_turing else np.ones(1)
        score = partial(_score_shard, boxes, corpus, lexicon, discounts, spellings)
        for runs in job.run(_SCORING, score, range(len(self._bounds) + 1)):
            yield from runs
            runs.clear()
        boxes.remove()


def _survey_block(
    corpus: StoredCorpus, counter: TargetCounter, shard_size: int, number: int
) -> tuple[LinkCounts, Longs]:
    block, boxes = corpus.load(number)
    counter.deal(number, boxes)
    return count_links(block), partition.sample_openings(boxes.f, corpus.separators[0], shard_size)


def _split_block(
    corpus: StoredCorpus, counter: TargetCounter, bounds: Longs, files: PieceFiles, number: int
) -> None:
    block, boxes = corpus.load(number)
    links, orientations = describe_boxes(block, boxes)
    found = partition.Occurrences(*boxes, links, orientations, counter.collect(number, boxes))
    files.save(number, partition.split(found, bounds, corpus.separators[0]))


def _score_shard(
    boxes: PieceFiles,
    corpus: StoredCorpus,
    lexicon: Path,
    discounts: Doubles,
    spellings: tuple[Spellings, ...],
    shard: int,
) -> list[TableRun]:
    found = partition.join(boxes.shard(len(corpus.box_counts), shard))
    slots = np.asarray(np.load(lexicon, mmap_mode="r"))  # The workers of one machine share it.
    return [
        (scored.pairs, table_lines(scored, *spellings) if spellings else ())
        for scored in score_pairs(found, corpus.separators, slots, discounts)
    ]
