"""Take the best rule, apply it, and repeat; leave out those that a safeguard refuses."""

import logging
from collections import Counter
from dataclasses import replace
from itertools import groupby

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, Mask
from mosesprep.metrics.word_order import count_crossings
from mosesprep.reorder.forest.building import Symbols
from mosesprep.reorder.forest.matching import (
    apply_in_rounds,
    compile_rules,
    find_matches,
    in_word_order,
)
from mosesprep.reorder.forest.nodes import END, FIRST_CHILD, HEAD_WORD, PARENT, START
from mosesprep.reorder.learning.corpus import KeptRule, LinkedCorpus, prepare
from mosesprep.reorder.learning.edits import learn_edits
from mosesprep.reorder.learning.gains import (
    MAX_WORDS,
    Evidence,
    Layout,
    lay_out,
    match_gains,
    swapped_blocks,
)
from mosesprep.reorder.learning.results import NO_MORE_EVIDENCE, Learned, Stage, limit_reached
from mosesprep.reorder.learning.rule_counts import RuleCounts, Scoring
from mosesprep.reorder.learning.settings import Settings, Trial, refusal
from mosesprep.reorder.learning.space import STAGES, RuleSpace
from mosesprep.reorder.rule_file import load_rules
from mosesprep.reorder.rule_sources import BASELINE
from mosesprep.reorder.rules import Rule, RuleSet

log = logging.getLogger(__name__)

_NEIGHBOUR_WEIGHT = 64
_SHIFT_COST = 0.01
"""What each word that a move shifts costs, in swaps of neighbours."""
_EXAMPLE_WORDS = 3


def learn_rules(
    corpus: LinkedCorpus, start: RuleSet | None = None, settings: Settings | None = None
) -> Learned:
    """Learn rules that follow those of `start`, by default the baseline. Deterministic."""
    start = start or load_rules(BASELINE, corpus.trees.kind)
    settings = settings or Settings()
    start = replace(start, expands=start.expands or settings.inflection)
    learner = Learner(corpus, start, settings)
    stages = []
    for name, rules in groupby(start.rules, lambda rule: rule.stage):
        applied = [learner.apply(rule)[0] for rule in rules]
        stages.append(Stage(name or "start", applied, removed=learner.removed()))
    stages += map(learner.learn_stage, STAGES)

    def so_far() -> RuleSet:
        return replace(start, rules=tuple(rule for stage in stages for rule in stage.rules))

    for stage in learn_edits(corpus, so_far(), settings):
        stages.append(stage._replace(removed=learner.removed()))
    return Learned(so_far(), stages)


class Learner:
    """A corpus's trees, as the rules so far have left them."""

    def __init__(self, corpus: LinkedCorpus, start: RuleSet, settings: Settings) -> None:
        self.settings = settings
        self.symbols = Symbols(start)
        self.symbols.tested.add("clause")
        self.data = data = prepare(corpus, self.symbols, settings.held_out)
        if not data.usable.any():
            raise MosesprepError(
                f"no sentence of up to {MAX_WORDS} words has a word link and no code or formula"
            )
        if skipped := int((~data.usable).sum()):
            log.info("skipping %d pairs: code, fragments, loose or very long ones", skipped)
        self.forest = data.forest
        nearness = (2 / np.maximum(np.arange(2 * MAX_WORDS), 2)) ** settings.decay
        weights = np.rint(_NEIGHBOUR_WEIGHT * nearness).astype(np.int32)
        # What it gains to swap two neighbours that have the usual number of links.
        swap = self._swap = _NEIGHBOUR_WEIGHT * corpus.links_per_word() ** 2
        shift_cost = round(_SHIFT_COST * swap)
        self._weighted = data.evidence._replace(weights=weights, shift_cost=shift_cost)
        self.scoring = Scoring(round(settings.max_gain * swap), settings.caution)
        self.lowest_score = max(settings.min_score * swap, 1.0)
        self._layout = Layout.empty()
        self._has_other_domain = corpus.other_domain > 0
        crossings = count_crossings(corpus.links)
        self._crossings = int(crossings[data.training].sum()), int(crossings[data.held_out].sum())
        self._removed = self._removed_held_out = 0

    def removed(self) -> tuple[float, float | None]:
        """The shares of crossings that the rules so far remove, as `Stage` has them."""
        seen, unseen = self._crossings
        return self._removed / max(seen, 1), self._removed_held_out / unseen if unseen else None

    def count_rules(self, space: RuleSpace) -> RuleCounts:
        """Count all the rules of `space` on the training sentences as they stand."""
        phrases = np.arange(self.forest.offsets[-1] + 1, len(self.forest.nodes), dtype=np.int32)
        arguments = (space.recipe, self._training_phrases(phrases), self.scoring)
        return RuleCounts(self.forest.nodes, self._weighted, *arguments)

    def learn_stage(self, stage: str) -> Stage:
        """Learn and apply one stage's rules."""
        log.info("learning the stage %s", stage)
        space, settings = RuleSpace(stage, self.symbols), self.settings
        counts = self.count_rules(space)
        kept: list[KeptRule] = []
        refused: Counter[str] = Counter()
        idle = 0
        stop = limit_reached(settings.max_rules)
        while len(kept) < settings.max_rules:
            best = counts.best(self.lowest_score, lambda key: self.training_gains(space.rule(key)))
            if best is None:
                stop = NO_MORE_EVIDENCE
                break
            rule = space.rule(best[0])
            matches = self._first_matches(rule)
            trial = self._trial(rule, matches)
            if reason := refusal(trial, settings, self._has_other_domain):
                refused[reason] += 1
                counts.ban(best[0])
            else:
                changed = self._changed_phrases(rule, matches)
                counts.update(changed, -1)
                kept.append(self.apply(rule))
                counts.update(changed, 1)
            helps = not reason and (trial.held_out_gain > 0 or not self.data.held_out.any())
            idle = 0 if helps else idle + 1
            if idle >= settings.patience:
                stop = f"{idle:,} rules in a row were refused or did not help the held-out text"
                break
        return self.data.stage(stage, kept, refused, stop)._replace(removed=self.removed())

    def training_gains(self, rule: Rule) -> Longs:
        """The gain of `rule` in each training phrase where it matches."""
        matches = self._first_matches(rule)
        return self._gains(rule, matches[self._trains(matches)], self._weighted)

    def apply(self, rule: Rule) -> KeptRule:
        """Apply `rule` everywhere, and note what it did."""
        if not rule.action.moves:
            return rule, (0, 0)
        fixes = breaks = gain = held_out_gain = 0
        example = ""
        program = compile_rules([rule], self.symbols)
        for matches in map(self._usable, apply_in_rounds(self.forest, program, 0)):
            trains = self._trains(matches)
            gain += self._summed_gain(rule, matches[trains])
            held_out_gain += self._summed_gain(rule, matches[~trains])
            crossings = self._gains(rule, matches, self.data.evidence)
            self._removed += int(crossings[trains].sum())
            self._removed_held_out += int(crossings[~trains].sum())
            fixes += int((crossings[trains] > 0).sum())
            breaks += int((crossings[trains] < 0).sum())
            example = example or self._example(rule, matches[crossings > 0])
        note = f"fixes {fixes}, breaks {breaks}" + f": {example}" * bool(example)
        return replace(rule, note=note), (gain / self._swap, held_out_gain / self._swap)

    def _trial(self, rule: Rule, matches: Ints) -> Trial:
        """What `rule` would do at `matches`."""
        nodes, trains = self.forest.nodes, self._trains(matches)
        held_out_gain = self._summed_gain(rule, matches[~trains])
        gains = self._gains(rule, matches, self.data.evidence)
        # A move towards the side of the anchor on which the node was written puts it back.
        node, anchor = nodes[matches[:, 1], HEAD_WORD], nodes[matches[:, 2], HEAD_WORD]
        undoes = node > anchor if rule.action & 1 else node < anchor
        return Trial(gains[trains], gains[trains & undoes], gains[~trains], held_out_gain)

    def _example(self, rule: Rule, matches: Ints) -> str:
        """A few words before and after, at the match with the shortest phrase.

        The matches must not have fired, and their sentences must have been laid out.
        """
        if not len(matches):
            return ""
        nodes, words, layout = self.forest.nodes, self.data.words, self._layout
        match = matches[(nodes[matches[:, 0], END] - nodes[matches[:, 0], START]).argmin()]
        lay_out(nodes, self.data.evidence, int(self.data.sentences_of(match)[0]), layout)

        def spell(start: int, end: int) -> str:
            forms = [words.form_names[form] for form in words.forms[layout.words[start:end]]]
            return " ".join(forms if len(forms) <= _EXAMPLE_WORDS else [forms[0], "…", forms[-1]])

        first, middle, end = swapped_blocks(nodes, int(rule.action), *match[1:].tolist())
        left, right = spell(first, middle), spell(middle, end)
        return f"{left} {right} -> {right} {left}"

    def _first_matches(self, rule: Rule) -> Ints:
        count = find_matches(self.forest, compile_rules([rule], self.symbols), 0, 0)
        return self._usable(in_word_order(self.forest, count))

    def _gains(self, rule: Rule, matches: Ints, evidence: Evidence) -> Longs:
        gains = np.empty(len(matches), np.int64)
        match_gains(self.forest.nodes, evidence, int(rule.action), matches, self._layout, gains)
        return gains

    def _summed_gain(self, rule: Rule, matches: Ints) -> int:
        limit = self.scoring.max_gain
        return int(self._gains(rule, matches, self._weighted).clip(-limit, limit).sum())

    def _changed_phrases(self, rule: Rule, matches: Ints) -> Ints:
        """The training phrases whose candidates `matches` may alter."""
        nodes, phrases = self.forest.nodes, matches[:, 0]
        if rule.action.crosses_levels:
            # The two parents, the phrase above, and the node, whose own parent changes.
            around = [nodes[matches, PARENT].ravel(), matches[:, 1]]
            phrases = np.unique(np.concatenate(around))
        return self._training_phrases(phrases[nodes[phrases, FIRST_CHILD] > 0])

    def _training_phrases(self, phrases: Ints) -> Ints:
        phrases = phrases[self.data.training[self.data.sentences_of(phrases)]]
        return phrases[np.argsort(self.forest.nodes[phrases, HEAD_WORD], kind="stable")]

    def _usable(self, matches: Ints) -> Ints:
        return matches[self.data.usable[self.data.sentences_of(matches[:, 0])]]

    def _trains(self, matches: Ints) -> Mask:
        return self.data.training[self.data.sentences_of(matches[:, 0])]
