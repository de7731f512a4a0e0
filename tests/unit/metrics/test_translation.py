import json
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

from mosesprep.metrics.contrast import largest_changes, scores_by_length
from mosesprep.metrics.translation import Metric, compare_outputs
from mosesprep.text.lines import read_lines


@pytest.fixture
def reference(sample):
    return list(read_lines(sample / "test.vi"))


def damaged(lines, share, seed):
    draw = random.Random(seed).random
    return [" ".join(word for word in line.split() if draw() > share) for line in lines]


def test_scores_intervals_and_p_values_are_sacrebleus(reference):
    outputs = {"a": damaged(reference, 0.2, 1), "b": damaged(reference, 0.17, 2)}
    metrics = {"bleu": BLEU(lowercase=True), "chrf": CHRF(lowercase=True)}
    _, expected = PairedTest(list(outputs.items()), metrics, [reference], "bs", 1000)()
    found = compare_outputs(outputs, [reference])["systems"]["b"]
    for ours, theirs in [("bleu", "BLEU"), ("chrf", "chrF2")]:
        result = expected[theirs][1]
        assert found[ours] == pytest.approx(result.score, abs=0.006)
        assert found[f"{ours}_interval"] == pytest.approx(result.ci, abs=0.006)
        assert found[f"{ours}_p"] == pytest.approx(result.p_value, abs=0.002)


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


@pytest.mark.parametrize(
    ("output", "wanted"),
    [
        ("giáo_viên đến .", "giáo viên đến."),
        ("&quot; Giáo_viên đến &quot;", unicodedata.normalize("NFD", '"giáo viên đến"')),
        ("biến max_len lưu kết_quả", "Biến max_len lưu kết quả"),
    ],
)
def test_the_command_scores_readable_text(run, tmp_path, output, wanted):
    (tmp_path / "reference").write_text(wanted, "utf-8")
    results = json.loads(run("score", "-r", tmp_path / "reference", "--json", stdin=output).out)
    assert results["systems"]["standard input"]["bleu"] == 100
    assert "case:lc" in results["signatures"]["bleu"]


def test_a_short_output_is_refused(run, sample):
    outcome = run("score", "-r", sample / "test.vi", stdin="một dòng\n")
    assert outcome.status == 1
    assert "has 40, standard input has 1" in outcome.err


LINE = st.lists(st.sampled_from([*"aaAbệ1   .,-\xa0", "&amp;", "<skipped>"]), max_size=25).map(
    "".join
)


@given(st.lists(st.tuples(LINE, LINE, LINE), min_size=1, max_size=5), st.integers(1, 2))
def test_each_sentences_counts_are_sacrebleus(rows, reference_count):
    output, *references = list(zip(*rows * 30, strict=True))[: 1 + reference_count]
    for name, theirs in {"bleu": BLEU(lowercase=True), "chrf": CHRF(lowercase=True)}.items():
        ours = Metric(name, references)
        expected = theirs._extract_corpus_statistics(output[: len(rows)], references)
        assert ours.statistics(output).tolist() == expected * 30
        assert ours.signature == str(theirs.get_signature())
