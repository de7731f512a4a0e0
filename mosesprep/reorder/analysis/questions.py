"""Finds each question of a line, and its kind.

The words decide, since parsers go wrong in questions more than anywhere else.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.reorder.analysis.words import Words
from mosesprep.text.lines import word_set

_OPERATORS = word_set(
    """am is are was were do does did have has had can cannot could will would shall should may
    might must need ain"""
)
_PRONOUNS = word_set("i you he she it we they there")
_NOT = ("not", "n't")
_QUESTION_TAGS = ("WP", "WP$", "WDT", "WRB")
_LEAD_INS = word_set(", and but so then now well oh please pray")
_ENDS = word_set(". ! ; : — -- –")
_DEPTH_STEPS = {"''": 1, "-RRB-": 1, "``": -1, "-LRB-": -1}
_LONGEST_TAG = 7  # , have you not , my dear


class Question(NamedTuple):
    """The words from `start` to the question mark, which is at `mark`."""

    kind: str
    start: int
    mark: int
    opening: int
    """The question word, or the verb that stands before its subject."""


def find_questions(words: Words) -> Iterator[Question]:
    """Yield the questions among words whose contractions are expanded."""
    marks = np.flatnonzero(words.has_form(["?"]))
    line_starts = words.offsets[np.searchsorted(words.offsets, marks, "right") - 1]
    all_forms, all_tags = (
        np.array(names, object)[numbers]
        for names, numbers in ((words.form_names, words.forms), (words.tag_names, words.tags))
    )
    done = 0
    for mark, line_start in zip(marks.tolist(), line_starts.tolist(), strict=True):
        start = max(done, line_start)
        forms, tags = all_forms[start : mark + 1].tolist(), all_tags[start : mark + 1].tolist()
        if skipped := _start(forms, tags):
            start, forms, tags = start + skipped, forms[skipped:], tags[skipped:]
        if comma := _tag_start(forms):
            yield Question("tag", start + comma, mark, start + comma + 1)
        elif found := _kind_and_opening(forms, tags):
            yield Question(found[0], start, mark, start + found[1])
        done = mark + 1


def _start(forms: list[str], tags: list[str]) -> int:
    """Go back to the end of a sentence, or to the quotation mark that opens the question."""
    if _ENDS.isdisjoint(forms) and _DEPTH_STEPS.keys().isdisjoint(tags):
        return 0
    depth = 0
    for word in reversed(range(len(forms) - 1)):
        depth += _DEPTH_STEPS.get(tags[word], 0)
        if depth < 0 or (forms[word] in _ENDS and not depth):
            return word + 1
    return 0


def _tag_start(forms: list[str]) -> int:
    """The place of the comma in `, is it not ?` or `, right ?`; 0 if there is none."""
    for comma in range(max(2, len(forms) - 1 - _LONGEST_TAG), len(forms)) if "," in forms else ():
        match [form for form in forms[comma:] if form not in _NOT]:
            case [",", "right", "?"]:
                return comma
            case [",", verb, subject, "?" | ",", *_] if verb in _OPERATORS and subject in _PRONOUNS:
                return comma
    return 0


def _kind_and_opening(forms: list[str], tags: list[str]) -> tuple[str, int] | None:
    last_comma = len(forms) - 1 - forms[::-1].index(",") if "," in forms else 0
    for place in range(len(forms) - 1):
        if place and forms[place - 1] not in _LEAD_INS:
            continue
        if forms[place] in _OPERATORS and tags[place + 1] not in ("VB", "VBN", "TO", "."):
            offers_choice = "or" in forms[place:] and "any" not in forms[place:]
            return "choice" if offers_choice else "yes-no", place
        asking = place + (tags[place] in ("IN", "TO"))
        # As in `When you come, will you call?`
        is_time = forms[asking] == "when" and forms[asking + 1] not in _OPERATORS
        if tags[asking] in _QUESTION_TAGS and not (is_time and place < last_comma):
            return "wh", asking
    # Further in, a question word that a subject follows only starts a clause.
    for place in range(len(forms) - 1):
        starts_clause = forms[place] == "that" or tags[place + 1] in ("PRP", "PRP$", "DT", "NNP")
        if tags[place] in _QUESTION_TAGS and not starts_clause:
            return "wh", place
    return None
