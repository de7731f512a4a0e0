"""Take the best rule, apply it, and repeat; leave out those that a safeguard refuses."""

import logging
from collections import Counter
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, Mask
from mosesprep.metrics.word_order import count_crossings
from mosesprep.reorder.forest.building import Forest, Symbols
from mosesprep.reorder.forest.matching import (
    Program,
    Scratch,
    compile_rules,
    find_matches,
    fire,
    in_word_order,
    rounds_of_matches,
)
from mosesprep.reorder.forest.nodes import FIRST_CHILD, HEAD_WORD, PARENT
from mosesprep.reorder.learning import templates
from mosesprep.reorder.learning.corpus import LinkedCorpus, held_out_pairs, prepare
from mosesprep.reorder.learning.edits import learn_edits
from mosesprep.reorder.learning.examples import describe_example
from mosesprep.reorder.learning.gains import MAX_WORDS, Layout, match_gains
from mosesprep.reorder.learning.prefilter import narrow
from mosesprep.reorder.learning.results import (
    NO_MORE_EVIDENCE,
    CurvePoint,
    Learned,
    StageReport,
    limit_reached,
)
from mosesprep.reorder.learning.rule_counts import RuleCounts, Scoring
from mosesprep.reorder.learning.safeguards import Trial, refusal
from mosesprep.reorder.learning.settings import CROSS_LEVEL, Settings
from mosesprep.reorder.learning.space import RuleSpace
from mosesprep.reorder.rule_file import load_rules
from mosesprep.reorder.rule_sources import BASELINE
from mosesprep.reorder.rules import Action, Rule, RuleSet

log = logging.getLogger(__name__)

_NEIGHBOUR_WEIGHT = 64


class _Outcome(NamedTuple):
    rule: Rule
    gains: tuple[int, int]
    """In the training sentences, and in those held out."""
    crossings_removed: tuple[int, int]


def learn_rules(
    corpus: LinkedCorpus, start: RuleSet | None = None, settings: Settings | None = None
) -> Learned:
    """Learn rules that follow those of `start`, by default the baseline. Deterministic."""
    start = start or load_rules(BASELINE, corpus.trees.kind)
    settings = settings or Settings()
    start = replace(start, expands=start.expands or settings.inflection)
    learner = Learner(corpus, start, settings)
    outcomes = [learner.apply(rule) for rule in start.rules]
    reports = []
    for stage in settings.stages:
        log.info("learning the stage %s", stage)
        learned, report = learner.learn_stage(stage)
        outcomes += learned
        reports.append(report)
    moves = replace(start, rules=tuple(outcome.rule for outcome in outcomes))
    edits, edit_reports = learn_edits(corpus, moves, settings)
    outcomes += [_Outcome(rule, (0, 0), (0, 0)) for rule in edits]
    reports += edit_reports

    totals = learner.crossings
    removed = np.cumsum([outcome.crossings_removed for outcome in outcomes], axis=0).tolist()
    curve = [
        CurvePoint(rule.stage, seen / max(totals[0], 1), unseen / totals[1] if totals[1] else None)
        for (rule, *_), (seen, unseen) in zip(outcomes, removed, strict=True)
    ]
    rules = replace(start, rules=tuple(outcome.rule for outcome in outcomes))
    return Learned(rules, curve, tuple(reports))


class Learner:
    """A corpus's trees, as the rules so far have left them."""

    def __init__(self, corpus: LinkedCorpus, start: RuleSet, settings: Settings) -> None:
        if start.tree_kind != corpus.trees.kind:
            raise MosesprepError(f"the starting rules need {start.tree_kind} trees")
        self.settings = settings
        self.symbols = Symbols(start)
        self.symbols.tested.add("clause")
        nearness = (2 / np.maximum(np.arange(2 * MAX_WORDS), 2)) ** settings.decay
        weights = np.rint(_NEIGHBOUR_WEIGHT * nearness).astype(np.int32)
        # What it gains to swap two neighbours that have the usual number of links.
        swap = self._swap = _NEIGHBOUR_WEIGHT * corpus.links_per_word() ** 2
        self.data = prepare(corpus, self.symbols, weights, round(settings.shift_cost * swap))
        if not self.data.usable.any():
            raise MosesprepError(
                f"no sentence of up to {MAX_WORDS} words has a word link and no code or formula"
            )
        if skipped := int((~self.data.usable).sum()):
            log.info("skipping %d pairs: code, fragments, loose or very long ones", skipped)
        self.forest = self.data.forest
        self.scoring = Scoring(round(settings.max_gain * swap), settings.caution)
        self.lowest_score = max(settings.min_score * swap, 1.0)
        self._scratch, self._layout = Scratch.for_forest(self.forest), Layout.empty()

        self._has_other_domain = corpus.other_domain > 0
        held_out = held_out_pairs(corpus, settings.held_out)
        self._trains, self._held_out = self.data.usable & ~held_out, self.data.usable & held_out
        crossings = count_crossings(corpus.links)
        self.crossings = int(crossings[self._trains].sum()), int(crossings[self._held_out].sum())

    def space(self, stage: str) -> RuleSpace:
        """The rules that `stage` can learn."""
        crosses = stage == CROSS_LEVEL
        actions = [act for act in Action if act.moves and act.crosses_levels == crosses]
        tests = templates.CROSS_LEVEL if crosses else templates.SAME_LEVEL
        return RuleSpace(stage, actions, tests, self.symbols)

    def count_rules(self, space: RuleSpace) -> RuleCounts:
        """Count all the rules of `space` on the training sentences as they stand."""
        phrases = np.arange(self.forest.offsets[-1] + 1, len(self.forest.nodes), dtype=np.int32)
        arguments = (space.recipe, self._training_phrases(phrases), self.scoring)
        return RuleCounts(self.forest.nodes, self.data.evidence, *arguments)

    def learn_stage(self, stage: str) -> tuple[list[_Outcome], StageReport]:
        """Learn and apply one stage's rules."""
        space, settings = self.space(stage), self.settings
        counts = self.count_rules(space)
        outcomes: list[_Outcome] = []
        refused: Counter[str] = Counter()
        idle = 0
        stop = limit_reached(settings.max_rules)
        while len(outcomes) < settings.max_rules:
            best = counts.best(self.lowest_score, lambda key: self.training_gains(space.rule(key)))
            if best is None:
                stop = NO_MORE_EVIDENCE
                break
            rule = space.rule(best[0])
            trial = self.trial(rule)
            if reason := refusal(trial, settings, self._has_other_domain):
                refused[reason] += 1
                counts.ban(best[0])
            else:
                outcomes.append(self.apply(rule, counts))
            helps = not reason and (trial.held_out_gain > 0 or not self._held_out.any())
            idle = 0 if helps else idle + 1
            if idle >= settings.patience:
                stop = f"{idle:,} rules in a row were refused or did not help the held-out text"
                break
        training = self._running_gains([each.gains[0] for each in outcomes], self._trains)
        held_out = self._running_gains([each.gains[1] for each in outcomes], self._held_out)
        report = StageReport(
            stage, training, held_out if self._held_out.any() else None, dict(refused), stop
        )
        return outcomes, report

    def _running_gains(self, gains: list[int], sentences: Mask) -> list[float]:
        unit = self._swap * max(int(sentences.sum()), 1) / 1000
        return [total / unit for total in accumulate(gains)]

    def training_gains(self, rule: Rule) -> Longs:
        """The gain of `rule` in each training phrase where it matches."""
        matches = self._first_matches(rule)
        return self._gains(rule, matches[self._among(self._trains, matches[:, 0])])

    def trial(self, rule: Rule) -> Trial:
        """What `rule` would do at its first match in each phrase."""
        nodes, limit = self.forest.nodes, self.scoring.max_gain
        matches = self._first_matches(rule)
        trains = self._among(self._trains, matches[:, 0])
        held_out_gain = np.clip(self._gains(rule, matches[~trains]), -limit, limit).sum()
        gains = self._gains(rule, matches, count_alike=True)
        # A move towards the side of the anchor on which the node was written puts it back.
        node, anchor = nodes[matches[:, 1], HEAD_WORD], nodes[matches[:, 2], HEAD_WORD]
        undoes = node > anchor if rule.action & 1 else node < anchor
        return Trial(gains[trains], gains[trains & undoes], gains[~trains], int(held_out_gain))

    def _first_matches(self, rule: Rule) -> Ints:
        count = find_matches(*self._search(rule), 0, self._scratch)
        matches = in_word_order(self.forest.nodes, self._scratch.matches[:count])
        return matches[self._among(self.data.usable, matches[:, 0])]

    def apply(self, rule: Rule, counts: RuleCounts | None = None) -> _Outcome:
        """Apply `rule` everywhere, keep `counts` up to date, and note what the rule did."""
        if not rule.action.moves:
            return _Outcome(rule, (0, 0), (0, 0))
        fixes = breaks = gain = held_out_gain = removed = removed_held_out = 0
        example = ""
        for matches in rounds_of_matches(*self._search(rule), 0, self._scratch):
            scored = matches[self._among(self.data.usable, matches[:, 0])]
            trains = self._among(self._trains, scored[:, 0])
            gains = self._gains(rule, scored)
            limit = self.scoring.max_gain
            gain += int(np.clip(gains[trains], -limit, limit).sum())
            held_out_gain += int(np.clip(gains[~trains], -limit, limit).sum())
            gains = self._gains(rule, scored, count_alike=True)
            removed += int(gains[trains].sum())
            removed_held_out += int(gains[~trains].sum())
            fixes += int((gains[trains] > 0).sum())
            breaks += int((gains[trains] < 0).sum())
            example = example or describe_example(self.data, rule, scored[gains > 0], self._layout)

            changed = self._changed_phrases(rule, matches)
            if counts:
                counts.update(changed, -1)
            fire(self.forest.nodes, int(rule.action), 0, matches)
            if counts:
                counts.update(changed, 1)
        note = f"fixes {fixes}, breaks {breaks}" + f": {example}" * bool(example)
        return _Outcome(
            replace(rule, note=note), (gain, held_out_gain), (removed, removed_held_out)
        )

    def _search(self, rule: Rule) -> tuple[Forest, Program]:
        return narrow(self.forest, compile_rules([rule], self.symbols))

    def _gains(self, rule: Rule, matches: Ints, count_alike: bool = False) -> Longs:
        evidence = self.data.evidence
        if count_alike:
            evidence = evidence._replace(weights=np.ones(1, np.int32), shift_cost=0)
        return match_gains(self.forest.nodes, evidence, int(rule.action), matches, self._layout)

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
