import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from sacrebleu import corpus_bleu

from mosesprep.text.lines import read_lines, write_lines

QUICK = ("--no-tune", "--systems", "baseline")


def test_results_are_sacrebleus_scores_of_test_out(default_systems):
    systems = default_systems.results["systems"]
    assert list(systems) == ["baseline", "segmented", "reordered", "both", "full"]
    reference = list(read_lines(default_systems.corpus / "test.vi"))
    for name, system in systems.items():
        output = list(read_lines(default_systems.folder / name / "test.out"))
        bleu = corpus_bleu(output, [reference], lowercase=True).score
        assert system["bleu"] == pytest.approx(bleu, abs=0.006)
        assert bleu > 70
        assert f"{bleu:.2f}" in default_systems.outcome.out
        assert (output[-1], "[2]" in output[-2], "&" in output[-2]) == ("", True, False)


def test_reordering_makes_monotone_decoding_work(default_systems):
    monotone = {
        name: s["monotone"]["bleu"] for name, s in default_systems.results["systems"].items()
    }
    assert monotone["reordered"] > monotone["baseline"] + 15


def test_a_test_sentence_in_the_training_data_is_left_out_and_counted(default_systems):
    assert default_systems.results["corpus"]["left_out"]["pool"] == {"test": 1}


def test_an_input_saved_again_redoes_no_work(finished):
    path = finished.corpus / "train.vi"
    path.write_bytes((path.read_text("utf-8") + "\n").replace("\n", "\r\n").encode("utf-16"))
    assert finished.experiment() == {"results.json"}  # It records the inputs' new place.
    assert finished.experiment() == set()


def test_a_changed_test_set_redoes_only_its_own_steps(finished):
    finished.append("test.en", "I like cocoa.\n")
    finished.append("test.vi", "Tôi thích ca cao.\n")
    steps = finished.experiment()
    assert {step for step in steps if "/test." not in step} == {"results.json", "raw/pool.counts"}
    assert "both/test.out" in steps


def test_changed_rules_leave_the_other_systems_alone(finished):
    steps = finished.experiment("--rules", "baseline", "--systems", "baseline,reordered")
    assert "reordered/moses.ini" in steps
    assert not [step for step in steps if step.startswith(("baseline/", "lm/", "links/plain"))]


def test_a_changed_decoder_setting_keeps_the_tables(finished):
    steps = finished.experiment("--distortion-limit", 3, *QUICK)
    assert {step.partition("/")[0] for step in steps} == {"baseline", "results.json"}
    assert not [step for step in steps if "table" in step]
    assert "[distortion-limit]\n3\n" in (finished.folder / "baseline/moses.ini").read_text()


def test_a_killed_run_resumes_to_the_same_result(lab, default_systems):
    lab.corpus = default_systems.corpus
    command = [sys.executable, "-m", "mosesprep", *lab.arguments("--systems", "baseline")]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        while (
            process.poll() is None and not (lab.folder / "times/lower/plain-plain.links").exists()
        ):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    assert "unfinished" in lab.run("translate", lab.folder).err
    assert "links/plain-plain.links" not in lab.experiment("--systems", "baseline")
    for name in ("baseline/test.out", "baseline/moses.ini"):
        assert (lab.folder / name).read_bytes() == (default_systems.folder / name).read_bytes()
    assert not list(lab.folder.rglob("*.part"))


def test_an_unfinished_run_is_not_reported_from_old_translations(finished):
    assert finished.run(*finished.arguments("--max-length", 1, *QUICK)).status == 1
    assert "unfinished" in finished.run("report", finished.folder).err
    assert not (finished.folder / "results.json").exists()


def test_a_quiet_run_without_the_filter_prints_only_its_table(lab, capfd):
    books = [lab.corpus / f"story.{language}.txt" for language in ("en", "vi")]
    lab.experiment("--quiet", "--no-filter", "--books", *books, *QUICK, sets=())
    assert (lab.outcome.err, "System" in lab.outcome.out) == ("", True)
    assert "pairs" not in capfd.readouterr().err  # Where the steps write.
    assert not list(lab.folder.glob("text/plain/filtered.*"))


def test_books_alone_are_enough(lab, capfd):
    books = [lab.corpus / f"story.{language}.txt" for language in ("en", "vi")]
    lab.experiment("--books", *books, *QUICK, sets=())
    corpus = lab.results["corpus"]
    assert (
        f"held out {corpus['test_sentences']['test']} pairs as raw/test" in capfd.readouterr().err
    )
    assert 40 < corpus["train_pairs"] < 54
    assert corpus["test_sentences"]["test"] > corpus["seen_in_training"]["test"] == 0

    # A download that is moved into place keeps its old date.
    corrections = lab.folder / "books/book1.corrections"
    write_lines(corrections, ['{"decision": "reject", "en": ["The Red Bicycle"], "vi": []}'])
    os.utime(corrections, (0, 0))
    assert "The Red Bicycle" in read_lines(lab.folder / "books/book1.en")
    subprocess.run(["make"], cwd=lab.folder, check=True)
    assert "The Red Bicycle" not in read_lines(lab.folder / "books/book1.en")
    assert not lab.experiment("--books", *books, *QUICK, sets=())


def test_vietnamese_to_english_with_words_seeds_and_more_sets(lab):
    for name in ("more.vi", "more.en0", "more.en1"):
        shutil.copy(lab.corpus / name.replace("more", "test")[:7], lab.corpus / name)
    write_lines(lab.corpus / "zoo.en", ["A zebra sleeps."])
    lab.experiment(
        *("--direction", "vi-en", "--systems", "segmented", "--segmentation", "words"),
        *("--seeds", 2, "--test", lab.corpus / "more", "--lm-text", lab.corpus / "zoo.en"),
    )
    system = lab.results["systems"]["segmented"]
    assert len(system["seeds"]["bleu"]) == 2
    assert system["seeds"]["mean"] > 50
    assert "/more (40 sentences)" in lab.outcome.out
    assert "nrefs:2" in lab.results["other_tests"]["test2"]["signatures"]["bleu"]
    assert any("zebra" in line for line in read_lines(lab.folder / "lm/plain.arpa.gz"))
    assert any("_" in line for line in read_lines(lab.folder / "segmented/phrase-table.gz"))
    assert lab.run("translate", lab.folder, stdin="Tôi thích trà.\n").out == "I like tea.\n"


def test_given_links_follow_their_pairs_and_words_and_teach_rules(lab):
    for language in ("en", "vi"):  # The filter drops these lines, which shifts all others.
        path = lab.corpus / f"train.{language}"
        write_lines(path, ["Read the manual first.", "* * *", *read_lines(path)])
    for path in [*lab.corpus.glob("*.en"), *lab.corpus.glob("*.vi")]:
        path.write_text(lab.run("tokenize", "-l", path.suffix[1:], path).out, "utf-8")
    links = lab.corpus / "links"
    lab.run("link", lab.corpus / "train.en", lab.corpus / "train.vi", "-o", links)
    steps = lab.experiment(
        *("--tokenized", "--links", links, "--rules", "learn", "--no-tune"),
        *("--systems", "both,full", "--segmentation", "words"),
        sets=("train", "test"),
    )
    # Only the words that the full rules insert need the link model.
    linked = {step for step in steps if step.startswith("links/") and ".given" not in step}
    assert linked == {"links/reordered_learnfull-plain.links"}
    for system in ("both", "full"):
        assert lab.results["systems"][system]["monotone"]["bleu"] > 70
    assert "stage lemmas" in read_lines(lab.folder / "full/text/rules")
    dropped = {"untranslated": 1, "no words": 1}
    assert lab.results["corpus"]["filtered"] == {"text/plain/filtered.dropped": dropped}
    for report in ("results.md", "report.html"):
        assert "dropped 2 pairs (1 untranslated" in (lab.folder / report).read_text("utf-8")
    kept = next(read_lines(lab.folder / "links/plain-plain.given"))
    assert kept == list(read_lines(links))[2]


def swap_sides(lab):
    for old, new in ("en", "kept"), ("vi", "en"), ("kept", "vi"):
        (lab.corpus / f"train.{old}").rename(lab.corpus / f"train.{new}")


def segment_target(lab):
    (lab.corpus / "test.vi").write_text("học_sinh đến\n" * 42, "utf-8")


@pytest.mark.parametrize(
    ("spoil", "options", "message"),
    [
        (lambda lab: lab.append("train.vi", "Ừ.\n"), (), "unequal numbers of lines"),
        (lambda lab: (lab.corpus / "dev.vi").unlink(), (), "dev.vi does not exist"),
        (swap_sides, (), "swapped"),
        (segment_target, (), "already segmented"),
        (None, ("--systems", "best"), "choose from baseline"),
        (None, ("--rules", "nowhere.rules"), "no nowhere.rules; rules are a file or one of"),
        (None, ("--engine", "moses"), "lacks these programs"),
    ],
)
def test_bad_input_leaves_a_finished_experiment_alone(
    finished, monkeypatch, spoil, options, message
):
    def snapshot():
        return {path: path.stat().st_mtime_ns for path in finished.folder.rglob("*")}

    monkeypatch.setenv("MOSES_DIR", str(finished.corpus))
    before = snapshot()
    if spoil:
        spoil(finished)
    outcome = finished.run(*finished.arguments(*options))
    assert outcome.status == 1
    assert message in outcome.err
    assert snapshot() == before


def test_seeds_link_again_where_linking_is_random(lab):
    pytest.importorskip("thot")
    assert "nothing else is random" in lab.run(*lab.arguments("--seeds", 2, *QUICK)).err
    lab.experiment("--seeds", 2, "--link-model", "eflomal", *QUICK)
    assert len({path.read_bytes() for path in lab.folder.glob("links/*.links")}) == 2
    assert len(lab.results["systems"]["baseline"]["seeds"]["bleu"]) == 2


def test_a_foreign_folder_is_not_overwritten(lab):
    write_lines(lab.folder / "Makefile", ["mine"])
    assert "would be overwritten" in lab.run(*lab.arguments()).err
    assert [path.read_text() for path in lab.folder.iterdir()] == ["mine\n"]


def test_a_failed_step_is_explained(lab):
    outcome = lab.run(*lab.arguments("--max-length", 1, *QUICK))
    assert (outcome.status, "a step failed" in outcome.err) == (1, True)
    assert not (lab.folder / "results.json").exists()
