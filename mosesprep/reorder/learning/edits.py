"""Learn the rules that follow the moves: to split, lemmatise, mark, replace, delete and insert."""

import logging
from collections import Counter
from dataclasses import replace

import numpy as np

from mosesprep.kernels.arrays import Ints, Mask
from mosesprep.reorder.forest import nodes as column
from mosesprep.reorder.forest.inflection import lemmas_of
from mosesprep.reorder.forest.nodes import FLAGS, PARENT
from mosesprep.reorder.learning.corpus import KeptRule, LinkedCorpus
from mosesprep.reorder.learning.edit_counts import EditCounts, EditScoring
from mosesprep.reorder.learning.edit_evidence import HARMED, UNKNOWN
from mosesprep.reorder.learning.edit_stages import FUNCTION_WORDS, INFLECTION, EditStage
from mosesprep.reorder.learning.edited_trees import EditedTrees
from mosesprep.reorder.learning.results import NO_MORE_EVIDENCE, Stage, limit_reached
from mosesprep.reorder.learning.senses import SENSES, learn_senses
from mosesprep.reorder.learning.settings import HARMS_HELD_OUT, Settings
from mosesprep.reorder.rules import ATTRIBUTE_DOMAINS, Action, Condition, Rule, RuleSet

log = logging.getLogger(__name__)

_HARM = 2.0
"""What an edit costs where it changes the meaning. A right one gains less than 1."""

_WORD_COLUMNS = {
    Action.INSERT_BEFORE: column.INSERTED_BEFORE,
    Action.INSERT_AFTER: column.INSERTED_AFTER,
    Action.MARK: column.MARKER,
    Action.REPLACE: column.REPLACEMENT,
}


def learn_edits(corpus: LinkedCorpus, start: RuleSet, settings: Settings) -> list[Stage]:
    """The stages to follow `start`, of the kinds that `settings` ask for."""
    stages = INFLECTION * settings.inflection + FUNCTION_WORDS * settings.function_words
    if not stages:
        return []
    trees, results = EditedTrees(corpus, start, settings), []
    for stage in stages:
        log.info("learning the stage %s", stage.name)
        results.append(_StageLearner(trees, stage, settings).learn())
    if settings.inflection:
        log.info("learning the stage %s", SENSES)
        results.append(learn_senses(trees, corpus.translations, settings))
    return results


class _StageLearner:
    """A stage's sites: the nodes where its action can be taken, and the links can judge it."""

    def __init__(self, trees: EditedTrees, stage: EditStage, settings: Settings) -> None:
        self.trees, self.stage, self.settings = trees, stage, settings
        self.inserts = stage.action < Action.DELETE
        self.new_words = [entry.partition(" ")[0] for entry in stage.spellings]
        self.word_symbols = trees.symbols.add("inserted", self.new_words)
        nodes, flags = trees.nodes, trees.nodes[:, FLAGS]
        is_open = (nodes[:, PARENT] > 0) & (flags & (column.PINNED | column.DELETED) == 0)
        if not self.inserts:
            is_open &= flags & self._flag(column.CAN_DELETE) != 0
        sites = np.flatnonzero(is_open).astype(np.int32)
        words = trees.edge_words(sites, stage.action & 1) - 1
        wanted = stage.evidence(trees.evidence, (*stage.spellings, stage.rivals))
        wanted = np.append(wanted, UNKNOWN)[words]
        sentences = trees.data.sentences_of(sites)
        judged = (wanted != UNKNOWN) & trees.data.usable[sentences]
        self.sites, self.words, self.wanted = sites[judged], words[judged], wanted[judged]
        is_harmed = (self.wanted == HARMED) | (self.wanted > len(stage.spellings))
        self.wanted[is_harmed] = 0
        self.weights = np.where(is_harmed, round(_HARM / stage.threshold), 1).astype(np.int32)
        self.trains: Mask = trees.data.training[sentences[judged]]
        tests = {test for template in stage.templates for test in template.split()}
        self.symbols_of = {test: trees.symbols_at(self.sites, test) for test in tests}

    def learn(self) -> Stage:
        stage, settings, trains = self.stage, self.settings, self.trains
        training = {test: symbols[trains] for test, symbols in self.symbols_of.items()}
        features = [[training[test] for test in template.split()] for template in stage.templates]
        scoring = EditScoring(
            len(self.new_words), stage.threshold, stage.has_exceptions, settings.caution
        )
        is_given = self._state() != 0
        state = np.where(is_given, UNKNOWN, 0).astype(np.int32)
        weights = self.weights[trains]
        counts = EditCounts(features, self.wanted[trains], state[trains], weights, scoring)
        kept: list[KeptRule] = []
        refused: Counter[str] = Counter()
        stop = limit_reached(settings.max_rules)
        while len(kept) < settings.max_rules:
            key, edit, score = counts.best()
            if score < stage.least_score:
                stop = NO_MORE_EVIDENCE
                break
            counts.ban(key, edit)
            template, site = counts.template_and_site(key)
            values = {test: int(training[test][site]) for test in stage.templates[template].split()}
            changes = state == 0 if edit else state != 0
            for test, symbol in values.items():
                changes &= self.symbols_of[test] == symbol
            if not edit and (state[changes] == UNKNOWN).any():
                continue  # It would take back what an earlier stage wrote.
            is_right = self.wanted == (edit or state)
            gain = (is_right[changes] - stage.threshold) * self.weights[changes]
            gain *= 1 if edit else -1
            gains = gain[trains[changes]].sum(), gain[~trains[changes]].sum()
            if gains[1] < 0:
                refused[HARMS_HELD_OUT] += 1
                continue
            fixes = changes & trains & (is_right == bool(edit))
            rule = self._rule(values, edit, fixes, int((changes & trains & ~fixes).sum()))
            kept.append((rule, gains))
            state = np.where(is_given, UNKNOWN, self._fire(rule, changes))
            counts.update(self.wanted[trains], state[trains])
        if stage.writes_markers:
            state = self._state()
            self.trees.evidence.claim(self.words[(state > 0) & (state == self.wanted)])
        return self.trees.data.stage(stage.name, kept, refused, stop)

    def _flag(self, of_deletion: int) -> int:
        return of_deletion << (self.stage.action - Action.DELETE) // 2

    def _state(self) -> Ints:
        """Each site's edit. A word that this stage would not write is an edit that none wants."""
        nodes = self.trees.nodes
        if self.stage.action not in _WORD_COLUMNS:
            return np.asarray(nodes[self.sites, FLAGS] & self._flag(column.DELETED) != 0, np.int32)
        edits = np.full(len(self.trees.symbols.domains["inserted"]), UNKNOWN, np.int32)
        edits[[0, *self.word_symbols]] = range(len(self.word_symbols) + 1)
        return np.asarray(edits[nodes[self.sites, _WORD_COLUMNS[self.stage.action]]], np.int32)

    def _fire(self, rule: Rule, changes: Mask) -> Ints:
        self.trees.apply(rule)
        if self.inserts:  # A phrase shares its gap with its first word, which wants no more.
            self.wanted[np.isin(self.words, self.words[changes], kind="table")] = 0
        return self._state()

    def _rule(self, values: dict[str, int], edit: int, fixes: Mask, breaks: int) -> Rule:
        conditions = []
        for test, symbol in values.items():
            role, _, attribute = test.partition(".")
            names = list(self.trees.symbols.domains[ATTRIBUTE_DOMAINS[attribute]])
            conditions.append(Condition(role, attribute, (names[symbol],)))
        action, word = Action(self.stage.action + (not edit)), self.new_words[edit - 1] * bool(edit)
        rule = Rule(action, tuple(conditions), True, word, self.stage.name)
        example = self._example(rule, self.words[fixes])
        return replace(rule, note=f"fixes {fixes.sum()}, breaks {breaks}: {example}")

    def _example(self, rule: Rule, fixed: Ints) -> str:
        """The rule at the commonest word among its fixes."""
        words = self.trees.data.words
        word = fixed[(words.forms[fixed] == np.bincount(words.forms[fixed]).argmax()).argmax()]
        form = words.form_names[words.forms[word]]
        if rule.action == Action.LEMMATIZE:
            return f"{form} -> {lemmas_of(self.trees.nodes[1:], words, np.array([word]))[0]}"
        edited = {
            Action.SPLIT: form.replace("-", " "),
            Action.REPLACE: rule.word,
            Action.MARK: f"{rule.word} {form}",
            Action.INSERT_BEFORE: f"{rule.word} {form}",
            Action.INSERT_AFTER: f"{form} {rule.word}",
        }
        return f"{form} -> {edited[rule.action]}" if rule.action in edited else form
