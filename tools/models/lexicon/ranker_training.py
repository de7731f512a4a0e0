"""Fits the spell checker's two networks to errors seeded into text that its other parts lack."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Mask
from mosesprep.lexicon.spelling.features import completes_word
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, Inventory, Numbers
from mosesprep.lexicon.spelling.lm_scoring import ScoredCandidates
from mosesprep.lexicon.spelling.model import SpellingModel
from mosesprep.lexicon.spelling.ranker import CandidateRanker, listed_places, unlisted_texts
from mosesprep.lexicon.spelling.scanned_text import ScannedText, scan_text
from mosesprep.segment.model import Model
from mosesprep.text.lines import lines_block
from mosesprep.text.tokens.syllables import is_syllable
from mosesprep.vietnamese.characters import MARK_MASK
from mosesprep.vietnamese.scanner import LINE_END, Tokens, scan
from tools.models.lexicon.fitting import Examples, fit_network
from tools.models.lexicon.seeding import seed_errors
from tools.models.lexicon.spelling_counts import BY_SOUND, count_english
from tools.models.lexicon.spelling_text import Genres

FIRST_SEEDINGS, SECOND_SEEDINGS = range(3), range(3, 12)
TOKENS_PER_ERROR = (35, 4000, 70)
"""The reranker's prior in each genre. Fiction strays furthest from any training text, so a report
there must have the most evidence."""
UNSEEDED, UNSEEDED_IF_EVIDENT = 0.04, 0.3
"""The errors that the text is taken to have had, for each seeded one. People's errors are mostly
of a few kinds, and would otherwise teach the reranker that those are right."""
HOMOPHONES = 4
"""People misspell a word by its sound so many times more often than the seeding does."""
LINES_PER_ENGLISH_WORD, LINES_PER_LOWERED, SEEDS_PER_LOST_SPACE = 13, 15, 30


class Trial(NamedTuple):
    """The replacements tried in some seeded text."""

    scanned: ScannedText
    scored: ScoredCandidates
    features: Floats
    right: Mask
    excess: float
    """The log of how many times more errors the text has than its genre is expected to."""


def _with_english(lines: list[str], words: list[str], random: Random) -> list[str]:
    """Put English words in the place of some syllables: commands and terms are no errors."""
    mixed = list(lines)
    for number in range(
        random.randrange(LINES_PER_ENGLISH_WORD), len(lines), LINES_PER_ENGLISH_WORD
    ):
        tokens = lines[number].split(" ")
        tokens[random.randrange(len(tokens))] = random.choice(words)
        mixed[number] = " ".join(tokens)
    return mixed


def seeded_trials(ranker: CandidateRanker, text: Genres, seedings: range) -> Iterator[Trial]:
    """Use each trial before asking for the next, which changes its `scanned`."""
    entries, inventory = ranker.model.entries, ranker.model.inventory
    in_use = {each for entry in entries[FIRST_SYLLABLE:5000] for each in entry.split()}
    english = sorted(
        word
        for word in count_english().keys() - set(ranker.model.foreign_words)
        if re.fullmatch("[a-z]{3,6}", word) and not is_syllable(word)
    )
    for seeding in seedings:
        for lines, tokens_per_error in zip(text, TOKENS_PER_ERROR, strict=True):
            random = Random(seeding)
            clean = _with_english(lines, english, random)
            # Some corpora are in lower case, names and all.
            lowered = slice(seeding, None, LINES_PER_LOWERED)
            clean[lowered] = map(str.lower, clean[lowered])
            spoiled, seeds = seed_errors(clean, None if seeding % 3 == 1 else in_use, seeding)
            for seed in random.sample(seeds, len(seeds) // SEEDS_PER_LOST_SPACE):
                line = clean[seed.line - 1]
                spoiled[seed.line - 1] = line[: seed.start].rstrip() + line[seed.start :]
            scanned = scan_text(lines_block(spoiled), inventory, ranker.lexicon)
            meant = meanings(scanned.tokens, scan(lines_block(clean)), inventory)
            excess = float(np.log(len(seeds) * tokens_per_error / len(meant)))
            for scored, features in _try_all(ranker, scanned, meant):
                right = scored.firsts + (scored.seconds << 16) == meant[scored.places]
                yield Trial(scanned, scored, features, right, excess)


def _try_all(
    ranker: CandidateRanker, scanned: ScannedText, meant: Numbers
) -> Iterator[tuple[ScoredCandidates, Floats]]:
    """As the checker does, mend the unlisted spellings before looking at their neighbours."""
    yield ranker.try_unlisted(scanned, unlisted_texts(scanned))
    places, keys = listed_places(scanned), ranker.model.inventory.keys
    mended = scanned.unlisted & (meant >= FIRST_SYLLABLE) & (meant < len(keys))
    scanned.numbers[mended], scanned.tokens.keys[mended] = meant[mended], keys[meant[mended]]
    yield ranker.try_listed(scanned, places)


def meanings(spoiled: Tokens, clean: Tokens, inventory: Inventory) -> Numbers:
    """Return each spoiled token's right entry; of two run together, the second in high bits."""
    right, typed = inventory.number(clean), inventory.number(spoiled)
    meant = typed.copy()
    ends = [np.flatnonzero(tokens.shapes == LINE_END) for tokens in (spoiled, clean)]
    for (start, end), (first, last) in zip(*map(pairwise, ends), strict=True):
        if end - start == last - first:
            meant[start:end] = right[first:last]
        elif end - start == last - first - 1:
            at = np.argmax(typed[start:end] != right[first : last - 1])
            meant[start + at] = right[first + at] + (right[first + at + 1] << 16)
    return meant


def _together(parts: Iterable[Examples]) -> Examples:
    apart = (part._replace(groups=part.groups + (n << 32)) for n, part in enumerate(parts))
    examples = Examples(*map(np.concatenate, zip(*apart, strict=True)))
    print(f"{len(examples.right):,} replacements, {examples.right.sum():,} of them right")
    return examples


def _first_examples(trial: Trial) -> Examples:
    return Examples.plain(trial.features, trial.scored.places, trial.right)


def _second_examples(trial: Trial, ranker: CandidateRanker) -> Examples:
    log_odds = ranker.model.network.log_odds(trial.features)
    rows, features = ranker.promising(trial.scanned, trial.scored, trial.features, log_odds)
    places, offsets = trial.scored.places[rows], np.full(len(rows), trial.excess, np.float32)
    marked = trial.scanned.tokens.keys[places] & MARK_MASK != 0
    completing = completes_word(features)
    offsets[completing & np.isin(trial.scored.error_types[rows], BY_SOUND)] -= np.log(HOMOPHONES)
    evident = completing | trial.scanned.unlisted[places] & marked
    unseeded = np.where(evident, UNSEEDED_IF_EVIDENT, UNSEEDED).astype(np.float32)
    return Examples(features, places, trial.right[rows], offsets, unseeded)


def fit_rankers(model: SpellingModel, lexicon: Model, unseen: Genres) -> SpellingModel:
    """Return the model with both networks fitted."""
    trials = seeded_trials(CandidateRanker(model, lexicon), unseen, FIRST_SEEDINGS)
    model = replace(model, network=fit_network(_together(map(_first_examples, trials)), 48, 5))
    ranker = CandidateRanker(model, lexicon)
    trials = seeded_trials(ranker, unseen, SECOND_SEEDINGS)
    examples = _together(_second_examples(trial, ranker) for trial in trials)
    network = fit_network(examples, 96, 20, rate=0.004)
    return replace(model, reranker=network)
