"""What the rules may know of a word beyond its place in the tree: voice, aspect and so on."""

from functools import cached_property

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs, Mask
from mosesprep.reorder.analysis.contractions import expand
from mosesprep.reorder.analysis.questions import Question, find_questions
from mosesprep.reorder.analysis.words import Words
from mosesprep.reorder.rules import CLOSED_DOMAINS, NO_NODE_LABEL
from mosesprep.text.lines import word_set
from mosesprep.text.tokens.negation import NEGATING_ADVERBS

Values = tuple[list[str], Ints]
"""Names, and for each word the index of one."""

_VERB_TAGS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD")
_BE = word_set("be am is are was were been being 's ain")
_GET = word_set("get gets got gotten getting")
_HAVE = word_set("have has had having")
_DO = word_set("do does did")
_NEGATING_SUBJECTS = word_set("no none nobody nothing neither no-one")
# Participles that name a state, and no action that their subject undergoes.
_STATES = word_set(
    """born located situated based related involved supposed gone fallen risen married retired aged
    tired interested worried concerned scared frightened pleased delighted surprised satisfied
    disappointed excited bored ashamed accustomed convinced opposed compared alleged drunk"""
)
_QUANTIFIERS = word_set(
    "many several some few fewer more most no any numerous multiple various enough both"
)
_AMOUNTS = word_set(
    """number numbers lot lots couple dozens hundreds thousands millions billions tens plenty pair
    series variety kind kinds type types sort sorts"""
)
_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp", "NP", "ADJP", "S", "SBAR")
_NO_CLAUSES = ("amod", "compound", "nmod", "acomp", "oprd", "advmod", "prep")
_LONGEST_CHAIN = 4  # Doublings, when a conjunct or an auxiliary looks for its verb.


class Grammar:
    """Each attribute is a method of its name, which docs/rules.md describes.

    `has_lemma` marks the words that are inflected.
    """

    def __init__(self, words: Words, has_lemma: Mask) -> None:
        self._words = _with_auxiliaries_below(words if words.expansions.any() else expand(words))
        self._has_lemma = has_lemma
        self._places = np.arange(len(has_lemma))

    def values(self, attribute: str) -> Values:
        """An attribute of every word. A question mark has those of its question's verb."""
        names, values = getattr(self, attribute)()
        if attribute != "clause":
            verbs = np.where(self._is_auxiliary, self._words.governors, self._places)
            for question in self._questions:
                values[question.mark] = values[verbs[question.opening]]
        return names, values

    def voice(self) -> Values:
        words, last = self._words, self._last_auxiliary
        has_object = words.governs(words.has_label("dobj", "ccomp"))
        is_participle = words.has_tag("VBN") | (words.has_tag("VBD") & (last >= 0))
        is_participle &= ~words.has_form(_BE | _HAVE | _GET)
        follows_be = self._auxiliary_in(last, _BE | _GET)
        follows_be &= (self._leaders == self._places) | ~has_object  # was caught and paid a fine

        is_bare = is_participle & (last < 0)
        is_active = has_object | self._follows_have()
        is_active |= self._is_conjunct & words.has_tag("VBD")[words.governors]
        # In `the gunmen attacked` or `Run as root`, the parser may have mistaken the form.
        is_doubtful = self._has_subject | (words.governors == self._places)
        is_doubtful = (is_doubtful & ~is_active)[self._leaders]
        is_sure = words.governs(words.has_label("agent", "nsubjpass"))[self._leaders]
        is_passive = is_participle & follows_be
        is_passive |= is_bare & (is_sure | ~(is_active | is_active[self._leaders] | is_doubtful))

        is_adjectival = words.has_label(*_NO_CLAUSES)
        is_adjectival |= words.has_label("conj") & words.has_label("amod")[words.governors]
        is_adjectival &= words.has_tag("VBG", "VBN") & (last < 0)
        is_adjectival |= is_passive & words.has_form(_STATES)
        is_known = self._is_verb & ~(is_bare & is_doubtful)
        return _first_of("voice", adjectival=is_adjectival, passive=is_passive, active=is_known)

    def aspect(self) -> Values:
        words = self._words

        def has(forms: frozenset[str]) -> Mask:
            return words.governs(self._is_auxiliary & words.has_form(forms))[self._leaders]

        is_perfect = has(_HAVE) & words.has_tag("VBN", "VBD", "VBG")
        is_progressive = has(_BE) & (words.has_tag("VBG") | self._is_being_done())
        both = {"perfect-progressive": is_perfect & is_progressive}
        return _first_of(
            "aspect", **both, perfect=is_perfect, progressive=is_progressive, simple=self._is_verb
        )

    def polarity(self) -> Values:
        words = self._words
        denies = words.has_form(_NEGATING_SUBJECTS)
        is_negator = words.has_form(NEGATING_ADVERBS) | words.has_form(["cannot"])
        is_negator |= words.has_label("dobj") & words.has_form(["nothing", "nobody"])
        is_negator |= self._is_subject & (denies | words.governs(denies))
        is_negative = words.governs(is_negator | words.has_label("neg")) & self._is_verb
        return _first_of("polarity", negative=is_negative, positive=self._is_verb)

    def auxiliary(self) -> Values:
        words = self._words
        first = self._outermost(self._is_auxiliary, np.minimum)[self._leaders]
        forms = np.where(first >= 0, words.forms[first], len(words.form_names))
        return [*words.form_names, NO_NODE_LABEL], forms.astype(np.int32)

    def complement(self) -> Values:
        words = self._words
        is_subject = self._is_subject & words.has_label("NP")
        # A clause to the left is a quotation, or the first of two that a comma joins.
        is_aside = words.has_label("ccomp") & (self._places < words.governors)
        is_complement = words.has_label(*_COMPLEMENTS) & ~is_subject & ~is_aside
        first = self._outermost(is_complement, np.minimum)
        labels = np.where(first >= 0, words.labels[first], len(words.label_names))
        return [*words.label_names, NO_NODE_LABEL], labels.astype(np.int32)

    def number(self) -> Values:
        words, governors = self._words, self._words.governors
        is_plural = words.has_tag("NNS") & self._has_lemma
        counts = words.has_tag("CD") | words.has_label("nummod") | words.has_form(_QUANTIFIERS)
        is_counted = words.governs(counts & (self._places < governors))
        is_of = words.has_form(["of"]) & words.has_form(_AMOUNTS)[governors]
        is_counted = is_plural & (is_counted | is_of[governors])
        is_singular = words.has_tag("NN", "NNP")
        return _first_of("number", counted=is_counted, plural=is_plural, singular=is_singular)

    def clause(self) -> Values:
        words, names = self._words, list(CLOSED_DOMAINS["clause"])
        kinds = np.zeros(len(self._places), np.int32)
        if not self._questions:
            return names, kinds
        is_inner = words.has_label("advcl", "relcl", "ccomp") & self._has_subject
        governors = words.governors.tolist()
        for kind, start, mark, word in self._questions:
            kinds[start:mark] = names.index(kind)
            is_inner[word] = False
            while start <= governors[word] < mark and governors[word] != word:
                word = governors[word]
                is_inner[word] = False
        # A clause within a question asks nothing.
        is_inner &= (kinds > 0) & (kinds != names.index("tag"))
        above = words.governors
        for _ in range(_LONGEST_CHAIN):
            is_inner, above = is_inner | is_inner[above], above[above]
        kinds[is_inner] = 0
        for question in self._questions:
            kinds[question.mark] = names.index(question.kind)
        return names, kinds

    @cached_property
    def _questions(self) -> list[Question]:
        return list(find_questions(self._words))

    @cached_property
    def _is_verb(self) -> Mask:
        return self._words.has_tag(*_VERB_TAGS) & ~self._is_auxiliary

    @cached_property
    def _is_auxiliary(self) -> Mask:
        return self._words.has_label("aux", "auxpass")

    @cached_property
    def _is_subject(self) -> Mask:
        words = self._words
        is_left_noun = words.has_label("NP") & (self._places < words.governors)
        return words.has_label("nsubj", "nsubjpass", "csubj", "csubjpass", "expl") | is_left_noun

    @cached_property
    def _has_subject(self) -> Mask:
        return self._words.governs(self._is_subject)

    @cached_property
    def _is_conjunct(self) -> Mask:
        words = self._words
        return words.has_label("conj", "VP") & self._is_verb & self._is_verb[words.governors]

    @cached_property
    def _leaders(self) -> Longs:
        """Each word, or the verb whose auxiliaries it shares: `was caught and fined`."""
        words = self._words
        shares = self._is_conjunct & (words.tags == words.tags[words.governors])
        shares &= ~self._has_subject & ~words.governs(self._is_auxiliary)
        return _follow(np.where(shares, words.governors, self._places))

    @cached_property
    def _last_auxiliary(self) -> Longs:
        return self._outermost(self._is_auxiliary, np.maximum)[self._leaders]

    def _outermost(self, chosen: Mask, extreme: np.ufunc) -> Longs:
        """For each word, the first or the last of its `chosen` dependents; -1 if it has none."""
        dependents = np.flatnonzero(chosen & (self._words.governors != self._places))
        found = np.full(len(chosen), -1)
        found[self._words.governors[dependents]] = dependents
        extreme.at(found, self._words.governors[dependents], dependents)
        return found

    def _auxiliary_in(self, auxiliaries: Longs, forms: frozenset[str]) -> Mask:
        return self._words.has_form(forms)[auxiliaries] & (auxiliaries >= 0)

    def _is_being_done(self) -> Mask:
        last = self._last_auxiliary
        has_more = self._outermost(self._is_auxiliary, np.minimum)[self._leaders] < last
        return self._auxiliary_in(last, frozenset(["being", "getting"])) & has_more

    def _follows_have(self) -> Mask:
        """Whether only adverbs and commas part a word from `have`, whatever the tree says."""
        words = self._words
        nearest = np.maximum.accumulate(np.where(words.has_tag("RB", ","), -1, self._places))
        nearest = np.append(-1, nearest)[:-1]
        in_line = nearest >= np.repeat(words.offsets[:-1], np.diff(words.offsets))
        return words.has_form(_HAVE)[nearest] & in_line


def _first_of(attribute: str, **cases: Mask) -> Values:
    """For each word, the first of the `cases` that it is in, or else none."""
    assert {*cases, NO_NODE_LABEL} == set(CLOSED_DOMAINS[attribute])
    chosen = np.select(list(cases.values()), list(range(len(cases))), len(cases))
    return [*cases, NO_NODE_LABEL], chosen.astype(np.int32)


def _follow(steps: Longs) -> Longs:
    for _ in range(_LONGEST_CHAIN):
        steps = steps[steps]
    return steps


def _with_auxiliaries_below(words: Words) -> Words:
    """In a constituency tree an auxiliary heads its verb. Turn that round."""
    if "VP" not in words.label_names:
        return words
    places = np.arange(len(words.forms))
    may_help = words.has_form(_BE | _GET | _HAVE | _DO) | words.has_tag("MD", "TO")
    helped = np.flatnonzero(words.has_label("VP") & may_help[words.governors])[::-1]
    verbs, governors, labels = places.copy(), words.governors.copy(), words.labels.copy()
    verbs[governors[helped]] = helped
    verbs = _follow(verbs)
    is_auxiliary = verbs != places
    # The verb takes the place of its topmost auxiliary.
    tops = np.flatnonzero(is_auxiliary & ((verbs[governors] != verbs) | (governors == places)))
    governors[verbs[tops]], labels[verbs[tops]] = governors[tops], labels[tops]
    return words._replace(
        governors=np.where(is_auxiliary, verbs, verbs[governors]).astype(np.int32),
        label_names=[*words.label_names, "aux"],
        labels=np.where(is_auxiliary, len(words.label_names), labels).astype(np.int32),
    )
