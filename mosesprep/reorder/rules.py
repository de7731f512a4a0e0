"""Transfer rules as data: what a rule can do, and what it can test."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from mosesprep.english.trees import TreeKind


class Action(IntEnum):
    """What a rule does to its node.

    Even moves and insertions work leftwards, and odd ones rightwards. From DELETE on, each odd
    action takes back the one before it.
    """

    MOVE_BEFORE = 0
    MOVE_AFTER = 1
    RAISE_BEFORE = 2
    RAISE_AFTER = 3
    LOWER_BEFORE = 4
    LOWER_AFTER = 5
    INSERT_BEFORE = 6
    INSERT_AFTER = 7
    DELETE = 8
    DO_NOT_DELETE = 9
    LEMMATIZE = 10
    DO_NOT_LEMMATIZE = 11
    SPLIT = 12
    DO_NOT_SPLIT = 13
    MARK = 14
    DO_NOT_MARK = 15
    REPLACE = 16
    DO_NOT_REPLACE = 17

    @property
    def moves(self) -> bool:
        """Whether the action changes the order of words, and so has an anchor."""
        return self < Action.INSERT_BEFORE

    @property
    def crosses_levels(self) -> bool:
        """Whether the node gets another parent."""
        return Action.RAISE_BEFORE <= self <= Action.LOWER_AFTER


ROLES = ("node", "anchor", "phrase", "parent", "via", "previous", "next", "beyond")
"""The nodes that a condition can test; docs/rules.md describes them."""

ATTRIBUTE_DOMAINS = {
    "label": "label",
    "tag": "tag",
    "word": "word",
    "class": "class",
    "first": "word",
    "last": "word",
    "first-tag": "tag",
    "last-tag": "tag",
    "last-class": "class",
    "size": "size",
    "side": "side",
    "mood": "mood",
    "clause": "clause",
    "voice": "voice",
    "aspect": "aspect",
    "polarity": "polarity",
    "auxiliary": "word",
    "complement": "label",
    "number": "number",
}
"""Each attribute of a node, with the set of symbols that its values come from."""

ATTRIBUTES = tuple(ATTRIBUTE_DOMAINS)
GRAMMAR_ATTRIBUTES = ATTRIBUTES[ATTRIBUTES.index("clause") :]
"""Those that are worked out only if a rule tests them."""

CLOSED_DOMAINS = {
    "size": ("1", "2", "3-4", "5-8", "9+"),
    "side": ("left", "head", "right"),
    "mood": ("statement", "question"),
    "clause": ("statement", "yes-no", "choice", "wh", "tag"),
    "voice": ("active", "passive", "adjectival", "none"),
    "aspect": ("simple", "perfect", "progressive", "perfect-progressive", "none"),
    "polarity": ("positive", "negative", "none"),
    "number": ("singular", "plural", "counted", "none"),
}

NO_NODE_LABEL = "none"
"""The label of a neighbour or parent that does not exist."""


class Condition(NamedTuple):
    """`role.attribute` is one of `values`, or none of them if `negated`."""

    role: str
    attribute: str
    values: tuple[str, ...]
    negated: bool = False
    lists: tuple[str, ...] = ()
    """The names of the lists that `values` came from, if the rule's line gave those."""


@dataclass(frozen=True)
class Rule:
    """An action, taken in each phrase at the first place where all the conditions hold."""

    action: Action
    conditions: tuple[Condition, ...]
    repeats: bool = False
    """Whether the rule goes on to the phrase's further matches."""
    word: str = ""
    """The word that it inserts, or marks or replaces the node with."""
    stage: str = ""
    note: str = ""
    """The comment beside the rule: its fixes, its breaks and an example."""
    place: str = field(default="", compare=False)
    """The file and the line that it was read from."""


@dataclass(frozen=True)
class RuleSet:
    """Rules in the order of their application, with the word classes that they name."""

    tree_kind: TreeKind
    classes: Mapping[str, tuple[str, ...]]
    rules: tuple[Rule, ...]
    files: tuple[str, ...] = field(default=(), compare=False)
    """Those that it was read from, the included ones too."""
    expands: bool = False
    """Whether contractions are written in full before the first rule."""
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Words under a name. Unlike classes, they may overlap, and the learner does not test them."""
