"""Choose the pairs that can teach word order: prose, translated closely."""

import re

import numpy as np

from mosesprep.kernels.arrays import Longs, Mask
from mosesprep.kernels.ragged import offsets_of
from mosesprep.reorder.analysis.words import ALPHANUMERIC, LOWER_CASE, SENTENCE_END, Words

_CODE = re.compile(r"[\\{}^=*<>]|^[_#~]+$|`\w|\w`|://")
_LEAST_LINKED_SHARE = 0.4


def is_prose(words: Words, link_counts: Longs) -> Mask:
    """For each sentence, whether it is no formula, code, fragment or loose translation.

    `link_counts` has the number of each word's links. Fragments and loose translations are told
    only in a corpus where they are the exception, so titles or sparse links still teach.
    """

    def count(marked: Mask) -> Longs:
        return np.diff(offsets_of(marked)[words.offsets])

    code = words.has_form(frozenset(filter(_CODE.search, words.form_names)))
    code[:-1] |= words.has_form(frozenset("$"))[:-1] & words.has_trait(LOWER_CASE)[1:]  # $ x $
    prose: Mask = count(code) == 0
    spelt = words.has_trait(ALPHANUMERIC)
    is_whole = count(words.has_trait(SENTENCE_END)) > 0
    is_close = count(spelt & (link_counts > 0)) >= _LEAST_LINKED_SHARE * count(spelt)
    for usual in (is_whole, is_close):
        if 2 * usual.sum() > len(usual):
            prose &= usual
    return prose
