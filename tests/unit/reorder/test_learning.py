from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from mosesprep.errors import MosesprepError
from mosesprep.links.links import Links
from mosesprep.metrics.word_order import score_order
from mosesprep.reorder import Reorderer, parse_rules
from mosesprep.reorder.learning import LinkedCorpus, Settings, learn_rules, read_corpus
from mosesprep.reorder.learning.learner import Learner
from mosesprep.reorder.learning.settings import NO_HELP_ELSEWHERE, WEAK_OVERRIDE
from mosesprep.reorder.learning.space import STAGES, RuleSpace
from mosesprep.reorder.reorderer import read_sentences
from mosesprep.reorder.rule_file import format_rule, format_rules
from mosesprep.reorder.rules import ATTRIBUTE_DOMAINS, Condition, Rule
from mosesprep.text.lines import write_lines
from tests.unit.reorder.trees import RandomParser, rules_of

NO_RULES = rules_of()
MOVES = rules_of(
    "move node after anchor if node.label=amod anchor.label=head",
    "move node before anchor if node.word=b anchor.label=dobj",
    "move node after anchor if node.tag=VB next.tag=JJ",
    "move node before anchor if node.word=c anchor.label=prep",
    "raise node before anchor if node.label=dobj via.label=prep anchor.label=head",
    "lower node after anchor if node.label=head via.label=dobj anchor.label=prep",
)
ADJECTIVES = replace(MOVES, rules=MOVES.rules[:1])
UNGUARDED = Settings(held_out=0, fixes_per_break=0, override_fixes=0, override_fixes_per_break=0)


def corpus_of(hidden_rules, size, noise=0.0):
    """Random sentences, 'translated' by `hidden_rules` and then a little disturbed."""
    random = Random(size)
    vocabulary = ["a1", "b", "c", "d", "the"]
    lines = [" ".join(random.choices(vocabulary, k=random.randint(2, 12))) for _ in range(size)]
    sentences = read_sentences(lines, tokenized=True)
    reorderer = Reorderer(hidden_rules, RandomParser())
    trees = reorderer.parse(sentences)
    results = reorderer.reorder_trees(sentences, trees)
    links = [
        [
            (source, random.randrange(len(order)) if random.random() < noise else target)
            for target, source in enumerate(order)
            if source >= 0
        ]
        for _, order in results
    ]
    translations = [text.split() for text, _ in results]
    return LinkedCorpus(sentences, trees, translations, Links.from_pairs(links))


def orders_of(rules, corpus):
    return [order for _, order in Reorderer(rules).reorder_trees(corpus.sentences, corpus.trees)]


def plain_tbl(corpus, settings):
    """At every step, score every rule that the templates allow on the whole corpus."""
    learner = Learner(corpus, NO_RULES, settings)
    max_gain, caution = learner.scoring
    for stage in STAGES:
        space = RuleSpace(stage, learner.symbols)
        rules = []
        for template in space.templates:
            choices = [space.names[ATTRIBUTE_DOMAINS[name]][1:] for _, name in reversed(template)]
            for values in product(*choices):
                tests = zip(template, reversed(values), strict=True)
                conditions = tuple(Condition(*test, (value,)) for test, value in tests)
                rules += [Rule(action, conditions) for action in space.actions]
        for _ in range(settings.max_rules):
            gains = [np.clip(learner.training_gains(rule), -max_gain, max_gain) for rule in rules]
            scores = [gain.sum() - caution * np.sqrt(gain @ gain) for gain in gains]
            if max(scores) < learner.lowest_score:
                break
            yield learner.apply(rules[np.argmax(scores)])[0]


def test_incremental_counts_pick_the_rules_that_recounting_picks(monkeypatch):
    same_level = (
        "node.label anchor.label",
        "node.word anchor.label",
        "node.tag next.tag anchor.tag",
    )
    cross_level = ("node.label via.label anchor.label", "via.tag beyond.label parent.tag")
    monkeypatch.setitem(STAGES, "same-level", "\n".join(same_level))
    monkeypatch.setitem(STAGES, "cross-level", "\n".join(cross_level))
    corpus = corpus_of(MOVES, 60, noise=0.4)
    settings = replace(UNGUARDED, max_rules=20, min_score=0.05, caution=0.1)
    fast = learn_rules(corpus, NO_RULES, settings).rules.rules
    assert sum(rule.action.crosses_levels for rule in fast) >= 5
    assert sum(not rule.action.crosses_levels for rule in fast) >= 5
    plain = list(plain_tbl(corpus, settings))
    assert [(format_rule(rule), rule.note) for rule in fast] == [
        (format_rule(rule), rule.note) for rule in plain
    ]


@pytest.fixture(scope="module")
def noisy():
    corpus = corpus_of(MOVES, 1500, noise=0.05)
    return corpus, learn_rules(corpus, NO_RULES, Settings(held_out=0))


def test_hidden_rules_are_found_and_work_on_new_sentences(noisy):
    _, learned = noisy
    assert format_rule(learned.rules.rules[0]) == format_rule(MOVES.rules[0])
    unseen = corpus_of(MOVES, 300)
    same_level = tuple(rule for rule in learned.rules.rules if rule.stage == "same-level")
    scores = [
        score_order(unseen.links, orders_of(rules, unseen)).crossings_removed
        for rules in (replace(learned.rules, rules=same_level), learned.rules)
    ]
    assert 0.5 < scores[0] < scores[1] - 0.05


def test_the_curve_ends_where_the_written_rules_arrive(noisy):
    corpus, learned = noisy
    rules = parse_rules(format_rules(learned.rules))
    removed = score_order(corpus.links, orders_of(rules, corpus)).crossings_removed
    assert learned.stages[-1].removed[0] == pytest.approx(removed)


def test_learning_is_deterministic(noisy):
    corpus, learned = noisy
    assert learn_rules(corpus, NO_RULES, Settings(held_out=0)) == learned


def test_held_out_sentences_stop_the_learning_of_noise():
    corpus = corpus_of(NO_RULES, 200, noise=0.6)
    greedy = replace(UNGUARDED, caution=0, min_score=0.5, max_rules=40, patience=5)
    unchecked = learn_rules(corpus, NO_RULES, greedy)
    assert len(unchecked.rules.rules) > 40
    assert "limit of 40 rules" in unchecked.stages[0].stop
    checked = learn_rules(corpus, NO_RULES, replace(greedy, held_out=0.3))
    assert len(checked.rules.rules) < 20
    assert "5 rules in a row" in checked.stages[0].stop


def test_stages_are_reported_even_if_they_keep_nothing():
    learned = learn_rules(corpus_of(ADJECTIVES, 300), NO_RULES)
    same_level, cross_level = learned.stages
    assert len(same_level.held_out_gains) == len(same_level.training_gains) == len(same_level.rules)
    assert same_level.held_out_gains[0] > 0
    assert cross_level.training_gains == []
    assert "cross-level kept no rule: no further rule had enough evidence" in learned.summary()


def test_a_rule_must_help_the_other_domain_too():
    corpus = corpus_of(replace(MOVES, rules=MOVES.rules[:2]), 400)
    assert len(learn_rules(corpus, NO_RULES).rules.rules) > 1
    both = corpus.with_other_domain(other := corpus_of(ADJECTIVES, 200))
    assert orders_of(MOVES, both) == orders_of(MOVES, corpus) + orders_of(MOVES, other)
    learned = learn_rules(both, NO_RULES)
    assert list(map(format_rule, learned.rules.rules)) == [format_rule(MOVES.rules[0])]
    assert learned.stages[0].refused[NO_HELP_ELSEWHERE] > 0


def test_a_principle_is_overridden_only_on_strong_evidence():
    corpus = corpus_of(NO_RULES, 300)
    assert learn_rules(corpus, ADJECTIVES).stages[1].training_gains
    report = learn_rules(corpus, ADJECTIVES, Settings(override_fixes=1000, patience=50)).stages[1]
    assert (report.training_gains, report.refused[WEAK_OVERRIDE] > 0) == ([], True)


def test_only_prose_that_is_translated_closely_teaches():
    prose = ["She ran home .", "Did he pay $ 5 ?", "`` Go ! '' he said .", "It rains ."] * 2
    others = ["Let \\ mu be so .", "Use `ndarray` here .", "Insert Cells", "He ran far away ."]
    sentences = read_sentences([*prose, *others], tokenized=True)
    tokens = [sentence.tokens for sentence in sentences]
    links = [[(n, n) for n in range(len(words))] for words in tokens[:-1]] + [[(0, 0)]]
    trees = Reorderer(NO_RULES, RandomParser()).parse(sentences)
    corpus = LinkedCorpus(sentences, trees, tokens, Links.from_pairs(links))
    usable = Learner(corpus, NO_RULES, Settings()).data.usable
    assert usable.tolist() == [True] * len(prose) + [False] * len(others)


def sample_of(folder, links):
    """30 of 200 pairs. Pair `n` begins with that number, and has `n % 5 + 1` tokens a side."""
    for name in ("en", "vi"):
        write_lines(folder / name, (f"{n}" + " a" * (n % 5) for n in range(200)))
    write_lines(folder / "links", links)
    files = (folder / name for name in ("en", "vi", "links"))
    return read_corpus(*files, tokenized=True, parser=RandomParser(), max_pairs=30)


def test_a_large_corpus_is_sampled_with_its_own_links(tmp_path, caplog):
    links = [f"0-{n % 5}" for n in range(200)]
    corpus = sample_of(tmp_path, links)
    numbers = [int(sentence.tokens[0]) for sentence in corpus.sentences]
    assert numbers == sorted(set(numbers)) == [int(words[0]) for words in corpus.translations]
    assert (len(numbers), numbers[0] < 50, numbers[-1] > 150) == (30, True, True)
    assert list(corpus.links.pairs()) == [[(0, n % 5)] for n in numbers]
    assert "a random 30 of the 200 pairs" in caplog.text
    assert sample_of(tmp_path, links).sentences == corpus.sentences

    with pytest.raises(MosesprepError, match="has 199 lines, but the corpus has 200"):
        sample_of(tmp_path, links[:-1])
    for fault in ("0-5", "5-0", "0:0"):
        links[numbers[-1]] = fault
        with pytest.raises(MosesprepError, match=f"line {numbers[-1] + 1}: .*{fault}"):
            sample_of(tmp_path, links)
