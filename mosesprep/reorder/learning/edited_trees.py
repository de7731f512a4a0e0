"""The training corpus of the stages that edit words."""

import numpy as np

from mosesprep.kernels.arrays import Ints
from mosesprep.reorder.forest.building import Symbols
from mosesprep.reorder.forest.matching import apply_rules, compile_rules
from mosesprep.reorder.forest.nodes import (
    COLUMN_OF,
    DELETED,
    FIRST_CHILD,
    FLAGS,
    NEXT,
    PARENT,
    PREVIOUS,
)
from mosesprep.reorder.learning.corpus import LinkedCorpus, prepare
from mosesprep.reorder.learning.edit_evidence import EditEvidence
from mosesprep.reorder.learning.settings import Settings
from mosesprep.reorder.rules import ATTRIBUTES, Rule, RuleSet

_ROLE_PATHS = {
    "node": (),
    "phrase": (PARENT,),
    "parent": (PARENT, PARENT),
    "previous": (PREVIOUS,),
    "next": (NEXT,),
}


class EditedTrees:
    """A corpus's trees, as the rules so far have left them."""

    def __init__(self, corpus: LinkedCorpus, start: RuleSet, settings: Settings) -> None:
        self.symbols = Symbols(start)
        self.symbols.inflects = True
        self.symbols.tested.update(ATTRIBUTES)
        self.data = prepare(corpus, self.symbols, settings.held_out)
        self.nodes = self.data.forest.nodes
        self.evidence = EditEvidence(corpus, self.data)
        self.apply(*start.rules)

    def apply(self, *rules: Rule) -> None:
        apply_rules(self.data.forest, compile_rules(rules, self.symbols))

    def symbols_at(self, sites: Ints, test: str) -> Ints:
        """What a test such as `phrase.tag` finds at each site."""
        role, _, attribute = test.partition(".")
        for step in _ROLE_PATHS[role]:
            sites = self.nodes[sites, step]
        return np.asarray(self.nodes[sites, COLUMN_OF[attribute]], np.int32)

    def edge_words(self, sites: Ints, side: int) -> Ints:
        """The row of each site's outermost word on that side that is written, or 0."""
        nodes, edges = self.nodes, sites.copy()
        waiting = np.arange(len(sites))
        while len(waiting):
            current = edges[waiting]
            child = nodes[current, FIRST_CHILD + side]
            is_deleted = nodes[current, FLAGS] & DELETED != 0
            edges[waiting] = np.where(is_deleted, nodes[current, NEXT - side], child)
            is_word = (child == 0) & ~is_deleted
            edges[waiting[is_word]] = current[is_word]
            waiting = waiting[~is_word]
        return edges
