"""The translation options of a batch of sentences: only what its phrases need is scored."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import (
    Bytes,
    Doubles,
    Floats,
    Ints,
    Longs,
    Sentences,
    offsets_of,
    ranges,
    row_numbers,
)
from mosesprep.kernels.byte_reading import EMPTY, Hashes, as_bytes, hash_words, mix
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lm.model import LanguageModel, log_probs_of
from mosesprep.smt.decoder import features as column
from mosesprep.smt.decoder.features import LN_10, LOWEST_SCORE, Vector
from mosesprep.smt.decoder.shortlist import Shortlist, shortlist
from mosesprep.smt.decoder.table import (
    COPY_LINKS,
    FIRST_SCORE,
    LINKS_ROW,
    REORDERING_ROW,
    TARGET_LENGTH,
    PhraseTable,
)
from mosesprep.text.lines import lines_block

NO_PHRASE = -1

# All scores are weighted.
_OPTION = np.dtype(
    [
        ("score", np.float64),  # Table scores and penalties.
        ("before", np.float32, 3),  # By orientation towards the previous phrase.
        ("after", np.float32, 3),
        ("expected_after", np.float32),  # Stands for `after` until the next phrase is known.
        ("after_class", np.int32),  # Equal for options with equal `after`.
        ("first_word", np.int32),
        ("stop_word", np.int32),
    ],
    align=True,
)
_CHOICE = np.dtype([("option", np.int32), ("estimate", np.float32)], align=True)


class TranslationOptions(NamedTuple):
    """The options as the search reads them. A phrase is a distinct run of source words."""

    records: NDArray[np.void]
    words: Ints  # The options' target words, as the language model numbers them.
    phrase_offsets: Longs  # Phrase `p` has the options from `[p]` up to `[p + 1]`.
    choices: NDArray[np.void]  # For each orientation, each phrase's options, best first.
    phrase_estimates: Vector  # What translating each phrase is expected to add.


class BatchOptions(NamedTuple):
    """The options of a batch, with what is needed to spell out and explain a translation."""

    for_search: TranslationOptions
    phrase_at: Ints  # By start in the batch and length - 1; or NO_PHRASE.
    features: Doubles  # Unweighted, with all six reordering scores.
    word_hashes: Hashes
    targets: Bytes  # Each word with a space after it.
    target_starts: Longs
    target_stops: Longs
    link_rows: Ints  # In the table.


class _Candidates(NamedTuple):
    """Translations of phrases, before the table limit."""

    phrases: Longs
    features: Doubles
    word_hashes: Hashes
    word_offsets: Longs
    targets: Bytes
    target_offsets: Longs
    link_rows: Ints


def collect_options(
    sentences: list[list[str]],
    table: PhraseTable,
    language_model: LanguageModel,
    weights: Vector,
    table_limit: int,
    longest_phrase: int,
) -> BatchOptions:
    """Look up every phrase of the sentences, and keep its `table_limit` best translations."""
    hashes, offsets = hash_words(lines_block(map(" ".join, sentences)))
    keys = np.zeros((len(hashes), longest_phrase), np.uint64)
    _hash_spans(hashes, offsets, keys)
    distinct, span_keys = np.unique(keys.ravel(), return_inverse=True)
    span_keys = span_keys.reshape(keys.shape)
    listed = shortlist(distinct, table, language_model, weights, table_limit)

    # A word that has no entry of its own is copied, even if longer phrases hold it.
    word_keys, positions = np.unique(span_keys[:, 0], return_index=True)
    unknown = np.bincount(listed.phrases, minlength=len(distinct))[word_keys] == 0
    tokens = [token for sentence in sentences for token in sentence]
    copies = [tokens[position] for position in positions[unknown]]
    found = _candidates(table, listed, copies, word_keys[unknown])
    phrases, features, word_offsets = found.phrases, found.features, found.word_offsets

    words = language_model.number_words(found.word_hashes)
    scores = _weigh(features[:, column.DISTORTION :], weights[column.DISTORTION :])
    alone = log_probs_of(language_model.automaton, Sentences(words, word_offsets), whole=False)
    estimates = scores + weights[column.LANGUAGE_MODEL] * LN_10 * alone

    kept = _best_of_each(phrases, estimates, table_limit)
    counts = np.bincount(phrases[kept], minlength=len(distinct))
    phrase_numbers = np.where(counts > 0, np.cumsum(counts > 0) - 1, NO_PHRASE).astype(np.int32)
    phrase_offsets = offsets_of(counts[counts > 0])
    kept_words, kept_offsets = ranges(word_offsets[kept], word_offsets[kept + 1])
    records = _option_records(features[kept], scores[kept], kept_offsets, weights)
    choices, phrase_estimates = _rank(records, features[kept], estimates[kept], phrase_offsets)
    return BatchOptions(
        TranslationOptions(records, words[kept_words], phrase_offsets, choices, phrase_estimates),
        phrase_numbers[span_keys],
        features[kept],
        found.word_hashes[kept_words],
        found.targets,
        found.target_offsets[kept],
        found.target_offsets[kept + 1],
        found.link_rows[kept],
    )


def _candidates(
    table: PhraseTable, listed: Shortlist, copies: list[str], copy_phrases: Longs
) -> _Candidates:
    """The pairs from the table, and then words that stand for themselves."""
    phrases, cells, records = np.append(listed.phrases, copy_phrases), listed.cells, listed.records
    first_word = cells + FIRST_SCORE + table.score_count
    positions, offsets = ranges(first_word, first_word + records[cells + TARGET_LENGTH])
    words, bounds = records[positions], table.spelling_offsets
    spellings, byte_offsets = ranges(bounds[words], bounds[words + 1])
    copied = [f"{word} ".encode() for word in copies]
    lengths = np.append(np.diff(offsets), np.ones(len(copies), np.int64))
    sizes = np.append(np.diff(byte_offsets[offsets]), np.array([*map(len, copied)], np.int64))

    features = np.zeros((len(phrases), column.TABLE + table.score_count))
    scores = records.view(np.float32)[cells[:, None] + FIRST_SCORE + np.arange(table.score_count)]
    features[: len(cells), column.TABLE :] = _logarithm(scores)
    if len(table.reordering):
        reordering = table.reordering[records[cells + REORDERING_ROW]]
        features[: len(cells), : column.DISTORTION] = _logarithm(reordering)
    features[len(cells) :, column.UNKNOWN_PENALTY] = LOWEST_SCORE
    features[:, column.WORD_PENALTY] = -lengths
    features[:, column.PHRASE_PENALTY] = 1
    return _Candidates(
        phrases,
        features,
        np.append(table.word_hashes[words], hash_words(lines_block(copies))[0]),
        offsets_of(lengths),
        np.append(table.spellings[spellings], as_bytes(b"".join(copied))),
        offsets_of(sizes),
        np.append(records[cells + LINKS_ROW], np.full(len(copies), COPY_LINKS, np.int32)),
    )


@lean_kernel
def _hash_spans(words: Hashes, offsets: Longs, keys: Hashes) -> None:
    for sentence in range(len(offsets) - 1):
        for start in range(offsets[sentence], offsets[sentence + 1]):
            key = EMPTY
            for extra in range(min(keys.shape[1], offsets[sentence + 1] - start)):
                key = mix(key, words[start + extra])
                keys[start, extra] = key


def _logarithm(probabilities: Floats) -> Doubles:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(probabilities, dtype=np.float64).clip(min=LOWEST_SCORE))


def _weigh(features: Doubles, weights: Vector) -> Vector:
    """Unlike BLAS, this rounds a row alike wherever it stands, so batching changes no tie."""
    total = np.zeros(len(features))
    for values, weight in zip(features.T, weights, strict=True):
        total += values * weight
    return total


def _best_of_each(phrases: Longs, estimates: Vector, limit: int) -> Longs:
    """Return the candidates to keep, by phrase and then best first."""
    order = np.lexsort((-estimates, phrases))
    ranks = np.arange(len(order)) - offsets_of(np.bincount(phrases))[phrases[order]]
    return order[ranks < limit] if limit else order


def _option_records(
    features: Doubles, scores: Vector, word_offsets: Longs, weights: Vector
) -> NDArray[np.void]:
    options = np.zeros(len(scores), _OPTION)
    options["score"] = scores
    options["first_word"], options["stop_word"] = word_offsets[:-1], word_offsets[1:]
    before, after = slice(column.BEFORE, column.AFTER), slice(column.AFTER, column.DISTORTION)
    options["before"] = features[:, before] * weights[before]
    options["after"] = features[:, after] * weights[after]
    options["expected_after"] = _expected(options["after"], features[:, after])
    triples = np.ascontiguousarray(options["after"]).view("V12").ravel()
    options["after_class"] = np.unique(triples, return_inverse=True)[1]
    return options


def _expected(scores: Floats, log_probs: Doubles) -> Vector:
    """The mean of weighted scores over the orientations, each as often as training saw it."""
    probs = np.exp(log_probs)
    return np.asarray((scores * probs).sum(axis=1) / probs.sum(axis=1))


def _rank(
    options: NDArray[np.void],
    features: Doubles,
    estimates: Vector,
    phrase_offsets: Longs,
) -> tuple[NDArray[np.void], Vector]:
    phrases = row_numbers(phrase_offsets)
    estimates = estimates + options["expected_after"]
    choices = np.zeros((3, len(options)), _CHOICE)
    for orientation, ranked in enumerate(choices):
        oriented = estimates + options["before"][:, orientation]
        ranked["option"] = np.lexsort((-oriented, phrases))
        ranked["estimate"] = oriented[ranked["option"]]
    estimates += _expected(options["before"], features[:, column.BEFORE : column.AFTER])
    return choices, np.maximum.reduceat(estimates, phrase_offsets[:-1])
