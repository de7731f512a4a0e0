"""Take the best rule, apply it, and repeat while held-out sentences still gain."""

import logging
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, Mask
from mosesprep.metrics.word_order import count_crossings
from mosesprep.reorder.forest import Forest, Symbols
from mosesprep.reorder.learning import templates
from mosesprep.reorder.learning.corpus import INSERTABLE_WORDS, LinkedCorpus, prepare
from mosesprep.reorder.learning.examples import describe_example
from mosesprep.reorder.learning.gains import MAX_WORDS, Layout, match_gains
from mosesprep.reorder.learning.prefilter import narrow
from mosesprep.reorder.learning.rule_counts import RuleCounts, Scoring
from mosesprep.reorder.learning.settings import CROSS_LEVEL, EDITS, Settings
from mosesprep.reorder.learning.space import RuleSpace
from mosesprep.reorder.matching import (
    Program,
    Scratch,
    compile_rules,
    find_matches,
    fire,
    in_word_order,
    rounds_of_matches,
)
from mosesprep.reorder.nodes import (
    FIRST_CHILD,
    HEAD_WORD,
    INSERTED_AFTER,
    INSERTED_BEFORE,
    LABEL,
    PARENT,
)
from mosesprep.reorder.rule_file import BASELINE, load_rules
from mosesprep.reorder.rules import Action, Rule, RuleSet

log = logging.getLogger(__name__)

_REWRITTEN_COLUMNS = [*range(LABEL), INSERTED_BEFORE, INSERTED_AFTER]
_NEIGHBOUR_WEIGHT = 64
_HELD_OUT_RUN = 20
"""Held-out sentences come in runs, since neighbours share their names and wording."""


class CurvePoint(NamedTuple):
    """The shares of crossing links that are gone after one more rule."""

    stage: str
    training: float
    held_out: float | None


class Learned(NamedTuple):
    """The rules, with a point of the learning curve for each."""

    rules: RuleSet
    curve: list[CurvePoint]

    def summary(self) -> list[str]:
        """A line for each stage: its rules, and the crossings that are gone by its end."""
        lines = []
        for stage, group in groupby(self.curve, lambda point: point.stage):
            *others, last = group
            unseen = "" if last.held_out is None else f", {last.held_out:.1%} in held-out text"
            lines.append(
                f"{stage or 'start'}: {len(others) + 1} rules; "
                f"crossings removed: {last.training:.1%} in training{unseen}"
            )
        return lines


class _Outcome(NamedTuple):
    rule: Rule
    held_out_gain: int
    crossings_removed: tuple[int, int]
    """In the training sentences, and in those held out."""
    rounds: list[Ints]
    """The matches at which the rule fired."""


def learn_rules(
    corpus: LinkedCorpus, start: RuleSet | None = None, settings: Settings | None = None
) -> Learned:
    """Learn rules that follow those of `start`, by default the baseline. Deterministic."""
    start = start or load_rules(BASELINE, corpus.trees.kind)
    settings = settings or Settings()
    learner = Learner(corpus, start, settings)
    outcomes = [learner.apply(rule) for rule in start.rules]
    for stage in settings.stages:
        log.info("learning the stage %s", stage)
        outcomes += learner.learn_stage(stage)

    totals = learner.crossings
    removed = np.cumsum([outcome.crossings_removed for outcome in outcomes], axis=0).tolist()
    curve = [
        CurvePoint(rule.stage, seen / max(totals[0], 1), unseen / totals[1] if totals[1] else None)
        for (rule, *_), (seen, unseen) in zip(outcomes, removed, strict=True)
    ]
    return Learned(replace(start, rules=tuple(outcome.rule for outcome in outcomes)), curve)


class Learner:
    """A corpus's trees, as the rules so far have left them."""

    def __init__(self, corpus: LinkedCorpus, start: RuleSet, settings: Settings) -> None:
        if start.tree_kind != corpus.trees.kind:
            raise MosesprepError(f"the starting rules need {start.tree_kind} trees")
        self.settings = settings
        self.symbols = Symbols(start)
        nearness = (2 / np.maximum(np.arange(2 * MAX_WORDS), 2)) ** settings.decay
        weights = np.rint(_NEIGHBOUR_WEIGHT * nearness).astype(np.int32)
        # What it gains to swap two neighbours that have the usual number of links.
        swap = _NEIGHBOUR_WEIGHT * corpus.links_per_word() ** 2
        self.data = prepare(corpus, self.symbols, weights, round(settings.shift_cost * swap))
        if not self.data.usable.any():
            raise MosesprepError(f"no sentence of up to {MAX_WORDS} words has a word link")
        self.forest = self.data.forest
        self.scoring = Scoring(round(settings.max_gain * swap), settings.caution)
        self.lowest_score = max(settings.min_score * swap, 1.0)
        self._scratch, self._layout = Scratch.for_forest(self.forest), Layout.empty()

        runs = np.arange(len(corpus.sentences)) // _HELD_OUT_RUN
        held_out = np.floor((runs + 1) * settings.held_out) > np.floor(runs * settings.held_out)
        self._trains, self._held_out = self.data.usable & ~held_out, self.data.usable & held_out
        crossings = count_crossings(corpus.links)
        self.crossings = int(crossings[self._trains].sum()), int(crossings[self._held_out].sum())

    def space(self, stage: str) -> RuleSpace:
        """The rules that `stage` can learn."""
        if stage == EDITS:
            actions = [(Action.INSERT_BEFORE, word) for word in INSERTABLE_WORDS]
            return RuleSpace(stage, [(Action.DELETE, ""), *actions], templates.EDITS, self.symbols)
        crosses = stage == CROSS_LEVEL
        actions = [(act, "") for act in Action if act.moves and act.crosses_levels == crosses]
        tests = templates.CROSS_LEVEL if crosses else templates.SAME_LEVEL
        return RuleSpace(stage, actions, tests, self.symbols)

    def count_rules(self, space: RuleSpace) -> RuleCounts:
        """Count all the rules of `space` on the training sentences as they stand."""
        phrases = np.arange(self.forest.offsets[-1] + 1, len(self.forest.nodes), dtype=np.int32)
        arguments = (space.recipe, self._training_phrases(phrases), self.scoring)
        return RuleCounts(self.forest.nodes, self.data.evidence, *arguments)

    def learn_stage(self, stage: str) -> list[_Outcome]:
        """Learn and apply one stage's rules."""
        space, settings = self.space(stage), self.settings
        counts = self.count_rules(space)
        unchanged = self.forest.nodes.take(_REWRITTEN_COLUMNS, axis=1)
        outcomes: list[_Outcome] = []
        gain = best_gain = best_count = 0
        while len(outcomes) < min(settings.max_rules, best_count + settings.patience):
            best = counts.best(self.lowest_score, lambda key: self.training_gains(space.rule(key)))
            if best is None:
                break
            outcomes.append(self.apply(space.rule(best[0]), counts))
            gain += outcomes[-1].held_out_gain
            if gain >= best_gain:
                best_gain, best_count = gain, len(outcomes)
        # Take back the rules after the best, by firing only the others again.
        self.forest.nodes[:, _REWRITTEN_COLUMNS] = unchanged
        for outcome in outcomes[:best_count]:
            for matches in outcome.rounds:
                self._fire(outcome.rule, matches)
        return outcomes[:best_count]

    def training_gains(self, rule: Rule) -> Longs:
        """The gain of `rule` in each training phrase where it matches."""
        count = find_matches(*self._search(rule), 0, self._scratch)
        matches = in_word_order(self.forest.nodes, self._scratch.matches[:count])
        return self._gains(rule, matches[self._among(self._trains, matches[:, 0])])

    def apply(self, rule: Rule, counts: RuleCounts | None = None) -> _Outcome:
        """Apply `rule` everywhere, keep `counts` up to date, and note what the rule did."""
        fixes = breaks = held_out_gain = removed = removed_held_out = 0
        example, rounds = "", []
        for matches in rounds_of_matches(*self._search(rule), 0, self._scratch):
            scored = matches[self._among(self.data.usable, matches[:, 0])]
            trains = self._among(self._trains, scored[:, 0])
            gains = self._gains(rule, scored)
            limit = self.scoring.max_gain
            held_out_gain += int(np.clip(gains[~trains], -limit, limit).sum())
            if rule.action.moves:
                gains = self._gains(rule, scored, count_alike=True)
                removed += int(gains[trains].sum())
                removed_held_out += int(gains[~trains].sum())
            fixes += int((gains[trains] > 0).sum())
            breaks += int((gains[trains] < 0).sum())
            example = example or describe_example(self.data, rule, scored[gains > 0], self._layout)

            changed = self._changed_phrases(rule, matches)
            if counts:
                counts.update(changed, -1)
            self._fire(rule, matches)
            rounds.append(matches)
            if counts:
                counts.update(changed, 1)
        note = f"fixes {fixes}, breaks {breaks}" + f": {example}" * bool(example)
        return _Outcome(
            replace(rule, note=note), held_out_gain, (removed, removed_held_out), rounds
        )

    def _search(self, rule: Rule) -> tuple[Forest, Program]:
        return narrow(self.forest, compile_rules([rule], self.symbols))

    def _fire(self, rule: Rule, matches: Ints) -> None:
        word = self.symbols.domains["inserted"][rule.word]
        fire(self.forest.nodes, int(rule.action), word, matches)

    def _gains(self, rule: Rule, matches: Ints, count_alike: bool = False) -> Longs:
        evidence = self.data.evidence
        if count_alike:
            evidence = evidence._replace(weights=np.ones(1, np.int32), shift_cost=0)
        word = self.symbols.domains["inserted"][rule.word]
        return match_gains(
            self.forest.nodes, evidence, int(rule.action), word, matches, self._layout
        )

    def _changed_phrases(self, rule: Rule, matches: Ints) -> Ints:
        """The training phrases whose candidates `matches` alter."""
        nodes, phrases = self.forest.nodes, matches[:, 0]
        if rule.action.crosses_levels:
            # The two parents, the phrase above, and the node, whose own parent changes.
            around = [nodes[matches, PARENT].ravel(), matches[:, 1]]
            phrases = np.unique(np.concatenate(around))
        return self._training_phrases(phrases[nodes[phrases, FIRST_CHILD] > 0])

    def _training_phrases(self, phrases: Ints) -> Ints:
        phrases = phrases[self._among(self._trains, phrases)]
        return phrases[np.argsort(self.forest.nodes[phrases, HEAD_WORD], kind="stable")]

    def _among(self, sentences: Mask, nodes: Ints) -> Mask:
        heads = self.forest.nodes[nodes, HEAD_WORD]
        among: Mask = sentences[self.data.evidence.sentence_of[heads]]
        return among
