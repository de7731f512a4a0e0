"""Reading a word-linked corpus, once, into blocks of word numbers in a scratch folder."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Sentences, offsets_of, run_starts, sorted_distinct
from mosesprep.kernels.word_numbering import WordNumbering
from mosesprep.links.links import Links, check_links, parse_links
from mosesprep.smt.training.extraction import Block, Boxes, count_boxes, extract_boxes
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.shards import Job, PieceFiles
from mosesprep.text.lines import lines_block
from mosesprep.text.pairs import read_parallel
from mosesprep.text.streaming import batches

_SEPARATOR = "|||"
_BOX_BYTES = 120  # Of memory, while a block is dealt out to the shards.
_MOST_BOXES = 4_000_000
_CHARACTERS_PER_BOX = 4  # In the three files, with usual links. Sparse links give more boxes.


@dataclass(frozen=True)
class StoredCorpus:
    """What a worker needs to find the boxes of a block."""

    files: PieceFiles
    max_length: int
    box_counts: list[int]
    f_ranks: Ints
    e_ranks: Ints
    """The stored words are numbered by first use; these give their places in byte order."""
    f_tokens: int
    e_tokens: int

    @property
    def separators(self) -> tuple[int, int]:
        """The numbers of `|||`, which ends a phrase and sorts among the words."""
        return int(self.f_ranks[0]), int(self.e_ranks[0])

    def load(self, number: int) -> tuple[Block, Boxes]:
        block: Block = self.files.load(number)
        block = block._replace(
            f=Sentences(self.f_ranks.take(block.f.ids), block.f.offsets),
            e=Sentences(self.e_ranks.take(block.e.ids), block.e.offsets),
        )
        return block, extract_boxes(block, self.max_length, self.box_counts[number])


def store_corpus(
    job: Job, paths: tuple[PathLike, PathLike, PathLike], encoding: str | None, max_length: int
) -> tuple[StoredCorpus, list[str], list[str]]:
    """Read and check source, target and links; return the blocks and each side's sorted words."""
    files, box_counts = job.files("corpus"), list[int]()
    most_boxes = job.resources.rows_at_once(_BOX_BYTES, _MOST_BOXES)
    f_words, e_words = WordNumbering([_SEPARATOR]), WordNumbering([_SEPARATOR])
    rows, size = read_parallel(*paths, encoding=encoding), _CHARACTERS_PER_BOX * most_boxes
    done = f_tokens = e_tokens = 0
    for batch in batches(rows, lambda row: len(row[0]) + len(row[1]) + len(row[2]) + 1, size):
        numbers = range(done, done := done + len(batch))
        source, target, link_lines = zip(*batch, strict=True)
        f = _encode(f_words, lines_block(source), paths[0], numbers)
        e = _encode(e_words, lines_block(target), paths[1], numbers)
        links = parse_links(link_lines, str(paths[2]), numbers)
        check_links(links, f.offsets, e.offsets, str(paths[2]), numbers)
        block = _block(f, e, links)
        boxes_before = count_boxes(block, max_length)
        cuts = np.flatnonzero(run_starts(boxes_before[:-1] // most_boxes)).tolist()
        for start, stop in pairwise([*cuts, len(batch)]):
            files.save(len(box_counts), [_part(block, start, stop)])
            box_counts.append(int(boxes_before[stop] - boxes_before[start]))
        f_tokens, e_tokens = f_tokens + len(f.ids), e_tokens + len(e.ids)
        job.progress.report(f"read {done:,} pairs")
    if not any(box_counts):
        raise MosesprepError(f"no phrase pair can be extracted with the links of {paths[2]}")
    (f_sorted, f_ranks), (e_sorted, e_ranks) = _sorted(f_words.words), _sorted(e_words.words)
    corpus = StoredCorpus(files, max_length, box_counts, f_ranks, e_ranks, f_tokens, e_tokens)
    return corpus, f_sorted, e_sorted


def _encode(numbering: WordNumbering, text: bytes, path: PathLike, numbers: range) -> Sentences:
    known = len(numbering.words)
    sentences = numbering.encode(text)
    new_words = enumerate(numbering.words[known:], known)
    unusable = [n for n, word in new_words if "|" in word or (word[0], word[-1]) == ("[", "]")]
    if unusable or not sentences.ids.all():  # The separator is word 0.
        position = np.isin(sentences.ids, [0, *unusable]).argmax()
        line = numbers[int(np.searchsorted(sentences.offsets, position, "right")) - 1]
        raise MosesprepError(
            f"{path}, line {line + 1}: Moses's tables cannot hold the token "
            f"{numbering.words[sentences.ids[position]]!r}; "
            "escape the text first, as 'mosesprep tokenize' does"
        )
    return sentences


def _block(f: Sentences, e: Sentences, links: Links) -> Block:
    counts = np.diff(links.offsets)
    f_ends = np.repeat(f.offsets[:-1], counts) + links.source
    keys = sorted_distinct(f_ends << 32 | np.repeat(e.offsets[:-1], counts) + links.target)
    partners = (keys & 0xFFFFFFFF).astype(np.int32)
    f_links, e_links = (
        offsets_of(np.bincount(ends, minlength=len(side.ids))).astype(np.int32)
        for ends, side in ((keys >> 32, f), (partners, e))
    )
    return Block(f, e, f_links, e_links, partners)


def _part(block: Block, start: int, stop: int) -> Block:
    """The sentence pairs from `start` to before `stop`."""
    f_offsets, e_offsets = block.f.offsets[start : stop + 1], block.e.offsets[start : stop + 1]
    (f1, f2), (e1, e2) = f_offsets[[0, -1]].tolist(), e_offsets[[0, -1]].tolist()
    f_links, e_links = block.f_links[f1 : f2 + 1], block.e_links[e1 : e2 + 1]
    return Block(
        Sentences(block.f.ids[f1:f2], f_offsets - f1),
        Sentences(block.e.ids[e1:e2], e_offsets - e1),
        f_links - f_links[0],
        e_links - e_links[0],
        block.partners[f_links[0] : f_links[-1]] - e1,
    )


def _sorted(words: list[str]) -> tuple[list[str], Ints]:
    """Return the words in the byte order of the tables' lines, and each word's place there."""
    # Strings compare by code points, which is the order of their UTF-8.
    order = sorted(range(len(words)), key=lambda word: words[word] + " ")
    return [words[word] for word in order], np.argsort(order).astype(np.int32)
