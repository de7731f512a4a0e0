"""What a sentence's translation says of each edit: which one a word should have had."""

from collections.abc import Sequence

import numpy as np

from mosesprep.english.lemmas import INFLECTED_TAGS
from mosesprep.kernels.arrays import Ints, Longs, Mask, Vocabulary, row_numbers
from mosesprep.reorder.analysis.words import Words
from mosesprep.reorder.forest.inflection import lemmas_of
from mosesprep.reorder.forest.nodes import (
    CAN_LEMMATIZE,
    COLUMN_OF,
    DELETED,
    FLAGS,
    HEAD_WORD,
    MARKER,
    PARENT,
    PREVIOUS,
    REPLACEMENT,
)
from mosesprep.reorder.learning.corpus import LinkedCorpus, TrainingSet
from mosesprep.reorder.rules import CLOSED_DOMAINS
from mosesprep.text.lines import word_set

UNKNOWN = -1
"""In place of an edit's number: the links say nothing about this word."""
HARMED = -2
"""Likewise: the edit would change what the sentence says."""

Spellings = Sequence[str]
"""For each edit, from 1, the Vietnamese words that bear it out, with spaces between them."""

_REACH = 3
_FEWEST_LINKS_OF_LEMMA = 10
_ARTICLES_AND_AUXILIARIES = word_set(
    "the a an be am is are was were been being have has had do does did 's 're 'm 've"
)
_FUNCTION_TAGS = ("IN", "TO", "POS", "EX", "WDT", "RP")
# Other function words, such as `without`, `over` and `unless`, carry meaning of their own.
_LIGHT_WORDS = word_set("that which of to in into on at for with as by there ' 's")
_ALSO_FULL_VERBS = word_set("do does did have has had")
_BEFORE_TO = word_set("have has had used going ought about")


class EditEvidence:
    """Each method gives, for every English word, the number of the edit that it wants, or 0."""

    def __init__(self, corpus: LinkedCorpus, data: TrainingSet) -> None:
        self._words, self._nodes = data.words, data.forest.nodes
        self._rows = self._nodes[1 : len(data.words.forms) + 1]
        self._sentence_of = row_numbers(data.words.offsets)
        # Number 0 parts the translations, as the spare positions of `targets` do.
        spellings, self._vocabulary = Vocabulary([""]), Vocabulary([""])
        tokens, offsets = spellings.encode(corpus.translations)
        lowered = np.array([self._vocabulary[spelling.lower()] for spelling in spellings])
        self._tokens = np.insert(lowered[tokens], offsets, 0)
        self._sources, self._targets = row_numbers(data.evidence.link_starts), data.evidence.targets
        self._claimed = np.zeros(len(self._tokens), np.bool_)
        """The Vietnamese tokens that a marker stands for."""
        self._places = np.zeros(len(self._rows), np.int64)
        """For each word, the token that bore out its edit in the last stage of markers."""
        self._is_auxiliary = self._words.has_form(_ARTICLES_AND_AUXILIARIES)
        self._is_auxiliary &= ~self._words.has_tag("POS")
        self._is_function_word = self._is_auxiliary | self._words.has_tag(*_FUNCTION_TAGS)
        self._is_weighty = _weighty(self._words, self._is_function_word & ~self._is_auxiliary)

    def splits(self, _: Spellings) -> Ints:
        """A compound is split unless the translation copies it."""
        return (~self._copied()).astype(np.int32)

    def lemmas(self, _: Spellings) -> Ints:
        """A word takes its lemma if the lemma's other forms have its translation too."""
        forms = Vocabulary()
        form = np.array([forms[name] for name in self._words.form_names])[self._words.forms]
        lemma = form.copy()
        inflected = np.flatnonzero(self._rows[:, FLAGS] & CAN_LEMMATIZE)
        lemma[inflected] = [forms[name] for name in lemmas_of(self._rows, self._words, inflected)]
        forms_of_links, lemmas_of_links = form[self._sources], lemma[self._sources]
        syllables = self._tokens[self._targets]
        sharing = _count(lemmas_of_links, syllables) > _count(
            lemmas_of_links, forms_of_links, syllables
        )
        others = _count(lemmas_of_links) - _count(lemmas_of_links, forms_of_links)
        wanted = np.where(self._with_link(others >= _FEWEST_LINKS_OF_LEMMA), 0, UNKNOWN)
        wanted[self._with_link(sharing)] = 1
        wanted[self._copied()] = 0
        is_degree = self._words.has_tag("JJR", "JJS", "RBR", "RBS")
        # No marker will tell `a stolen car` from one that steals.
        is_unmarked = self._words.has_tag("VBG", "VBN") & ~self._has("voice", "active", "passive")
        wanted[is_degree | (is_unmarked & ~self._is_auxiliary)] = HARMED
        is_habit = self._words.has_form(["used"]) & self._has("voice", "active")
        wanted[is_habit & self._words.governs(self._words.has_label("xcomp"))] = HARMED
        return wanted.astype(np.int32)

    def passives(self, spellings: Spellings) -> Ints:
        """Before an active verb, the marker of the passive would turn the clause round."""
        return np.where(self._has("voice", "passive"), self._markers(spellings), HARMED)

    def plurals(self, spellings: Spellings) -> Ints:
        """Only a noun that has a singular can be plural."""
        previous = self._rows[:, PREVIOUS]
        neighbours = self._nodes[previous, HEAD_WORD]
        is_modifier = self._words.has_label("amod", "compound", "nmod", "cc", "conj")
        # The marker would part the noun from a modifier that has stayed before it.
        is_inside = (previous > 0) & is_modifier[neighbours]
        is_inside &= self._words.governors[neighbours] == self._rows[:, HEAD_WORD]
        fits = self._has("number", "plural", "counted") & ~is_inside
        fits &= ~self._words.has_label("compound")
        return np.where(fits, self._markers(spellings), HARMED)

    def tenses(self, spellings: Spellings) -> Ints:
        """A verb wants no second marker if its auxiliary has become one."""
        has_marker = self._words.governs(self._is_auxiliary & (self._rows[:, REPLACEMENT] > 0))
        return np.where(has_marker, HARMED, self._markers(spellings))

    def auxiliaries(self, spellings: Spellings) -> Ints:
        """A finite auxiliary wants to be the marker before the translation of its verb."""
        wanted, places = self._beside(spellings, ~self._is_auxiliary, -1)
        verbs = self._nodes[self._rows[:, PARENT], HEAD_WORD]
        is_finite = self._is_auxiliary & self._words.has_tag("VBD", "VBP", "VBZ")
        is_finite &= self._words.has_tag("VB", "VBG", "VBN")[verbs]
        self._places = places[verbs]
        return np.where(self._shows_passive(), HARMED, np.where(is_finite, wanted[verbs], 0))

    def claim(self, words: Ints) -> None:
        """Keep later stages from writing again what the rules have written for these words."""
        self._claimed[self._places[words]] = True

    def replacements(self, spellings: Spellings) -> Ints:
        """A function word wants to be the word that it is linked to."""
        wanted = np.zeros(len(self._rows), np.int32)
        edits = np.where(self._claimed, 0, self._edits(spellings))
        np.maximum.at(wanted, self._sources, edits[self._targets])
        wanted[~(self._is_function_word | self._words.has_form(["that"]))] = 0
        is_passive = self._has("voice", "passive", "adjectival")[self._words.governors]
        wanted[self._is_weighty | (self._words.has_label("agent") & ~is_passive)] = HARMED
        return wanted

    def deletions(self, _: Spellings) -> Ints:
        """A function word wants to go if nothing but a marker translates it."""
        is_spare = self._is_function_word & ~self._with_link(~self._claimed[self._targets])
        wanted = np.asarray(is_spare & (self._rows[:, REPLACEMENT] == 0), np.int32)
        wanted[self._is_weighty | self._shows_passive() | self._words.has_label("agent")] = HARMED
        return wanted

    def words_before(self, spellings: Spellings) -> Ints:
        """A word wants the unlinked word before its translation."""
        return self._beside(spellings, self._rows[:, FLAGS] & DELETED == 0, -1)[0]

    def words_after(self, spellings: Spellings) -> Ints:
        """A word wants the unlinked word after its translation."""
        return self._beside(spellings, self._rows[:, FLAGS] & DELETED == 0, 1)[0]

    def _markers(self, spellings: Spellings) -> Ints:
        """An inflected word wants the marker before its translation, if no other word has it.

        Links of articles and auxiliaries do not count: `the` is often linked to `các`.
        """
        wanted, self._places = self._beside(spellings, ~self._is_auxiliary, -1)
        wanted[self._is_auxiliary | ~self._words.has_tag(*INFLECTED_TAGS)] = 0
        return wanted

    def _has(self, attribute: str, *values: str) -> Mask:
        symbols = [CLOSED_DOMAINS[attribute].index(value) + 1 for value in values]
        return np.isin(self._rows[:, COLUMN_OF[attribute]], symbols)

    def _shows_passive(self) -> Mask:
        """The auxiliaries of passive verbs that have no marker."""
        is_bare: Mask = self._has("voice", "passive") & (self._rows[:, MARKER] == 0)
        return self._words.has_label("auxpass") & is_bare[self._words.governors]

    def _beside(self, spellings: Spellings, counting: Mask, step: int) -> tuple[Ints, Longs]:
        """The nearest edit on that side of each word's translation, and where it stands.

        The search ends at a token that another of the `counting` words is linked to.
        """
        owners = np.where(self._tokens == 0, len(self._rows), UNKNOWN)
        counted = counting[self._sources]
        owners[self._targets[counted]] = self._sources[counted]
        edits = np.where(self._claimed, 0, self._edits(spellings))
        # The search starts at the far end of the translation, as that may hold the wanted word.
        ends = np.full(len(self._rows), np.iinfo(np.int32).max)
        np.minimum.at(ends, self._sources, self._targets * step)
        searching = np.flatnonzero(self._with_link(np.ones(len(self._sources), np.bool_)))
        wanted, places = np.full(len(self._rows), UNKNOWN, np.int32), ends * step
        wanted[searching] = 0
        for _ in range(_REACH + 1):
            places[searching] += step
            owner = owners[places[searching]]
            searching = searching[(owner == UNKNOWN) | (owner == searching)]
            wanted[searching] = edits[places[searching]]
            searching = searching[wanted[searching] == 0]
        return wanted, places

    def _edits(self, spellings: Spellings) -> Ints:
        """For each Vietnamese token, the number of the edit that it bears out."""
        numbers = {word: edit for edit, words in enumerate(spellings, 1) for word in words.split()}
        edits = np.array([numbers.get(word, 0) for word in self._vocabulary], np.int32)
        return np.asarray(edits[self._tokens], np.int32)

    def _with_link(self, chosen: Mask) -> Mask:
        return np.bincount(self._sources[chosen], minlength=len(self._rows)) > 0

    def _copied(self) -> Mask:
        numbers = np.array([self._vocabulary.get(name, 0) for name in self._words.form_names])
        size, is_break = len(self._vocabulary), self._tokens == 0
        present = ((np.cumsum(is_break) - 1) * size + self._tokens)[~is_break]
        return np.isin(self._sentence_of * size + numbers[self._words.forms], present)


def _weighty(words: Words, is_particle: Mask) -> Mask:
    """The function words that carry meaning of their own."""
    is_weighty = is_particle & (~words.has_form(_LIGHT_WORDS) | words.has_tag("RP"))
    is_helping = words.has_label("aux", "auxpass") | words.governs(words.has_label("VP"))
    is_weighty |= words.has_form(_ALSO_FULL_VERBS) & ~is_helping
    is_idiom = words.has_label("xcomp") & words.has_form(_BEFORE_TO)[words.governors]
    return is_weighty | (words.has_tag("TO") & is_idiom[words.governors])


def _count(*columns: Longs) -> Longs:
    """For each row, how many rows are equal to it."""
    rows = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    _, numbers, counts = np.unique(rows, return_inverse=True, return_counts=True)
    return counts[numbers]
