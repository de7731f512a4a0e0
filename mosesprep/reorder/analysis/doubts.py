"""Find the noun phrases and words that the parser may have got wrong, to leave them alone.

A decoder copes with English order, but not with a word that has gone into another phrase.
"""

import numpy as np

from mosesprep.kernels.arrays import Longs, Mask
from mosesprep.reorder.analysis.words import CODE, UNSURE_HEAD, UNSURE_TAG, Words
from mosesprep.reorder.sentence import UNIT
from mosesprep.text.lines import word_set

_ARTICLES = word_set("a an the")
_SINGULAR = word_set("this that")
_PLURAL = word_set("these those")
_COMPARED = word_set("normal usual average expected")
_AMOUNTS = word_set("more most less least fewer many much")


def doubtful_phrases(words: Words) -> Longs:
    """Rows of (kind, start, end): units, each from a noun's first modifier to the noun."""
    governors = words.governors
    places = np.arange(len(governors))
    is_noun = words.has_tag("NN", "NNS")
    before_noun = (governors > places) & is_noun[governors]
    modifies = before_noun & words.has_label("compound", "amod", "nmod")
    determines = before_noun & words.has_label("det")
    signs = modifies & _is_no_modifier(words, modifies, is_noun)
    signs |= determines & _is_stray_determiner(words, modifies)
    has_unsure_tag = words.has_trait(UNSURE_TAG)
    is_unsure = words.has_trait(UNSURE_HEAD) | has_unsure_tag | has_unsure_tag[governors]
    # The baseline rules mend the wrong parse of `rice or hot soup`.
    is_mended = is_noun & words.governs(words.has_label("conj") & words.has_tag("JJ"))
    signs |= modifies & is_unsure & ~(is_mended & ~words.governs(modifies))
    signs &= ~words.has_form(_AMOUNTS)  # They stay in front anyway, and rules edit them there.
    is_shared = before_noun & _may_be_joined(words)
    signs |= is_shared

    is_doubted = np.zeros(len(governors), np.bool_)
    is_doubted[governors[signs]] = True
    nouns = np.flatnonzero(is_doubted)
    starts = places.copy()
    for members in ((modifies | is_shared)[governors], modifies | is_shared | (signs & determines)):
        chosen = np.flatnonzero(members)
        np.minimum.at(starts, governors[chosen], starts[chosen])
    return np.column_stack([np.full(len(nouns), UNIT), starts[nouns], nouns + 1])


def doubtful_inflections(words: Words) -> Mask:
    """The seeming plurals and past forms that may be verbs and participles: `runs`, `accused`."""
    has_support = words.has_label("aux", "auxpass", "conj")
    has_support |= words.governs(words.has_label("aux", "auxpass", "nsubj"))
    is_inflected = words.has_tag("NNS") | (words.has_tag("VBD") & ~has_support)
    return is_inflected & words.has_trait(UNSURE_TAG)


def _is_no_modifier(words: Words, modifies: Mask, is_noun: Mask) -> Mask:
    """Whether a word, taken as a noun's modifier, shows that it is something else."""
    governors = words.governors
    # `# Disable network configuration`, `you guys`
    signs = words.has_tag("VB", "VBZ", "VBP", "MD", "PRP")
    # It has an object, a subject or an article: `a new or an existing file`.
    is_article = words.has_form(_ARTICLES)
    conjuncts = words.has_label("conj")
    signs |= words.governs(words.has_label("dobj", "relcl", "ccomp"))
    signs |= words.governs(conjuncts & words.governs(is_article))
    # It is joined to a verb: `with make and run tests`.
    signs |= is_noun & words.governs(conjuncts & words.has_tag("VB"))
    # A noun before a comma ends an item of a list: `a fair , athletic events`.
    signs[:-1] |= is_noun[:-1] & words.has_tag(",")[1:]
    # `not only our allies`
    signs |= words.governs(words.has_form(["not"]))
    # `a cooler than normal year`
    signs[1:] |= words.has_form(_COMPARED)[1:] & words.has_form(["than"])[:-1]
    # It belongs to the noun before it: `an internet based campaign`, `the law drafting body`.
    is_last_noun = is_noun & ~modifies & ~conjuncts
    signs[1:] |= is_last_noun[:-1] & words.has_tag("VBN", "VBG", "NN")[1:]
    # Two paths or commands in a row are no compound.
    is_code = words.has_trait(CODE)
    found: Mask = signs | (is_code & is_code[governors])
    return found


def _may_be_joined(words: Words) -> Mask:
    """Whether a noun's first modifier may be joined to the word before `and` or `or` instead.

    So it is in `Ann and Bob 's dog`, and in `list or combo boxes`.
    """
    nouns = words.governors
    found = np.zeros(len(nouns), np.bool_)
    at = np.flatnonzero(words.has_label("cc")[1:-1]) + 2
    noun, other = nouns[at], at - 2
    is_name = words.has_tag("NNP")
    is_owner = words.has_label("poss")[at] & is_name[at] & is_name[other]
    is_kind = words.has_label("compound")[at] & words.has_tag("NN")[other]
    is_kind &= words.has_tag("NNS")[noun] & ~words.governs(words.has_label("det", "poss"))[other]
    found[at] = (nouns[noun] == other) & (is_owner | is_kind)
    return found


def _is_stray_determiner(words: Words, modifies: Mask) -> Mask:
    """Whether a determiner disagrees with its noun, or follows one of the noun's modifiers."""
    governors = words.governors
    signs = words.has_form(_PLURAL) & words.has_tag("NN")[governors]  # `these rule changes`
    is_uncounted_plural = words.has_tag("NNS") & ~words.governs(words.has_label("nummod"))
    signs |= words.has_form(_SINGULAR) & is_uncounted_plural[governors]  # `said that prices`
    follows_modifier = modifies[:-1] & (governors[:-1] == governors[1:])
    signs[1:] |= follows_modifier & words.has_form(_ARTICLES)[1:]  # `so small a circle`
    return signs
