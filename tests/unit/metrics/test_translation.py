import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest

from mosesprep.metrics.breakdowns import largest_changes, scores_by_length, unknown_word_rates
from mosesprep.metrics.translation import METRICS, Metric, Seeds, compare_outputs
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
    metrics = [BLEU(lowercase=True), CHRF(lowercase=True), BLEU(), TER(normalized=True)]
    for name, metric in zip(METRICS, metrics, strict=True):
        tests = (
            PairedTest(list(outputs.items()), {name: metric}, [reference], kind)()[1]
            for kind in ("bs", "ar")
        )
        (before, after), (_, swapped) = (list(test.values())[1] for test in tests)
        assert found[name] == pytest.approx(after.score, abs=0.006)
        assert found[f"{name}_interval"] == pytest.approx(after.ci, abs=0.006)
        assert found[f"{name}_p"] == 0.0001
        assert pair[f"{name}_gain"] == pytest.approx(after.score - before.score, abs=0.011)
        ties = 0.12 if name == "ter" else 0.002  # sacrebleu leaves them out; whole edits often tie.
        assert -0.0001 < pair[f"{name}_p"] - swapped.p_value < ties


def mixed(one, other, seed):
    choose = random.Random(seed).choice
    return list(map(choose, zip(one, other, strict=True)))


@pytest.mark.parametrize("systems", [2, 5])
def test_equally_good_systems_seldom_differ_however_many_they_are(reference, systems):
    one, other = damaged(reference, 0.3, 1), damaged(reference, 0.1, 2)
    false_verdicts = 0
    for trial in range(100):
        outputs = {name: mixed(one, other, f"{trial}{name}") for name in "abcde"[:systems]}
        pairs = compare_outputs(outputs, [reference], ())["pairs"]
        assert all(pair["adjusted_p"] >= pair["bleu_p"] for pair in pairs)
        false_verdicts += any(pair["significant"] for pair in pairs)
    assert false_verdicts <= 8  # 5 are expected, give or take 2.


def test_a_real_lead_stays_significant_among_many_systems(reference):
    outputs = {str(seed): damaged(reference, 0.3, seed) for seed in range(34)}
    pairs = compare_outputs({"best": reference, **outputs}, [reference], ())["pairs"]
    assert [pair["significant"] for pair in pairs] == [True] * 34 + [False] * 561


def test_one_changed_sentence_is_no_significant_difference(reference):
    outputs = {"a": reference, "b": ["", *reference[1:]]}
    assert compare_outputs(outputs, [reference])["pairs"][0]["bleu_p"] == 1


def test_every_figure_is_the_mean_over_seeds(reference):
    runs = [damaged(reference, share, 1) for share in (0.3, 0.2, 0.05)]
    each = compare_outputs(dict(zip("abc", runs, strict=True)), [reference], METRICS)["systems"]
    outputs = {"outside": runs[0], "trained": runs[0]}
    results = compare_outputs(outputs, [reference], METRICS, Seeds({"trained": runs[1:]}))
    for name in METRICS:
        mean = sum(system[name] for system in each.values()) / 3
        assert results["systems"]["trained"][name] == pytest.approx(mean, abs=0.011)
        gain = results["pairs"][0][f"{name}_gain"]
        assert gain == pytest.approx(mean - each["a"][name], abs=0.011)
    assert results["systems"]["outside"] == each["a"]


def test_a_lead_within_the_spread_of_seeds_is_not_significant(reference):
    weak, middling, strong = (damaged(reference, share, 1) for share in (0.3, 0.2, 0.05))

    def compared(seeds):
        return compare_outputs({"a": weak, "b": strong}, [reference], seeds=seeds)["pairs"][0]

    assert compared(None)["significant"]
    assert compared(Seeds({"a": [weak, weak], "b": [strong, strong]}))["significant"]
    assert not compared(Seeds({"a": [middling, strong], "b": [middling, middling]}))["significant"]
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
    bands = scores_by_length(metric, {"a": [before]}, [10] + [11] * 39)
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
        scores = [theirs._compute_score_from_stats(row).score for row in expected]
        assert ours.sentence_scores(ours.statistics(output)) == pytest.approx(scores * 30)
        assert ours.signature == str(theirs.get_signature())
