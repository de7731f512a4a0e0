"""Rebuilds the shipped spelling model.

python -m tools.models.lexicon.train_spelling --wikipedia CLONE/viwiki [--network-only]

The network reads the segmenter's lexicon; --network-only fits it again after that has changed.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import compress, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import numpy as np

from mosesprep.lexicon.network import Network
from mosesprep.lexicon.spelling import trigrams
from mosesprep.lexicon.spelling.error_model import ErrorModel, ErrorType
from mosesprep.lexicon.spelling.foreign import (
    LETTER_COUNT,
    count_spellings,
    established_words,
    spell_out,
)
from mosesprep.lexicon.spelling.inventory import CLASSES, FIRST_SYLLABLE, Inventory, Numbers
from mosesprep.lexicon.spelling.learning import number_sentences
from mosesprep.lexicon.spelling.model import (
    FEATURE_COUNT,
    SHIPPED_MODEL,
    Candidates,
    SpellingModel,
)
from mosesprep.lexicon.spelling.ranker import CandidateRanker, listed_places, unlisted_texts
from mosesprep.lexicon.spelling.scanned_text import scan_text
from mosesprep.lm.ngrams import START
from mosesprep.model_file import shipped_model
from mosesprep.segment.model import Model
from mosesprep.text.lines import lines_block
from mosesprep.vietnamese.scanner import LINE_END, Tokens, scan
from mosesprep.vietnamese.syllables import parse_syllable, spell
from tools.data.corpora import read_normalized, read_vtb_syllables
from tools.data.options import output_option, wikipedia_option
from tools.data.wikipedia import read_wikipedia
from tools.models.lexicon.fitting import fit_network
from tools.models.lexicon.seeding import seed_errors

NGRAMS = 1_750_000
NEWS_SHARE, NEWS_WEIGHT = 0.25, 2
SEEDINGS = 12
UNMARKED = {ErrorType.PLACE, ErrorType.TELEX, ErrorType.NO_TONE, ErrorType.NO_MARKS}


def list_syllables(counts: Counter[str], lexicon: Model) -> list[str]:
    """Return the entries: possible syllables seen three times, or in a compound of the lexicon."""
    listed = {part for word in lexicon.listed_words() if " " in word for part in word.split()}
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for text in sorted(counts.keys() | listed):
        if (counts[text] >= 3 or text in listed) and (parts := parse_syllable(text)):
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


def syllable_trigrams(everything: Numbers, news: Numbers, size: int) -> trigrams.Trigrams:
    """Lean towards news, and keep the n-grams that add most to the text's likelihood."""
    general, own = (trigrams.estimate_trigrams(text, size) for text in (everything, news))
    model = trigrams.mix(general, own, NEWS_SHARE)
    counts = trigrams.count(model, everything), trigrams.count(model, news)
    worth = [
        (seen + NEWS_WEIGHT * in_news - 0.8) * np.abs(advantage) * weight
        for seen, in_news, advantage, weight in zip(
            *counts, trigrams.advantages(model), (3, 1), strict=True
        )
    ]
    least = np.partition(np.concatenate(worth), -NGRAMS)[-NGRAMS]
    return trigrams.prune(model, [each > least for each in worth])


def letter_trigrams(words: list[str]) -> trigrams.Trigrams:
    letters, offsets = spell_out(words)
    return trigrams.estimate_trigrams(np.insert(letters, offsets[:-1], START), LETTER_COUNT)


def build(news: list[str], others: list[str], lexicon: Model) -> SpellingModel:
    counts = count_spellings(news + others)
    entries = list_syllables(counts, lexicon)
    error_model = ErrorModel(entries)
    english = count_spellings(
        read_normalized("alt/train.en", "tatoeba/all.en", "xquad/paragraphs.en")
    )
    words = established_words(counts, entries, error_model)
    # Rare long words are mostly names, which their letters tell from errors well enough.
    words = {word for word in words if counts[word] >= (3 if len(word) < 7 else 20)}
    words |= {word for word, count in english.items() if count > 1 and 2 < len(word) < 9}
    words -= {spelling for entry in entries for spelling in entry.split()}
    # Such words as `hoc` and `hair` are more often syllables whose marks went wrong.
    words -= {
        word
        for word in words
        if counts[word] < 150 and not UNMARKED.isdisjoint(error_model.replacements(word).values())
    }
    foreign = sorted(word for word in words if re.fullmatch("[a-zà-ưạ-ỹ]+", word))
    inventory = Inventory(entries, foreign)
    texts = (number_sentences(lines, inventory) for lines in (news + others, news))
    return SpellingModel(
        entries,
        foreign,
        syllable_trigrams(next(texts), next(texts), len(entries)),
        letter_trigrams([word for word in foreign if word.isascii()]),
        list_confusions(entries, error_model),
        Network(np.zeros((FEATURE_COUNT + 1, 1), np.float32), np.zeros(2, np.float32)),
    )


def as_stored(model: SpellingModel) -> SpellingModel:
    """Round the model as its file does, so that the network learns from what it will see."""
    with TemporaryDirectory() as folder:
        model.save(Path(folder, SHIPPED_MODEL))
        return SpellingModel.load(Path(folder, SHIPPED_MODEL))


def fit(model: SpellingModel, lexicon: Model, lines: list[str]) -> Network:
    """Learn from errors seeded into text that the trigrams have not seen."""
    ranker = CandidateRanker(model, lexicon)
    in_use = {each for entry in model.entries[FIRST_SYLLABLE:5000] for each in entry.split()}
    features, groups, rights, tokens_done = [], [], [], 0
    for seeding in range(SEEDINGS):
        # Some corpora are in lower case, names and all.
        clean = [line.lower() for line in lines] if seeding == 0 else lines
        spoiled, seeds = seed_errors(clean, None if seeding % 3 == 1 else in_use, seeding)
        for seed in Random(seeding).sample(seeds, len(seeds) // 40):
            line = clean[seed.line - 1]
            spoiled[seed.line - 1] = line[: seed.start].rstrip() + line[seed.start :]
        scanned = scan_text(lines_block(spoiled), model.inventory, lexicon)
        meant = meanings(scanned.tokens, scan(lines_block(clean)), model.inventory)
        unlisted = ranker.try_unlisted(scanned, unlisted_texts(scanned))
        places = listed_places(scanned)
        # The checker mends impossible syllables before it looks at their neighbours.
        mended = scanned.unlisted & (meant >= FIRST_SYLLABLE) & (meant < len(model.entries))
        scanned.numbers[mended] = meant[mended]
        scanned.tokens.keys[mended] = model.inventory.keys[meant[mended]]
        for scored, rows in (unlisted, ranker.try_listed(scanned, places)):
            features.append(rows)
            groups.append(tokens_done + scored.places)
            rights.append(scored.firsts + (scored.seconds << 16) == meant[scored.places])
            tokens_done += len(meant)
    print(f"{sum(map(len, rights)):,} replacements, {sum(map(np.sum, rights)):,} of them right")
    return fit_network(np.vstack(features), np.hstack(groups), np.hstack(rights), 48, 6)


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


@click.command(help=__doc__)
@wikipedia_option()
@output_option(SHIPPED_MODEL)
@click.option("--network-only", is_flag=True)
def main(wikipedia: Path, output: Path, network_only: bool) -> None:
    paragraphs, lexicon = read_wikipedia(wikipedia), Model.load()
    news, talk = read_normalized("alt/train.vi"), read_normalized("tatoeba/all.vi")
    others = read_normalized("xquad/paragraphs.vi", "xquad/questions.vi", "d2l/lines.vi")
    held = [number // 50 % 50 == 0 for number in range(len(paragraphs))]
    if network_only:
        model = SpellingModel.load(shipped_model(SHIPPED_MODEL))
    else:
        others += [each for each, is_held in zip(paragraphs, held, strict=True) if not is_held]
        model = as_stored(build(news[:-2500] + talk[:-600], others, lexicon))
    unseen = read_vtb_syllables("train") + news[-2500:] + talk[-600:]
    for paragraph in compress(paragraphs, held):
        unseen += re.split(r"(?<=\w\.) ", paragraph)
    replace(model, network=fit(model, lexicon, unseen)).save(output)
    sizes = (len(each.keys) for each in model.syllables)
    print(f"{output.stat().st_size:,} bytes;", *sizes, "n-grams")


if __name__ == "__main__":
    main()
