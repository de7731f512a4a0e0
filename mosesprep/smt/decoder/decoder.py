"""The decoder's interface: lines in, translations or n-best lists out."""

import copy
import math
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Doubles, Longs, offsets_of
from mosesprep.lm.model import LanguageModel
from mosesprep.mapped_file import model_exists
from mosesprep.smt.config import (
    DEFAULT_POP_LIMIT,
    MAX_N_BEST,
    MAX_POP_LIMIT,
    UNKNOWN_PENALTY,
    Config,
    read_config,
)
from mosesprep.smt.decoder import features as column
from mosesprep.smt.decoder.features import COLUMNS, LN_10, Vector, weight_vector
from mosesprep.smt.decoder.options import collect_options
from mosesprep.smt.decoder.paths import (
    best_paths,
    feature_values,
    spell,
    spell_with_spans,
    word_links,
)
from mosesprep.smt.decoder.search import WINDOW, search
from mosesprep.smt.decoder.table import table_of
from mosesprep.smt.decoder.table_reading import map_tables
from mosesprep.smt.decoder.workspace import SearchSettings, new_workspace
from mosesprep.smt.engines import NBestList
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import split_tokens
from mosesprep.text.streaming import batches

MAX_SENTENCE_WORDS = 500
"""A longer line is translated in pieces."""

_SENTENCE_ENDS = {".", "!", "?", ";"}
_SEG = re.compile(r"[ \t\r]*<seg[^>]*>(.*?)(?:</seg>.*)?", re.IGNORECASE | re.ASCII)
_DLT = re.compile(r"<dlt.*?(/>|$)", re.IGNORECASE | re.ASCII)


POPS_PER_NODE = 4  # A stack keeps a node for this many pops, unless the model sets its size.
DEFAULT_BEAM_THRESHOLD = 1e-5
DEFAULT_MAX_PHRASE_LENGTH = 20

_LINES_AT_ONCE = 2000
_BATCH_WORDS = 15_000
_BATCH_OUTPUT_WORDS = 500_000


class Piece(NamedTuple):
    """The tokens of a line from position `start` on."""

    tokens: list[str]
    start: int


def without_sgml(line: str) -> str:
    """Keep what a leading `<seg>` encloses, and drop `<dlt/>` tags, as Moses always does."""
    if "<" not in line:
        return line
    if seg := _SEG.fullmatch(line):
        line = seg[1]
    return _DLT.sub(lambda tag: "" if tag[1] else tag[0], line)


def cut_into_pieces(line: str) -> list[Piece]:
    """Split a line into tokens, and an overlong one into pieces, at sentence ends if it can."""
    tokens = split_tokens(without_sgml(line.replace("\n", " ")))
    pieces, start = [], 0
    while len(tokens) - start > MAX_SENTENCE_WORDS:
        stops = range(start + MAX_SENTENCE_WORDS, start, -1)
        stop = next((stop for stop in stops if tokens[stop - 1] in _SENTENCE_ENDS), stops[0])
        pieces.append(Piece(tokens[start:stop], start))
        start = stop
    return [*pieces, Piece(tokens[start:], start)]


class NBest(NamedTuple):
    """One line's distinct translations, best first, each with its row of feature values."""

    texts: list[str]
    features: Doubles
    scores: Vector


class _Request(NamedTuple):
    """How many translations are wanted, and what with them."""

    size: int
    threads: int
    spans: bool = False
    links: bool = False


class _Result(NamedTuple):
    """`links` are those of the best translation, which has `length` words."""

    n_best: NBest
    links: Longs
    length: int


class Decoder:
    """Translates tokenised text with a phrase-based model in Moses's formats. Thread-safe."""

    def __init__(self, config: Config, *, binarize: bool = False) -> None:
        """With `binarize`, what is converted from text is kept beside it, for the next start."""
        _search_settings(config)  # Refuse bad settings and missing files before the long reads.
        for path in config.files:
            if not (model_exists(path) or config.is_in_binary_table(path)):
                raise MosesprepError(
                    f"{path} does not exist; paths in moses.ini count from its own folder"
                )
        self.config = config
        self.language_model = LanguageModel.load(config.language_model, binarize)
        self._file = map_tables(config, binarize)

    @classmethod
    def load(cls, path: PathLike, **settings: Any) -> Self:
        """Load a moses.ini's model; `settings` replace fields of its `Config`."""
        return cls(replace(read_config(path), **settings))

    def with_settings(self, **settings: Any) -> Self:
        """The same loaded model with other `weights`, `distortion_limit`, `pop_limit` and so on."""
        changed = copy.copy(self)
        changed.config = replace(self.config, **settings)
        return changed

    def translate(
        self,
        lines: Iterable[str],
        threads: int = 1,
        *,
        report_segmentation: bool = False,
        print_alignment_info: bool = False,
    ) -> list[str]:
        """Return the best translation of each line.

        The options are Moses's: one follows each phrase with its source span, as in `xe |2-3|`,
        and the other ends the line with its word links, as in `xe đỏ ||| 1-0 0-1`.
        """
        request = _Request(1, threads, report_segmentation, print_alignment_info)
        results = self._decode_lines(_line_iterator(lines), request)
        if not print_alignment_info:
            return [result.n_best.texts[0] for result in results]
        return [
            f"{n_best.texts[0]} ||| {' '.join(f'{f}-{e}' for f, e in links.tolist())}"
            for n_best, links, _ in results
        ]

    def n_best(
        self,
        lines: Iterable[str],
        count: int,
        threads: int = 1,
        *,
        report_segmentation: bool = False,
    ) -> Iterator[NBest]:
        """Yield up to `count` translations of each line. A line in pieces has only one."""
        if not 1 <= count <= MAX_N_BEST:
            raise MosesprepError(f"an n-best list holds from 1 to {MAX_N_BEST} translations")
        request = _Request(count, threads, report_segmentation)
        return (result.n_best for result in self._decode_lines(_line_iterator(lines), request))

    def n_best_lists(
        self,
        lines: Iterable[str],
        count: int,
        threads: int = 1,
        *,
        report_segmentation: bool = False,
    ) -> Iterator[NBestList]:
        """As `n_best`, written as Moses does."""
        weights, names = self.config.weights, self.config.names
        listed = [role for role in COLUMNS if role in weights and role != UNKNOWN_PENALTY]
        layout = " ".join(
            names.get(role, role).replace("%", "%%") + "=" + " %g" * len(weights[role])
            for role in listed
        )
        lists = self.n_best(lines, count, threads, report_segmentation=report_segmentation)
        for number, (texts, features, scores) in enumerate(lists):
            values = np.column_stack([features[:, COLUMNS[role]] for role in listed])
            entries = [
                f"{number} ||| {text and text + ' '} ||| {layout % tuple(row)} ||| {score:g}"
                for text, row, score in zip(texts, values.tolist(), scores.tolist(), strict=True)
            ]
            yield NBestList(texts[0], entries)

    def _decode_lines(self, lines: Iterator[str], request: _Request) -> Iterator[_Result]:
        while group := [cut_into_pieces(line) for line in islice(lines, _LINES_AT_ONCE)]:
            results = self._decode(list(chain.from_iterable(group)), request)
            for pieces in group:
                yield _join_pieces(list(islice(results, len(pieces))))

    def _decode(self, pieces: list[Piece], request: _Request) -> Iterator[_Result]:
        threads = request.threads
        share = sum(len(piece.tokens) for piece in pieces) // threads + 1
        words = min(_BATCH_WORDS, _BATCH_OUTPUT_WORDS // request.size, share)
        waiting = batches(pieces, lambda piece: len(piece.tokens), words)
        with ThreadPoolExecutor(threads) as pool:
            apply = map if threads == 1 else pool.map
            while some := list(islice(waiting, threads)):
                with self._file.reading(), self.language_model.file.reading():
                    done = list(apply(lambda batch: self._decode_batch(batch, request), some))
                self.language_model.file.release()
                yield from chain.from_iterable(done)

    def _decode_batch(self, pieces: list[Piece], request: _Request) -> list[_Result]:
        sentences = [piece.tokens for piece in pieces]
        config, lm, no_links = self.config, self.language_model, np.zeros((0, 2), np.int64)
        weights, settings = weight_vector(config.weights), _search_settings(config)
        if not any(sentences):
            empty = (NBest([""], np.zeros((1, len(weights))), np.zeros(1)) for _ in sentences)
            return [_Result(n_best, no_links, 0) for n_best in empty]
        table = table_of(self._file, with_reordering=config.reordering_table is not None)
        longest = config.max_phrase_length or DEFAULT_MAX_PHRASE_LENGTH
        longest = min(longest, table.longest_source, WINDOW)
        options = collect_options(sentences, table, lm, weights, config.table_limit, longest)
        lengths = np.array([len(sentence) for sentence in sentences])
        space = new_workspace(lengths.max(), longest, settings)
        found = []
        for start, stop in pairwise(offsets_of(lengths)):
            phrase_at = options.phrase_at[start:stop]
            goal = search(phrase_at, options.for_search, lm.automaton, settings, space)
            found.append(best_paths(space, goal, options, request.size))

        arcs, path_lengths = map(np.concatenate, zip(*found, strict=True))
        offsets = offsets_of(path_lengths)
        path_counts = np.array([len(paths) for _, paths in found])
        if request.spans:
            shifts = np.repeat([piece.start for piece in pieces], path_counts)
            texts = spell_with_spans(arcs, offsets, options, shifts)
        else:
            texts = spell(arcs, offsets, options)
        values = feature_values(arcs, offsets, options, lm)
        values[path_lengths == 0] = 0  # Moses scores nothing for an empty line.
        scores = (values * weights).sum(axis=1)
        results = []
        for piece, (a, b) in zip(pieces, pairwise(offsets_of(path_counts)), strict=True):
            links = no_links
            if request.links:
                links = word_links(arcs[offsets[a] : offsets[a + 1]], options, table)
                links[:, 0] += piece.start
            n_best = NBest(texts[a:b], values[a:b], scores[a:b])
            results.append(_Result(n_best, links, -int(values[a, column.WORD_PENALTY])))
        return results


def _line_iterator(lines: Iterable[str]) -> Iterator[str]:
    if isinstance(lines, str | bytes):
        raise TypeError("give a list of lines, not one string")
    return iter(lines)


def _search_settings(config: Config) -> SearchSettings:
    pop_limit = DEFAULT_POP_LIMIT if config.pop_limit is None else config.pop_limit
    if not 1 <= pop_limit <= MAX_POP_LIMIT:
        raise MosesprepError(f"the pop limit must be from 1 to {MAX_POP_LIMIT}")
    threshold = DEFAULT_BEAM_THRESHOLD if config.beam_threshold is None else config.beam_threshold
    weights = weight_vector(config.weights)
    stack_size = config.stack_size or pop_limit  # 0 is no limit.
    if config.stack_size is None:
        stack_size = math.ceil(pop_limit / POPS_PER_NODE)
    return SearchSettings(
        config.distortion_limit if 0 <= config.distortion_limit <= WINDOW else WINDOW,
        pop_limit,
        min(stack_size, pop_limit),
        max(-math.log(threshold), 0.0) if threshold else math.inf,
        float(weights[column.DISTORTION]),
        float(weights[column.LANGUAGE_MODEL] * LN_10),
    )


def _join_pieces(pieces: list[_Result]) -> _Result:
    if len(pieces) == 1:
        return pieces[0]
    lists, starts = [piece.n_best for piece in pieces], np.cumsum([0, *(p.length for p in pieces)])
    joined = NBest(
        [" ".join(each.texts[0] for each in lists if each.texts[0])],
        np.sum([each.features[:1] for each in lists], axis=0),
        np.sum([each.scores[:1] for each in lists], axis=0),
    )
    links = [np.add(piece.links, (0, start)) for piece, start in zip(pieces, starts, strict=False)]
    return _Result(joined, np.concatenate(links), int(starts[-1]))
