import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest

from mosesprep.metrics.contrast import largest_changes, scores_by_length
from mosesprep.metrics.translation import METRICS, Metric, Seeds, compare_outputs
from mosesprep.metrics.unknown_words import unknown_word_rates
from mosesprep.text.lines import read_lines


@pytest.fixture
def reference(sample):
    return list(read_lines(sample / "test.vi"))


def damaged(lines, share, seed):
    draw = random.Random(seed).random
    return [" ".join(word for word in line.split() if draw() > share) for line in lines]


def test_scores_intervals_and_p_values_are_sacrebleus(reference):
    outputs = {"a": damaged(reference, 0.2, 1), "b": damaged(reference, 0.17, 2)}
    outputs["b"][::3] = map(str.lower, outputs["b"][::3])
    results = compare_outputs({"first": reference, **outputs}, [reference], METRICS)
    found, pair = results["systems"]["b"], results["pairs"][-1]
    assert pair["systems"] == ["a", "b"]
    assert found["cased_bleu"] < found["bleu"]
    metrics = [BLEU(lowercase=True), CHRF(lowercase=True), BLEU(), TER()]
    for name, metric in zip(METRICS, metrics, strict=True):
        _, expected = PairedTest(list(outputs.items()), {name: metric}, [reference], "bs", 1000)()
        before, after = list(expected.values())[1]
        assert found[name] == pytest.approx(after.score, abs=0.006)
        assert found[f"{name}_interval"] == pytest.approx(after.ci, abs=0.006)
        assert found[f"{name}_p"] == 0.001
        assert pair[f"{name}_gain"] == pytest.approx(after.score - before.score, abs=0.011)
        assert pair[f"{name}_p"] == pytest.approx(after.p_value, abs=0.002)


def test_a_lead_within_the_spread_of_seeds_is_not_significant(reference):
    weak, middling, strong = (damaged(reference, share, 1) for share in (0.3, 0.2, 0.05))

    def compared(seeds):
        return compare_outputs({"a": weak, "b": strong}, [reference], seeds=seeds)["pairs"][0]

    assert compared(None)["significant"]
    assert compared(Seeds({"a": [weak, weak], "b": [strong, strong]}))["significant"]
    unsteady = compared(Seeds({"a": [middling, strong], "b": [middling, middling]}))
    assert (unsteady["bleu_p"], unsteady["significant"]) == (0.001, False)
    assert not compared(Seeds({"a": [middling, strong]}))["significant"]
    assert compared(Seeds(scores={"a": [50, 51, 50], "b": [52, 51, 52]}))["significant"]
    assert not compared(Seeds(scores={"a": [20, 50, 80], "b": [30, 60, 90]}))["significant"]


def test_unknown_words_ignore_case_numbers_and_addresses():
    tests = {"a": ["THE dog ate 3,500 học_sinh", "at http://a.org/?x&amp;y the dog ."], "b": [""]}
    assert unknown_word_rates(["The cat ate at home ."], tests) == {"a": 30, "b": 0}


def test_identical_outputs_do_not_differ_significantly(reference):
    output = damaged(reference, 0.2, 1)
    assert compare_outputs({"a": output, "b": output}, [reference])["systems"]["b"]["bleu_p"] == 1


def test_contrasts_find_the_changed_sentences(reference):
    metric = Metric("bleu", [reference])
    before = metric.statistics(["", *reference[1:]])
    after = metric.statistics([*reference[:-1], ""])
    gains, losses = largest_changes(metric, before, after, 5)
    assert ([index for index, _ in gains], [index for index, _ in losses]) == ([0], [39])
    bands = scores_by_length(metric, {"a": before}, [10] + [11] * 39)
    assert [(band["words"], band["systems"]["a"]) for band in bands] == [
        ("1–10", 0),
        ("11–20", 100),
    ]


LINE = st.lists(st.sampled_from([*"aaAbệ1   .,-\xa0", "&amp;", "<skipped>"]), max_size=25).map(
    "".join
)
THEIRS = {"bleu": BLEU(lowercase=True), "chrf": CHRF(lowercase=True), "cased_bleu": BLEU()}


@given(st.lists(st.tuples(LINE, LINE, LINE), min_size=1, max_size=5), st.integers(1, 2))
def test_each_sentences_counts_are_sacrebleus(rows, reference_count):
    output, *references = list(zip(*rows * 30, strict=True))[: 1 + reference_count]
    for name, theirs in THEIRS.items():
        ours = Metric(name, references)
        expected = theirs._extract_corpus_statistics(output[: len(rows)], references)
        assert ours.statistics(output).tolist() == expected * 30
        assert ours.signature == str(theirs.get_signature())
