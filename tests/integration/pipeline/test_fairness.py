"""An experiment's results can be trusted, or it stops with the cause."""

import pytest

from mosesprep.pipeline.checks import leaks
from mosesprep.pipeline.planning import plan_experiment
from mosesprep.pipeline.settings import Inputs
from mosesprep.text.lines import read_lines, write_lines

QUICK = ("--no-tune", "--systems", "baseline")


def test_sets_are_kept_out_of_all_training_text_and_spelling_is_one(lab):
    corpus = lab.corpus
    references = list(read_lines(corpus / "test.vi"))
    write_lines(corpus / "more.vi", [*map(str.upper, references), *read_lines(corpus / "train.vi")])
    lab.append("train.en", "Something else.\n" + "Erase it.\n" * 4)
    erasing = "Hãy xoá nó.\n" * 2 + "Hãy xóa nó.\nHãy xo ́ a nó.\n"
    lab.append("train.vi", f"{references[0]}\n{erasing}")
    lab.append("train.en", "Peace and health.\n" * 40)
    lab.append("train.vi", "Hoà bình và khoẻ.\n" * 40)
    lab.experiment("--lm-text", corpus / "more.vi", *QUICK, sets=("train", "test"))

    left_out = lab.results["corpus"]["left_out"]
    assert (left_out["pool"]["test"], left_out["lm1"]["test"]) == (1, 40)
    sets = {line for name in ("dev", "test") for line in read_lines(lab.folder / f"raw/{name}.vi")}
    assert sets.isdisjoint(read_lines(lab.folder / "raw/lm1.vi"))
    assert sets.isdisjoint(read_lines(lab.folder / "raw/pool.vi"))
    trained_on = read_lines(lab.folder / "text/plain/train.vi")
    assert [line for line in trained_on if "Hãy x" in line] == ["Hãy xoá nó ."]


def test_held_out_sets_stay_when_data_is_added(lab):
    nothing_to_train = "--define", lab.corpus / "own.toml", "--systems", "own"
    lab.experiment(*QUICK, sets=("train",))
    before = [(lab.folder / f"raw/{name}.en").read_bytes() for name in ("dev", "test")]
    (lab.corpus / "own.vi").write_bytes((lab.folder / "raw/test.vi").read_bytes())
    (lab.corpus / "own.toml").write_text('[own]\noutput = "own.vi"')
    lab.experiment("--train", lab.corpus / "test", *nothing_to_train, sets=("train",))
    assert [(lab.folder / f"raw/{name}.en").read_bytes() for name in ("dev", "test")] == before
    assert lab.results["systems"]["own"]["bleu"] == 100


def test_rules_that_saw_the_test_set_are_learned_afresh(lab, monkeypatch, caplog):
    def plan(**inputs):
        given = Inputs(train=lab.corpus / "train", tests=lab.corpus / "test", **inputs)
        return plan_experiment(given, lab.folder, None, None).plan

    assert plan().systems["both"].has_shipped_rules
    monkeypatch.setattr(leaks, "SHIPPED_CHECKSUMS", lab.corpus / "seen.npz")
    leaks.save_checksums(lab.corpus / "seen.npz", read_lines(lab.corpus / "test.en"))
    assert plan().systems["both"].source[0].learns_rules
    assert plan().systems["full"].source[0].argument == "learn-full"
    assert plan().systems["full"].with_seed(2).with_seed(3).source[0].key == "learnfull3"
    assert plan(rules="shipped").systems["both"].has_shipped_rules
    assert "flatters reordered, both, full" in caplog.text


def copy_over(source, target):
    return lambda lab: (lab.corpus / target).write_bytes((lab.corpus / source).read_bytes())


def same_sets(lab):
    for language in ("en", "vi"):
        copy_over(f"test.{language}", f"dev.{language}")(lab)


def shift(lab):
    lines = list(read_lines(lab.corpus / "train.vi"))
    write_lines(lab.corpus / "train.vi", [*lines[:200], "Ừ.", *lines[200:-1]])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (same_sets, "are the same text"),
        (copy_over("train.en", "train.vi"), "both sides are English"),
        (copy_over("train.vi", "train.en"), "both sides are Vietnamese"),
        (shift, "out of step from about line 20"),
    ],
)
def test_meaningless_data_is_refused(lab, spoil, message):
    spoil(lab)
    outcome = lab.run(*lab.arguments())
    assert (outcome.status, message in outcome.err) == (1, True), outcome.err
    assert not lab.folder.exists()


def test_a_second_rules_option_is_refused(lab):
    outcome = lab.run(*lab.arguments("--rules", "baseline", "--rules", "learn"))
    assert (outcome.status, "takes one value" in outcome.err) == (2, True)


def test_learn_rules_refuses_swapped_sides(run, sample, tmp_path):
    sides = "--source", sample / "train.vi", "--target", sample / "train.en"
    outcome = run("learn-rules", *sides, "-o", tmp_path / "rules")
    assert (outcome.status, "swapped" in outcome.err) == (1, True)
