from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mosesprep.english.trees import dependency_trees
from mosesprep.links.links import Links
from mosesprep.reorder import parse_rules
from mosesprep.reorder.learning import LinkedCorpus, Settings, learn_rules
from mosesprep.reorder.learning.edit_counts import EditCounts, EditScoring
from mosesprep.reorder.reorderer import read_sentences
from mosesprep.reorder.rule_file import format_rules
from tests.unit.reorder.trees import WrittenParser, parses_of, reorder, rules_of

NOUNS = {"dog": "chó", "dogs": "các chó", "arm": "tay", "arms": "các súng", "cats": "những mèo"}
VERBS = {"saw~VBD": "đã thấy", "sees~VBZ": "thấy", "said~VBD": "nói", "says~VBZ": "nói"}


def sentence(subject, verb, thing):
    tags = ["NNS" if noun.endswith("s") else "NN" for noun in (subject, thing)]
    return (
        f"The~DT~2~det {subject}~{tags[0]}~3~nsubj {verb}~0~ROOT {thing}~{tags[1]}~3~dobj "
        "well-off~JJ~4~amod her~PRP$~4~poss .~.~3~punct"
    )


def corpus_of(verbs):
    parsers, translations, links = [], [], []
    for subject, verb, thing in [*product(NOUNS, verbs, NOUNS)] * 4:
        parsers.append(WrittenParser(sentence(subject, verb, thing)))
        parts = [NOUNS[subject], verbs[verb], NOUNS[thing], "giàu", "của cô", "."]
        ends = np.cumsum([len(part.split()) for part in parts])
        translations.append(" ".join(parts).split())
        links.append([(word, end - 1) for word, end in enumerate(ends.tolist(), 1)])
    sentences = read_sentences([parser.line for parser in parsers], tokenized=True)
    trees = dependency_trees(parses_of([parser.tree for parser in parsers]))
    return LinkedCorpus(sentences, trees, translations, Links.from_pairs(links))


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(VERBS)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (Settings(), "The dogs saw arms well-off her ."),
        (Settings(inflection=True), "The các dog đã see các arms well off her ."),
        (
            Settings(inflection=True, function_words=True),
            "các dog đã see các arms well off của her .",
        ),
    ],
)
def test_the_edits_that_translations_show_are_learned(corpus, settings, expected):
    learned = learn_rules(corpus, rules_of(), settings)
    rules = parse_rules(format_rules(learned.rules))
    assert reorder(sentence("dogs", "saw~VBD", "arms"), rules) == expected
    assert "đã" not in reorder(sentence("dog", "said~VBD", "dog"), rules)
    assert sum(len(stage.rules) for stage in learned.stages) == len(rules.rules)


def test_rules_that_edit_can_be_learned_on_from(corpus):
    settings = Settings(inflection=True, function_words=True)
    rules = learn_rules(corpus, rules_of(), settings).rules
    assert learn_rules(corpus, rules, settings).rules == rules


def test_an_edit_that_harms_the_other_domain_is_refused(corpus):
    bare = [[word.replace("đã", "vừa") for word in words] for words in corpus.translations]
    both = corpus.with_other_domain(replace(corpus, translations=bare))
    rules = learn_rules(both, rules_of(), Settings(inflection=True)).rules
    assert {rule.word for rule in rules.rules} == {"", "các"}


def test_the_rarer_part_of_speech_of_a_word_is_replaced_by_its_translation():
    corpus = corpus_of(VERBS | {"dog~VBP": "max_len theo dõi"})
    rules = learn_rules(corpus, rules_of(), Settings(inflection=True)).rules
    assert [rule.word for rule in rules.rules if rule.stage == "senses"] == ["theo_dõi"]
    line = reorder(sentence("dogs", "dog~VBP", "dog"), parse_rules(format_rules(rules)))
    assert line.startswith("The các dog theo_dõi dog ")
    assert learn_rules(corpus, rules, Settings(inflection=True)).rules == rules


def clause(auxiliary, verb):
    label = "auxpass" if auxiliary == "was" else "aux"
    return (
        f"He~PRP~4~nsubj {auxiliary}~VBD~4~{label} also~RB~4~advmod {verb}~VBN~0~ROOT .~.~4~punct"
    )


def test_a_marker_must_be_true_to_the_sentence():
    # Most participles have `được`, and now and then even an active one.
    pairs = [("was", "seen", "được")] * 150 + [("was", "robbed", "bị")] * 20
    pairs += [("had", "seen", "được")] * 30 + [("had", "seen", "đã")] * 30
    parsers = [WrittenParser(clause(auxiliary, verb)) for auxiliary, verb, _ in pairs]
    corpus = LinkedCorpus(
        read_sentences([parser.line for parser in parsers], tokenized=True),
        dependency_trees(parses_of([parser.tree for parser in parsers])),
        [["ông", "cũng", marker, "thấy", "."] for *_, marker in pairs],
        Links.from_pairs([[(0, 0), (2, 1), (3, 3), (4, 4)]] * len(pairs)),
    )
    rules = learn_rules(corpus, rules_of(), Settings(inflection=True, function_words=True)).rules
    for auxiliary, verb, markers in (
        ("was", "paid", {"được"}),
        ("was", "robbed", {"bị"}),
        ("had", "seen", set()),
        ("had", "robbed", set()),
    ):
        assert {"được", "bị"} & {*reorder(clause(auxiliary, verb), rules).split()} == markers


def test_no_sense_writes_a_negator():
    corpus = corpus_of(VERBS | {"dog~VBP": "chẳng"})
    rules = learn_rules(corpus, rules_of(), Settings(inflection=True)).rules
    assert [rule for rule in rules.rules if rule.stage == "senses"] == []


def test_updated_counts_equal_fresh_ones():
    random = np.random.default_rng(0)
    first, second, wanted, state = random.integers(0, 4, (4, 2000), np.int32)
    features, scoring = [[first], [first, second]], EditScoring(3, 0.3, True, 0.5)
    weights = random.integers(1, 3, 2000, np.int32)
    counts = EditCounts(features, wanted, state, weights, scoring)
    for _ in range(10):
        state[random.integers(0, 2000, 200)] = random.integers(0, 4)
        wanted[random.integers(0, 2000, 50)] = 1
        counts.update(wanted, state)
        assert counts.best() == EditCounts(features, wanted, state, weights, scoring).best()
