"""The stages that learn edits: what each may do and test, and how often it must be right.

The thresholds were chosen by BLEU on development data. Those of new words are low, since a decoder
can drop a word of its input more easily than it can supply one. That holds only for a word that is
true to the sentence, so an edit that changes the meaning counts against its rule far more.
"""

from collections.abc import Callable
from typing import NamedTuple

from mosesprep.kernels.arrays import Ints
from mosesprep.reorder.learning.edit_evidence import EditEvidence, Spellings
from mosesprep.reorder.rules import Action


class EditStage(NamedTuple):
    """One action, with its words if it takes any."""

    name: str
    action: Action
    evidence: Callable[[EditEvidence, Spellings], Ints]
    threshold: float
    """The share of a rule's edits that the translations must bear out."""
    templates: tuple[str, ...]
    spellings: Spellings = ("",)
    """A rule writes the first word of an entry."""
    rivals: str = ""
    """Where the translation has one of these words instead, the edit says something false."""
    writes_markers: bool = False
    has_exceptions: bool = True
    least_score: float = 8.0
    """Of a rule; see `EditScoring`."""


# Edits must be regular, or equal phrases come out unlike and the phrase table thins out. So few
# templates name a neighbour's word.
_WORD = ("node.tag", "node.word", "node.tag node.word")
_LEMMA = (*_WORD, "node.tag node.voice")
_MARKED = (
    *_WORD,
    "node.tag node.label",
    "node.tag node.class",
    "node.tag previous.label",
    "node.tag previous.class",
    "node.tag previous.label previous.tag",
    "node.tag node.label phrase.label",
    "node.tag phrase.label previous.label",
    "node.word previous.label",
    "node.tag node.polarity",
    "node.tag node.auxiliary",
)
_PLURAL = tuple(
    f"node.number {tests}"
    for tests in ("", "node.word", "node.label", "node.class", "previous.label previous.side")
)
_FUNCTION_WORD = (
    "node.word",
    "node.tag node.label",
    "node.word node.label",
    "node.word node.tag",
    "node.tag node.label previous.label",
    "node.word node.label phrase.tag",
    "node.word node.label phrase.label",
    "node.word phrase.label parent.voice",
    "node.word next.class",
    "node.word next.label previous.label",
)
# By its tag alone, "exists" would go with the "is" of "there is".
_DELETED = tuple(template for template in _FUNCTION_WORD if "node.word" in template)
_GAP = (
    "node.tag node.size",
    "node.label node.tag",
    "node.label node.class",
    "node.label node.tag node.first-tag",
    "node.label node.tag phrase.label",
    "node.label node.tag phrase.class",
    "node.label node.tag previous.label",
    "node.label node.class previous.tag",
    "node.label node.side node.first-tag phrase.class",
    "node.tag node.size next.label",
)

_AUXILIARY = (
    "node.word node.label",
    "node.word node.label phrase.aspect",
    "node.word node.label phrase.polarity",
)

# fmt: off
INFLECTION = (
    EditStage("compounds", Action.SPLIT, EditEvidence.splits, 0.5, _WORD),
    EditStage("lemmas", Action.LEMMATIZE, EditEvidence.lemmas, 0.5, _LEMMA),
    # A verb that this stage misses gets `được`, so little evidence must do. A passive keeps its
    # marker even if translators do without: its lemma alone would be active.
    EditStage(
        "adversity", Action.MARK, EditEvidence.passives, 0.2, ("node.word node.voice",), ("bị",),
        rivals="được", writes_markers=True, has_exceptions=False, least_score=0.8,
    ),
    EditStage(
        "passives", Action.MARK, EditEvidence.passives, 0.02, ("node.voice",), ("được",),
        rivals="bị", writes_markers=True, has_exceptions=False,
    ),
    EditStage(
        "auxiliaries", Action.REPLACE, EditEvidence.auxiliaries, 0.15, _AUXILIARY, ("đã", "đang"),
        rivals="sẽ", writes_markers=True,
    ),
    EditStage(
        "plurals", Action.MARK, EditEvidence.plurals, 0.09, _PLURAL, ("các những",), rivals="một",
        writes_markers=True,
    ),
    EditStage(
        "markers", Action.MARK, EditEvidence.tenses, 0.09, _MARKED, ("đã", "đang", "việc sự"),
        rivals="sẽ", writes_markers=True,
    ),
)
FUNCTION_WORDS = (
    EditStage(
        "replacements", Action.REPLACE, EditEvidence.replacements, 0.35, _FUNCTION_WORD,
        ("của", "rằng", "để", "bởi", "vào"),
    ),
    EditStage("deletions", Action.DELETE, EditEvidence.deletions, 0.62, _DELETED),
    # None of these words tells voice, tense, number or degree.
    EditStage(
        "insertions", Action.INSERT_BEFORE, EditEvidence.words_before, 0.3, _GAP,
        (
            "của", "cái chiếc", "việc sự", "là", "rằng", "mà", "để", "vào", "thì", "người", "ông",
            "ngày", "năm",
        ),
        has_exceptions=False,
    ),
    EditStage(
        "insertions-after", Action.INSERT_AFTER, EditEvidence.words_after, 0.25, _GAP,
        ("này", "nào"), has_exceptions=False,
    ),
)
# fmt: on
