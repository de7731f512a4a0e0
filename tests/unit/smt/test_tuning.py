from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.metrics.translation import Metric
from mosesprep.segment import desegment
from mosesprep.smt.config import DISTORTION, UNKNOWN_PENALTY, WORD_PENALTY, read_config
from mosesprep.smt.decoder import Decoder
from mosesprep.smt.tuning import tune
from mosesprep.smt.tuning.expected_bleu import Pool, expected_log_bleu, optimize
from mosesprep.smt.tuning.rounds import References, chosen_round
from mosesprep.text.lines import read_lines, write_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
INI = RECORDED / "moses.ini"
SOURCE = list(read_lines(RECORDED / "input.en"))

lines = st.lists(st.sampled_from(["a", "A", "b", "Đi", "3,5", "x.", "(y"]), max_size=9).map(
    " ".join
)


@pytest.fixture(scope="module")
def decoder():
    return Decoder.load(INI)


@pytest.fixture(scope="module")
def reference(decoder):
    """What other weights would translate, so that tuning has something to find."""
    weights = {**decoder.config.weights, WORD_PENALTY: (0.6,), DISTORTION: (0.5,)}
    return decoder.with_settings(weights=weights).translate(SOURCE)


@given(st.lists(st.tuples(lines, lines, lines), min_size=1, max_size=6))
def test_bleu_agrees_with_sacrebleu(rows):
    output, *references = zip(*rows, strict=True)
    metric = Metric("bleu", references)
    assert References(references, str).score(output) == pytest.approx(
        metric.score(metric.statistics(output))
    )


@given(st.lists(lines, max_size=6), st.lists(lines, min_size=1, max_size=3))
def test_each_entry_of_a_list_is_counted_on_its_own(translations, wanted):
    references = References([["other words", line] for line in wanted], str)
    alone = [references.count_list(1, [line])[0].tolist() for line in translations]
    assert references.count_list(1, translations).tolist() == alone


def test_segmentation_and_escapes_do_not_count():
    references = References([['giáo viên nói "có" về e-mail.']], desegment)
    score = references.score(["Giáo_viên nói &quot; có &quot; về e @-@ mail ."])
    assert score == pytest.approx(100)


def random_pool(seed, sentences=40, size=8):
    """The first feature tells how good a translation is; the others are noise."""
    generator = np.random.default_rng(seed)
    counts = generator.integers(9, 13, (sentences * size, 10)).astype(np.int32)
    counts[:, 2:6] = generator.integers(0, 9, (sentences * size, 1))
    features = generator.normal(size=(sentences * size, 3))
    features[:, 0] += counts[:, 2] / 2
    return Pool(features, counts, np.arange(sentences + 1) * size)


@given(st.integers(0, 1000))
def test_the_gradient_is_that_of_the_expected_bleu(seed):
    pool, weights = random_pool(seed), np.array([0.3, -0.2, 0.1])
    differences = [
        (expected_log_bleu(pool, weights + step)[0] - expected_log_bleu(pool, weights - step)[0])
        for step in np.eye(3) * 1e-6
    ]
    slopes = expected_log_bleu(pool, weights)[1]
    assert slopes == pytest.approx(np.array(differences) / 2e-6, abs=1e-5)


def test_similar_lists_and_other_seeds_give_similar_weights():
    pool, start, tunable = random_pool(0, 400), np.ones(3), np.ones(3, bool)
    fewer = Pool(pool.features[:-16], pool.counts[:-16], pool.offsets[:-2])
    (one, gain), (other, _) = (
        optimize(lists, start, start, tunable, np.random.default_rng(seed))
        for seed, lists in enumerate((pool, fewer))
    )
    assert gain > 0 and one[0] > 1.1
    assert one == pytest.approx(other, abs=0.01)


def test_tuning_gains_and_is_repeatable(decoder, reference):
    tuning = tune(decoder, SOURCE, [reference], seed=3)
    assert tuning == tune(decoder, SOURCE, [reference], seed=3, threads=2)
    assert tuning.config.weights[UNKNOWN_PENALTY] == (1,)
    output = decoder.with_settings(weights=tuning.config.weights).translate(SOURCE)
    score = References([reference], str).score(output)
    scores = tuning.bleu_by_round
    assert score == scores[chosen_round(scores)] > scores[0] + 10


@pytest.mark.parametrize(
    ("scores", "chosen"),
    [([30, 32, 31.9], 2), ([30, 32, 31.5], 1), ([30, 30.1, 29.95], 1), ([30, 30, 29], 0)],
)
def test_the_last_round_that_ties_with_the_best_is_chosen(scores, chosen):
    assert chosen_round(scores) == chosen


def test_weights_that_cannot_be_beaten_are_kept(decoder):
    assert tune(decoder, SOURCE, [decoder.translate(SOURCE)]).config == decoder.config


def test_the_command_writes_an_ini_that_decodes(run, tmp_path, decoder, reference):
    write_lines(tmp_path / "reference", [line.replace(" ", "_", 1) for line in reference])
    files = ["--source", RECORDED / "input.en", "--reference", tmp_path / "reference"]
    assert run("tune", "-f", INI, *files, "--rounds", 2, "-o", tmp_path / "tuned.ini").status == 0
    expected = tune(decoder, SOURCE, [reference], rounds=2).config
    assert read_config(tmp_path / "tuned.ini").weights == expected.weights != decoder.config.weights
    assert run("decode", "-f", tmp_path / "tuned.ini", stdin="zebra\n").out == "zebra\n"


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [("a\nb\n", "a\n", "unequal numbers"), ("", "", "no words"), ("a\n", "\n", "no words")],
)
def test_a_useless_development_set_is_refused(run, tmp_path, source, target, message):
    (tmp_path / "en").write_text(source)
    (tmp_path / "vi").write_text(target)
    files = ["--source", tmp_path / "en", "--reference", tmp_path / "vi"]
    outcome = run("tune", "-f", INI, *files, "-o", tmp_path / "tuned.ini")
    assert outcome.status == 1
    assert message in outcome.err
    assert not (tmp_path / "tuned.ini").exists()
