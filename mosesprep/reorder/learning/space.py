"""The rules that a stage can learn, each numbered by one integer key.

A template lists the attributes that a rule tests. A key holds, as digits of mixed bases, the
template, the action and the value of each attribute.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.reorder.forest.building import Symbols
from mosesprep.reorder.forest.nodes import COLUMN_OF
from mosesprep.reorder.rules import ATTRIBUTE_DOMAINS, ROLES, Action, Condition, Rule

# Only what a grammar would mention: a test such as a neighbour's size fits a corpus by accident.
_SAME_LEVEL = """
    node.label anchor.label
    node.label node.side anchor.label
    node.label node.side anchor.label phrase.tag
    node.label node.side anchor.label phrase.class
    node.label node.side anchor.label node.clause
    node.label node.side anchor.label anchor.class
    node.label node.side node.tag anchor.label
    node.label node.tag anchor.label previous.label
    node.label node.tag anchor.label anchor.class
    node.label node.tag anchor.label anchor.tag
    node.label node.side node.first-tag anchor.label
    node.label node.side node.last-class anchor.label
    node.label node.side node.class anchor.label
    node.label node.side node.class anchor.class
    node.label node.side node.class anchor.label anchor.class
    node.label node.side node.class anchor.label anchor.tag
    node.label node.side node.class anchor.label phrase.label
    node.label node.side node.class anchor.label phrase.class
    node.label node.class anchor.label previous.label
    node.label node.class anchor.label beyond.label
    node.class node.side anchor.label
    node.class node.side anchor.word
    node.word node.side anchor.label
    node.word node.side anchor.class
    node.word node.side anchor.tag
    node.label node.side node.word anchor.label
    node.label node.side anchor.label anchor.word
    node.word anchor.word
    node.word anchor.label previous.label
    node.word node.side anchor.label beyond.label
    node.word node.side anchor.label anchor.tag
    node.word node.side anchor.label phrase.class
    node.label node.tag anchor.label anchor.word
"""

_CROSS_LEVEL = """
    node.label via.label anchor.label
    node.label node.class via.label anchor.label
    node.label node.tag via.label anchor.label
    node.label via.label via.class anchor.label
    node.label via.label anchor.label anchor.class
    node.label via.label anchor.label phrase.class
    node.label via.label anchor.label node.clause
    node.label node.class via.label anchor.label anchor.class
    node.label node.tag via.label anchor.label anchor.class
    node.word via.label anchor.label
    node.label node.word via.label anchor.label
    node.label via.word anchor.label
    node.label via.word anchor.label phrase.class
    node.label via.label anchor.word
    node.label via.label anchor.label phrase.word
"""

STAGES = {"same-level": _SAME_LEVEL, "cross-level": _CROSS_LEVEL}
"""The stages that learn moves, in order, with their templates. Of two rules that score alike, the
one with the earlier template wins."""


class KeyRecipe(NamedTuple):
    """How a kernel computes the keys of the rules that match a candidate."""

    actions: Ints
    features: Ints
    """Rows of (role, column): all that any template tests."""
    starts: Ints
    """Template `t` has the terms `starts[t]:starts[t + 1]`."""
    terms: Ints
    """For each term, its feature."""
    multipliers: Longs
    """For each term, the place value of its digit."""


class RuleSpace:
    """All the rules of one of `STAGES`, over the values that `symbols` knows."""

    def __init__(self, stage: str, symbols: Symbols) -> None:
        crosses = stage == "cross-level"
        actions = [act for act in Action if act.moves and act.crosses_levels == crosses]
        templates = STAGES[stage].strip().splitlines()
        self.stage, self.actions = stage, actions
        self.names = {domain: list(names) for domain, names in symbols.domains.items()}
        self.templates = [[test.split(".") for test in template.split()] for template in templates]
        features = sorted({(role, name) for template in self.templates for role, name in template})
        terms: list[int] = []
        starts, multipliers = [0], []
        for template in self.templates:
            bases = [len(templates) * len(actions), *(self._base(name) for _, name in template)]
            if prod(bases) >= 1 << 63:
                raise MosesprepError("the starting rules name too many words or classes")
            terms += (features.index((role, name)) for role, name in template)
            multipliers += [prod(bases[: digit + 1]) for digit in range(len(template))]
            starts.append(len(terms))
        self.recipe = KeyRecipe(
            np.array(actions, np.int32),
            np.array([(ROLES.index(role), COLUMN_OF[name]) for role, name in features], np.int32),
            np.array(starts, np.int32),
            np.array(terms, np.int32),
            np.array(multipliers, np.int64),
        )

    def _base(self, attribute: str) -> int:
        return len(self.names[ATTRIBUTE_DOMAINS[attribute]])

    def rule(self, key: int) -> Rule:
        """The rule that `key` stands for."""
        key, template = divmod(key, len(self.templates))
        key, action_number = divmod(key, len(self.actions))
        conditions = []
        for role, attribute in self.templates[template]:
            key, symbol = divmod(key, self._base(attribute))
            value = self.names[ATTRIBUTE_DOMAINS[attribute]][symbol]
            conditions.append(Condition(role, attribute, (value,)))
        return Rule(self.actions[action_number], tuple(conditions), stage=self.stage)
