"""The parts of the spelling model that are counted: syllables, foreign words and trigrams."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats
from mosesprep.lexicon.keys import BITS
from mosesprep.lexicon.spelling import trigrams
from mosesprep.lexicon.spelling.error_model import Candidates, ErrorModel, ErrorType
from mosesprep.lexicon.spelling.inventory import CLASSES, FIRST_SYLLABLE, Inventory
from mosesprep.lexicon.spelling.learning import count_spellings, established_words, number_sentences
from mosesprep.lexicon.spelling.model import LETTER_COUNT, spell_out
from mosesprep.lm import START
from mosesprep.text.lines import lines_block
from mosesprep.text.tokens.syllables import parse_syllable, spell
from mosesprep.vietnamese.scanner import scan
from tools.data.corpora import read_normalized
from tools.models.lexicon.spelling_text import Genres

NGRAMS = 2_000_000
NEWS_SHARE, FICTION_SHARE = 0.25, 0.3
"""Each is mixed in by itself, in this order, though the whole text holds it too."""
EXTRA_WEIGHT = 2
"""In pruning, an occurrence in news or fiction counts so much more."""
MISSPELT_SHARE = 0.03
BY_SOUND = (ErrorType.HOOK_TILDE, ErrorType.ONSET, ErrorType.RHYME)
"""The errors of writers in whose accent two syllables sound alike."""
UNMARKED = {ErrorType.PLACE, ErrorType.TELEX, ErrorType.NO_TONE, ErrorType.NO_MARKS}


def _headwords() -> list[str]:
    return [line.partition(" : ")[0] for line in read_normalized("lexicons/vnedict.txt")]


def list_syllables(counts: Counter[str]) -> list[str]:
    """Return the entries: possible syllables seen three times, or once if VNEDICT has them."""
    attested = count_spellings(_headwords())
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for text in sorted(counts):
        if (counts[text] >= 3 or text in attested) and (parts := parse_syllable(text)):
            spellings[scan(lines_block([text])).keys[1]][spell(parts)] += counts[text]
    entries = []
    for forms in sorted(spellings.values(), key=lambda forms: -forms.total()):
        accepted = [
            spell(parts, style)
            for form, count in forms.most_common()
            if count >= 0.02 * forms.total() or re.fullmatch("([hklmstv]|qu)[iìíỉĩịyỳýỷỹỵ]", form)
            if (parts := parse_syllable(form))
            for style in ("old", "new")
        ]
        entries.append(" ".join(dict.fromkeys(accepted)))
    return [*CLASSES, *entries]


def list_confusions(entries: list[str], error_model: ErrorModel) -> Candidates:
    found = [
        sorted(error_model.replacements(entry.split()[0]).items())
        for entry in entries[FIRST_SYLLABLE:]
    ]
    # The entries go by frequency. A rare syllable mistyped as a common one is never caught.
    lists = [
        [
            (first, error_type)
            for (first, _), error_type in each
            if first < max(2500, 1.2 * number) or error_type <= ErrorType.NO_MARKS
        ]
        for number, each in enumerate(found)
    ]
    firsts, kinds = np.array([row for each in lists for row in each], np.int32).T.copy()
    bounds = np.cumsum([0] * (FIRST_SYLLABLE + 1) + [len(each) for each in lists])
    return Candidates(bounds, firsts, np.zeros_like(firsts), kinds.astype(np.uint8))


def count_english() -> Counter[str]:
    """Count the words of English news, speech and technical text."""
    stems = ("alt/train", "tatoeba/all", "xquad/paragraphs", "d2l/lines", "libreoffice/all")
    return count_spellings(read_normalized(*(f"{stem}.en" for stem in stems)))


def list_foreign_words(
    counts: Counter[str], entries: list[str], error_model: ErrorModel
) -> list[str]:
    words = established_words(counts, entries, error_model)
    # Rare long words are mostly names, which their letters tell from errors well enough.
    words = {word for word in words if counts[word] >= (3 if len(word) < 7 else 20)}
    words |= {word for word, count in count_english().items() if count > 1 and 2 < len(word) < 9}
    words -= {spelling for entry in entries for spelling in entry.split()}
    # Such words as `hoc` and `hair` are more often syllables whose marks went wrong.
    words -= {
        word
        for word in words
        if counts[word] < 150 and not UNMARKED.isdisjoint(error_model.replacements(word).values())
    }
    return sorted(word for word in words if re.fullmatch("[a-zà-ưạ-ỹ]+", word))


def misspelt_pairs(
    counts: dict[int, int], inventory: Inventory, confusions: Candidates
) -> list[int]:
    """Return the bigrams that sound like a far commoner word of VNEDICT, as `sử lý` does.

    Many writers make these errors, so the text has them often enough to be learned.
    """
    listed = number_sentences(_headwords(), inventory).tolist()
    words = {pair for pair in pairwise(listed) if min(pair) >= FIRST_SYLLABLE}
    bounds, others, _, error_types = confusions
    homophones = [
        others[start:end][np.isin(error_types[start:end], BY_SOUND)].tolist()
        for start, end in pairwise(bounds)
    ]
    found = []
    for first, second in words:
        alike = {*product(homophones[first], [second]), *product([first], homophones[second])}
        most = MISSPELT_SHARE * counts.get(first << BITS | second, 0)
        keys = (one << BITS | other for one, other in alike - words)
        found += [key for key in keys if 0 < counts.get(key, 0) <= most]
    return found


def _advantages(model: trigrams.Trigrams) -> Iterator[Doubles]:
    """Yield how much each bigram, then each trigram, scores above the backoff behind it."""
    for length, (shorter, level) in enumerate(pairwise(model), 1):
        backoffs = shorter.backoffs[np.searchsorted(shorter.keys, level.keys >> BITS)]
        suffixes = level.keys % (1 << BITS * length)
        yield level.log_probs - (backoffs + trigrams.log_probs(model[:length], suffixes))


def syllable_trigrams(
    text: Genres, inventory: Inventory, confusions: Candidates
) -> trigrams.Trigrams:
    """Lean towards news and fiction, and keep the n-grams that add most to the likelihood."""
    news, fiction, reference = (number_sentences(lines, inventory) for lines in text)
    everything, size = np.concatenate([news, fiction, reference]), len(inventory.keys)
    model = trigrams.estimate_trigrams(everything, size)
    for sentences, share in ((news, NEWS_SHARE), (fiction, FICTION_SHARE)):
        model = trigrams.mix(model, trigrams.estimate_trigrams(sentences, size), share)
    counts = [trigrams.count(model, each) for each in (everything, np.append(news, fiction))]
    worth = [
        (seen + EXTRA_WEIGHT * favoured - 0.8) * np.abs(advantage) * weight
        for seen, favoured, advantage, weight in zip(
            *counts, _advantages(model), (3, 1), strict=True
        )
    ]
    bigrams, longest = model[1].keys, model[2].keys
    by_bigram = dict(zip(bigrams.tolist(), counts[0][0].tolist(), strict=True))
    misspelt = misspelt_pairs(by_bigram, inventory, confusions)
    worth[0][np.isin(bigrams, misspelt)] = -np.inf
    for half in (longest >> BITS, longest % (1 << 2 * BITS)):
        worth[1][np.isin(half, misspelt)] = -np.inf
    least = np.partition(np.concatenate(worth), -NGRAMS)[-NGRAMS]
    return trigrams.prune(model, [each > least for each in worth])


def genre_odds(text: Genres, inventory: Inventory) -> Floats:
    """Return the log of each syllable's frequency in fiction over that in the other text."""
    fiction, other = (
        np.bincount(number_sentences(lines, inventory), minlength=len(inventory.keys))
        for lines in (text.fiction, text.news + text.reference[::4])
    )
    floor = 2 / fiction.sum()
    odds = np.log((fiction / fiction.sum() + floor) / (other / other.sum() + floor))
    odds[:FIRST_SYLLABLE] = 0
    return np.asarray(odds.round(1), np.float32)


def letter_trigrams(words: list[str]) -> trigrams.Trigrams:
    letters, offsets = spell_out(words)
    return trigrams.estimate_trigrams(np.insert(letters, offsets[:-1], START), LETTER_COUNT)
