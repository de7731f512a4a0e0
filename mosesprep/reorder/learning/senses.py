"""Keeping apart words that are spelt alike, but translated by their part of speech.

Lemmas make many such: `measured` is `đo`, and `measures` mostly `biện pháp`. The rarer part of
speech is replaced by its usual translation, so that the engine counts each for itself. No two of
these rules meet at a word, so one count of the corpus scores them all.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from mosesprep.reorder.forest.inflection import lemmas_of
from mosesprep.reorder.forest.nodes import CAN_REPLACE, DELETED, FLAGS, LEMMATIZED, REPLACED
from mosesprep.reorder.learning.corpus import KeptRule
from mosesprep.reorder.learning.edited_trees import EditedTrees
from mosesprep.reorder.learning.results import NO_MORE_EVIDENCE, Stage, limit_reached
from mosesprep.reorder.learning.settings import HARMS_HELD_OUT, Settings
from mosesprep.reorder.rules import Action, Condition, Rule
from mosesprep.text.escaping import UNDERSCORE
from mosesprep.text.lines import split_tokens
from mosesprep.text.tokens.negation import NEGATORS

SENSES = "senses"

_WORD_CLASSES = (
    ("NN", "NNS"),
    ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
    ("JJ", "JJR", "JJS"),
    ("RB",),
)
_LEAST_SCORE = 2.0
_LEAST_SHARE = 0.3
"""Of the word's translations in that part of speech."""


@dataclass
class _Use:
    """A word as one part of speech: its forms, and how often it has each translation."""

    forms: set[str] = field(default_factory=set)
    training: Counter[str] = field(default_factory=Counter)
    held_out: Counter[str] = field(default_factory=Counter)


def learn_senses(
    trees: EditedTrees, translations: Sequence[Sequence[str]], settings: Settings
) -> Stage:
    """The rules that replace a word in one part of speech, best first. `trees` stay as they are."""
    words = _count_uses(trees, translations).values()
    found = sorted((each for uses in words for each in _candidates(uses)), key=lambda c: -c[0])
    harmless = [(rule, gains) for _, (rule, gains) in found if gains[1] >= 0]
    refused = +Counter({HARMS_HELD_OUT: len(found) - len(harmless)})
    kept = harmless[: settings.max_rules]
    stop = limit_reached(settings.max_rules) if len(kept) < len(harmless) else NO_MORE_EVIDENCE
    return trees.data.stage(SENSES, kept, refused, stop)


def _candidates(uses: dict[tuple[str, ...], _Use]) -> Iterator[tuple[float, KeptRule]]:
    """Score rules. One fixes the places with its translation, and breaks those with the usual."""
    commonest, *others = sorted(uses.items(), key=lambda item: -item[1].training.total())
    for usual, _ in commonest[1].training.most_common(1):
        for tags, use in others:
            for sense, fixes in use.training.most_common(1):
                breaks = use.training[usual]
                score = fixes - breaks - sqrt(fixes + breaks)
                is_typical = fixes >= _LEAST_SHARE * use.training.total()
                if score >= _LEAST_SCORE and is_typical and _is_translation(sense, use.forms):
                    conditions = (
                        Condition("node", "word", tuple(sorted(use.forms))),
                        Condition("node", "tag", tags),
                    )
                    note = f"fixes {fixes}, breaks {breaks}: otherwise {usual}"
                    rule = Rule(Action.REPLACE, conditions, True, sense, SENSES, note)
                    held_out_gain = use.held_out[sense] - use.held_out[usual]
                    yield score, (rule, (fixes - breaks, held_out_gain))


def _is_translation(word: str, forms: set[str]) -> bool:
    """A negator is neither replaced nor written, since the guard of negation must see it."""
    syllables = word.split("_")
    negates = NEGATORS["en"] & forms or NEGATORS["vi"].intersection(syllables)
    return "".join(syllables).isalpha() and word not in forms and not negates


def _count_uses(
    trees: EditedTrees, translations: Sequence[Sequence[str]]
) -> dict[str, dict[tuple[str, ...], _Use]]:
    """For each word as the rules so far write it, its uses by their tags."""
    words, evidence = trees.data.words, trees.data.evidence
    rows = trees.nodes[1 : len(words.forms) + 1]
    tags_of = [next((tags for tags in _WORD_CLASSES if tag in tags), ()) for tag in words.tag_names]
    counts = rows[:, FLAGS] & (CAN_REPLACE | REPLACED | DELETED) == CAN_REPLACE
    counts &= np.array(list(map(bool, tags_of)))[words.tags] & (np.diff(evidence.link_starts) > 0)
    counts &= np.array(list(map(str.isalpha, words.form_names)), np.bool_)[words.forms]
    chosen = np.flatnonzero(counts & trees.data.usable[evidence.sentence_of])
    vietnamese = list(_whole_words(translations))
    uses: dict[str, dict[tuple[str, ...], _Use]] = defaultdict(lambda: defaultdict(_Use))
    columns = (
        words.forms[chosen],
        words.tags[chosen],
        rows[chosen, FLAGS] & LEMMATIZED,
        evidence.targets[evidence.link_starts[chosen]],
        trees.data.held_out[evidence.sentence_of[chosen]],
    )
    for lemma, form, tag, is_lemmatized, target, is_held_out in zip(
        lemmas_of(rows, words, chosen), *map(np.ndarray.tolist, columns), strict=True
    ):
        use = uses[lemma if is_lemmatized else words.form_names[form]][tags_of[tag]]
        use.forms.add(words.form_names[form])
        (use.held_out if is_held_out else use.training)[vietnamese[target]] += 1
    return uses


def _whole_words(translations: Sequence[Sequence[str]]) -> Iterator[str]:
    """For each position that `Evidence.targets` counts, the segmented word that holds its token."""
    from mosesprep.segment.segmenter import Segmenter

    # Then every underscore is a join between two tokens.
    text = "\n".join(map(" ".join, translations)).replace("_", UNDERSCORE)
    for line in Segmenter().segment(text, tokenized=True).lower().split("\n"):
        yield ""
        for word in split_tokens(line):
            yield from [sys.intern(word)] * (word.count("_") + 1)
