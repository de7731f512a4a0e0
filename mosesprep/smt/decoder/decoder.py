"""The decoder's interface: lines in, translations or n-best lists out."""

import copy
import math
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Doubles
from mosesprep.kernels.ragged import offsets_of
from mosesprep.lm.model import LanguageModel
from mosesprep.smt.config import (
    DEFAULT_POP_LIMIT,
    MAX_N_BEST,
    MAX_POP_LIMIT,
    TABLE,
    UNKNOWN_PENALTY,
    Config,
    read_config,
)
from mosesprep.smt.decoder import features as column
from mosesprep.smt.decoder.features import COLUMNS, LN_10, Vector, weight_vector
from mosesprep.smt.decoder.options import collect_options
from mosesprep.smt.decoder.paths import best_paths, feature_values, spell, spell_with_spans
from mosesprep.smt.decoder.search import WINDOW, search
from mosesprep.smt.decoder.table import load_table
from mosesprep.smt.decoder.workspace import SearchSettings, new_workspace
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import split_tokens

POPS_PER_NODE = 4  # A stack keeps a node for this many pops, unless the model sets its size.
DEFAULT_BEAM_THRESHOLD = 1e-5
DEFAULT_MAX_PHRASE_LENGTH = 20
MAX_SENTENCE_WORDS = 500
"""A longer line is translated in pieces."""

_BATCH_WORDS = 15_000
_BATCH_OUTPUT_WORDS = 500_000
_SENTENCE_ENDS = {".", "!", "?", ";"}


class NBest(NamedTuple):
    """One line's distinct translations, best first, each with its row of feature values."""

    texts: list[str]
    features: Doubles
    scores: Vector


class _Piece(NamedTuple):
    """What one search translates: the tokens of a line from position `start` on."""

    tokens: list[str]
    start: int


class Decoder:
    """Translates tokenised text with a phrase-based model in Moses's text formats."""

    def __init__(self, config: Config) -> None:
        _search_settings(config)  # Refuse bad settings and missing files before the long reads.
        for path in config.files:
            if not path.exists():
                raise MosesprepError(
                    f"{path} does not exist; paths in moses.ini count from its own folder"
                )
        self.config = config
        self.language_model = LanguageModel.load(config.language_model)
        score_count = len(config.weights[TABLE])
        self._table = load_table(config.phrase_table, score_count, config.reordering_table)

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
        self, lines: Iterable[str], threads: int = 1, *, report_segmentation: bool = False
    ) -> list[str]:
        """Return the best translation of each line.

        With `report_segmentation`, each phrase is followed by its source span, as in `xe |2-3|`.
        """
        lists = self.n_best(lines, 1, threads, report_segmentation=report_segmentation)
        return [best.texts[0] for best in lists]

    def n_best(
        self,
        lines: Iterable[str],
        count: int,
        threads: int = 1,
        *,
        report_segmentation: bool = False,
    ) -> Iterator[NBest]:
        """Yield up to `count` translations of each line. A line in pieces has only one."""
        if isinstance(lines, str):
            raise TypeError("give a list of lines, not one string")
        if not 1 <= count <= MAX_N_BEST:
            raise MosesprepError(f"an n-best list holds from 1 to {MAX_N_BEST} translations")
        return self._decode_lines(iter(lines), count, threads, report_segmentation)

    def _decode_lines(
        self, lines: Iterator[str], count: int, threads: int, spans: bool
    ) -> Iterator[NBest]:
        while group := [_cut_into_pieces(line) for line in islice(lines, 2000)]:
            results = self._decode(list(chain.from_iterable(group)), count, threads, spans)
            for pieces in group:
                yield _join_pieces(list(islice(results, len(pieces))))

    def format_n_best(self, number: int, n_best: NBest) -> list[str]:
        """Write the list of input line `number`, counted from 0, as Moses does."""
        weights = self.config.weights
        listed = [name for name in COLUMNS if name in weights and name != UNKNOWN_PENALTY]
        values = np.column_stack([n_best.features[:, COLUMNS[name]] for name in listed])
        layout = " ".join(f"{name}=" + " %g" * len(weights[name]) for name in listed)
        rows = zip(n_best.texts, values.tolist(), n_best.scores.tolist(), strict=True)
        return [
            f"{number} ||| {text and text + ' '} ||| {layout % tuple(row)} ||| {score:g}"
            for text, row, score in rows
        ]

    def _decode(
        self, pieces: list[_Piece], count: int, threads: int, spans: bool
    ) -> Iterator[NBest]:
        share = sum(len(piece.tokens) for piece in pieces) // threads + 1
        batches = _batches(pieces, min(_BATCH_WORDS, _BATCH_OUTPUT_WORDS // count, share))
        with ThreadPoolExecutor(threads) as pool:
            apply = map if threads == 1 else pool.map
            while some := list(islice(batches, threads)):
                for results in apply(lambda batch: self._decode_batch(batch, count, spans), some):
                    yield from results

    def _decode_batch(self, pieces: list[_Piece], count: int, spans: bool) -> list[NBest]:
        sentences = [piece.tokens for piece in pieces]
        config, lm = self.config, self.language_model
        weights, settings = weight_vector(config.weights), _search_settings(config)
        if not any(sentences):
            return [NBest([""], np.zeros((1, len(weights))), np.zeros(1)) for _ in sentences]
        longest = config.max_phrase_length or DEFAULT_MAX_PHRASE_LENGTH
        longest = min(longest, self._table.longest_source, WINDOW)
        options = collect_options(sentences, self._table, lm, weights, config.table_limit, longest)
        lengths = np.array([len(sentence) for sentence in sentences])
        space = new_workspace(lengths.max(), longest, settings)
        found = []
        for start, stop in pairwise(offsets_of(lengths)):
            goal = search(
                options.phrase_at[start:stop], options.for_search, lm.automaton, settings, space
            )
            found.append(best_paths(space, goal, options, count))

        arcs, path_lengths = map(np.concatenate, zip(*found, strict=True))
        offsets = offsets_of(path_lengths)
        path_counts = np.array([len(paths) for _, paths in found])
        if spans:
            shifts = np.repeat([piece.start for piece in pieces], path_counts)
            texts = spell_with_spans(arcs, offsets, options, shifts)
        else:
            texts = spell(arcs, offsets, options)
        values = feature_values(arcs, offsets, options, lm)
        values[path_lengths == 0] = 0  # Moses scores nothing for an empty line.
        scores = (values * weights).sum(axis=1)
        bounds = pairwise(offsets_of(path_counts))
        return [NBest(texts[a:b], values[a:b], scores[a:b]) for a, b in bounds]


def _search_settings(config: Config) -> SearchSettings:
    pop_limit = DEFAULT_POP_LIMIT if config.pop_limit is None else config.pop_limit
    if not 1 <= pop_limit <= MAX_POP_LIMIT:
        raise MosesprepError(f"the pop limit must be from 1 to {MAX_POP_LIMIT}")
    threshold = DEFAULT_BEAM_THRESHOLD if config.beam_threshold is None else config.beam_threshold
    weights = weight_vector(config.weights)
    return SearchSettings(
        config.distortion_limit if 0 <= config.distortion_limit <= WINDOW else WINDOW,
        pop_limit,
        min(config.stack_size or math.ceil(pop_limit / POPS_PER_NODE), pop_limit),
        max(-math.log(threshold), 0.0) if threshold else math.inf,
        float(weights[column.DISTORTION]),
        float(weights[column.LANGUAGE_MODEL] * LN_10),
    )


def _cut_into_pieces(line: str) -> list[_Piece]:
    """Split a line into tokens, and an overlong one into pieces, at sentence ends if it can."""
    tokens = split_tokens(line.replace("\n", " "))
    pieces, start = [], 0
    while len(tokens) - start > MAX_SENTENCE_WORDS:
        stops = range(start + MAX_SENTENCE_WORDS, start, -1)
        stop = next((stop for stop in stops if tokens[stop - 1] in _SENTENCE_ENDS), stops[0])
        pieces.append(_Piece(tokens[start:stop], start))
        start = stop
    return [*pieces, _Piece(tokens[start:], start)]


def _join_pieces(pieces: list[NBest]) -> NBest:
    if len(pieces) == 1:
        return pieces[0]
    return NBest(
        [" ".join(piece.texts[0] for piece in pieces if piece.texts[0])],
        np.sum([piece.features[:1] for piece in pieces], axis=0),
        np.sum([piece.scores[:1] for piece in pieces], axis=0),
    )


def _batches(pieces: list[_Piece], words: int) -> Iterator[list[_Piece]]:
    start = size = 0
    for stop, piece in enumerate(pieces, 1):
        size += len(piece.tokens)
        if size >= words or stop == len(pieces):
            yield pieces[start:stop]
            start, size = stop, 0
