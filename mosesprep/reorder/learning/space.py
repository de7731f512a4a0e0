"""The rules that a stage can learn, each numbered by one integer key.

A template lists the attributes that a rule tests. A key holds, as digits of mixed bases, the
template, the action and the value of each attribute.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.reorder.forest.building import Symbols
from mosesprep.reorder.forest.nodes import LABEL
from mosesprep.reorder.rules import ATTRIBUTE_DOMAINS, ATTRIBUTES, ROLES, Action, Condition, Rule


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
    """All the rules of some actions and templates, over the values that `symbols` knows."""

    def __init__(
        self,
        stage: str,
        actions: Sequence[Action],
        templates: Sequence[str],
        symbols: Symbols,
    ) -> None:
        self.stage, self.actions = stage, actions
        self.names = {domain: list(names) for domain, names in symbols.domains.items()}
        self.templates = [[_split(test) for test in template.split()] for template in templates]
        features = sorted({test for template in self.templates for test in template})
        terms: list[int] = []
        starts, multipliers = [0], []
        for template in self.templates:
            bases = [len(templates) * len(actions), *(self._base(name) for _, name in template)]
            if prod(bases) >= 1 << 63:
                raise MosesprepError("the starting rules name too many words or classes")
            terms += map(features.index, template)
            multipliers += [prod(bases[: digit + 1]) for digit in range(len(template))]
            starts.append(len(terms))
        self.recipe = KeyRecipe(
            np.array(actions, np.int32),
            np.array(
                [(ROLES.index(role), LABEL + ATTRIBUTES.index(name)) for role, name in features],
                np.int32,
            ),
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


def _split(test: str) -> tuple[str, str]:
    role, _, attribute = test.partition(".")
    return role, attribute
