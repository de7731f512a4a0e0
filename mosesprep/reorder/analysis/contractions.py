"""Contractions in full. The tree tells `He's finished the work` from `He's finished`."""

import numpy as np

from mosesprep.kernels.arrays import Ints, Mask
from mosesprep.reorder.analysis.words import JOINS_PREVIOUS, Words
from mosesprep.text.lines import word_set

_BEFORE_NOT = {
    **{
        f"{verb}n": verb
        for verb in word_set(
            "do does did is are was were has have had could would should must might need"
        )
    },
    **{"won": "will", "wo": "will", "ca": "can", "shan": "shall", "sha": "shall"},
}
_CLITICS = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
FULL_FORMS = ("", *sorted({*_BEFORE_NOT.values(), *_CLITICS.values(), "not", "us"}))

_NEVER_PASSIVE = word_set(
    "been had got gotten become come happened died arrived fallen risen grown gone"
)
_PASSIVE_WITH_OBJECT = word_set(
    "called named considered supposed expected allowed said believed known thought meant required"
)
_DONE_BY_PEOPLE = word_set(
    """left won moved changed stopped started returned escaped failed agreed decided promised tried
    eaten forgotten quit resigned retired recovered improved apologised apologized"""
)
_OF_PERFECT = word_set("already just never ever always")


def expand(words: Words) -> Words:
    """The same words with `is`, `not` and so on in place of contractions."""
    before_not = np.roll(words.has_form(["n't"]), -1)
    before_not[words.offsets[1:][words.offsets[1:] > 0] - 1] = False
    full = np.where(before_not, _numbers(words, _BEFORE_NOT), _numbers(words, _CLITICS))
    before_not &= (full > 0) | words.has_form(FULL_FORMS)
    full[1:][before_not[:-1]] = FULL_FORMS.index("not")

    verbs, tags = words.governors, words.tags.copy()
    is_auxiliary = words.has_label("aux", "auxpass")
    is_s = words.has_form(["'s"])
    full[is_s & words.has_tag("PRP")] = FULL_FORMS.index("us")
    is_s &= words.has_tag("VBZ")
    full[is_s] = FULL_FORMS.index("is")
    full[is_s & is_auxiliary & _is_perfect(words)[verbs]] = FULL_FORMS.index("has")
    is_had = words.has_form(["'d"]) & _is_had(words)
    full[is_had], tags[is_had] = FULL_FORMS.index("had"), words.tag_names.index("VBD")

    numbers = {
        form: [*words.form_numbers.get(form, ()), number]
        for number, form in enumerate(FULL_FORMS[1:], len(words.form_names))
    }
    return words._replace(
        form_numbers=words.form_numbers | numbers,
        form_names=[*words.form_names, *FULL_FORMS[1:]],
        forms=np.where(full > 0, len(words.form_names) - 1 + full, words.forms).astype(np.int32),
        tags=tags,
        traits=np.where(full > 0, words.traits & ~JOINS_PREVIOUS, words.traits),
        expansions=full,
    )


def _numbers(words: Words, full_forms: dict[str, str]) -> Ints:
    numbers = np.zeros(len(words.form_names), np.int32)
    for form, full in full_forms.items():
        numbers[words.form_numbers.get(form, [])] = FULL_FORMS.index(full)
    return numbers.take(words.forms)


def _is_perfect(words: Words) -> Mask:
    """The verbs whose `'s` is `has`."""
    is_active = words.governs(words.has_label("dobj", "ccomp", "xcomp"))
    is_active &= ~words.has_form(_PASSIVE_WITH_OBJECT)
    is_active |= words.has_form(_NEVER_PASSIVE) | words.governs(words.has_form(_OF_PERFECT))
    is_person = words.has_form(["he", "she"])
    is_active |= words.has_form(_DONE_BY_PEOPLE) & words.governs(is_person)
    is_active &= words.has_tag("VBN", "VBD") & ~words.governs(words.has_label("agent"))
    return is_active | words.governs(words.has_form(["been"]))


def _is_had(words: Words) -> Mask:
    """The places where `'d` is `had`: the next verb is no infinitive, or `better` comes first."""
    is_better = words.has_form(["better"])
    stops = np.flatnonzero(words.has_tag("VB", "VBP", "VBN", "VBD", ".", ",") | is_better)
    is_sign = np.append((words.has_tag("VBN", "VBD") | is_better)[stops], False)
    following = np.searchsorted(stops, np.arange(len(is_better)), "right")
    in_line = np.append(stops, 0)[following] < np.repeat(words.offsets[1:], np.diff(words.offsets))
    return np.asarray(is_sign[following] & in_line, np.bool_)
