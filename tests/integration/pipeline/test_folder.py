"""An experiment's folder loses nothing, shows nothing private, and works with Make."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from mosesprep.pipeline.makefile import RECIPES
from mosesprep.text.lines import read_lines, write_lines

QUICK = ("--no-tune", "--systems", "baseline")


@pytest.fixture
def scoring(lab):
    """Options for an experiment that trains nothing."""
    (lab.corpus / "own.toml").write_text('[own]\noutput = "test.vi"')
    return "--define", lab.corpus / "own.toml", "--systems", "own"


def test_a_rerun_removes_only_what_the_experiment_wrote(lab, scoring):
    books = [lab.corpus / f"story.{language}.txt" for language in ("en", "vi")]
    lab.experiment(*scoring, "--books", *books, "--lm-text", books[1])
    names = "input/notes.txt", "input/book1/notes", "books/novel.pdf.part", "own/log.part"
    for name in (*names, "raw/.pool.en.0123abcd.part"):
        write_lines(lab.folder / name, ["mine"])
    lab.experiment(*scoring)
    assert [(lab.folder / name).read_text() for name in names] == ["mine\n"] * len(names)
    for name in ("input/lm1.vi", "input/book1/en/story.en.txt", "raw/.pool.en.0123abcd.part"):
        assert not (lab.folder / name).exists()

    write_lines(lab.folder / "input/lm1.vi", ["mine"])
    assert "overwritten" in lab.run(*lab.arguments(*scoring, "--lm-text", books[1])).err
    write_lines(lab.folder / "baseline/test.out", ["mine"])
    assert "overwritten" in lab.run(*lab.arguments(*QUICK)).err


def test_a_private_corpus_makes_a_private_experiment(lab, scoring):
    lab.experiment(*scoring)
    (lab.corpus / "train.vi").chmod(0o600)
    lab.experiment(*QUICK)
    files = [path for path in lab.folder.rglob("*") if path.is_file() and path.stat().st_size]
    assert [path for path in files if path.stat().st_mode & 0o077] == []


def test_a_page_is_read_with_its_style_sheets(lab, scoring):
    story = (lab.corpus / "story.en.txt").read_text("utf-8").replace("\n\n", "<p>")
    page = f'<link rel=stylesheet href="files/a.css"><p class=ad>Buy our tea.<p>{story}'
    write_lines(lab.corpus / "page.html", [page])
    write_lines(lab.corpus / "files/a.css", [".ad { display: none }"])
    lab.experiment(*scoring, "--books", lab.corpus / "page.html", lab.corpus / "story.vi.txt")
    copy = lab.run("split", "-l", "en", lab.folder / "input/book1/en/page.html").out
    assert copy == lab.run("split", "-l", "en", lab.corpus / "page.html").out
    assert "Buy" not in copy


def test_a_folder_inside_a_book_is_refused(lab):
    for language in ("en", "vi"):
        (lab.corpus / language).mkdir()
        shutil.copy(lab.corpus / f"story.{language}.txt", lab.corpus / language)
    lab.folder = lab.corpus / "en/out"
    outcome = lab.run(*lab.arguments("--books", lab.corpus / "en", lab.corpus / "vi"))
    assert (outcome.status, "lies in the book" in outcome.err) == (1, True)
    assert not lab.folder.exists()


def test_each_side_of_a_table_is_an_input(lab, scoring):
    sides = [list(read_lines(lab.corpus / f"train.{language}")) for language in ("en", "vi")]
    write_lines(lab.corpus / "table.tsv", map("\t".join, zip(*sides[::-1], strict=True)))
    lab.experiment("--train", lab.corpus / "table.tsv", *scoring, sets=("dev", "test"))
    assert [list(read_lines(lab.folder / f"input/corpus1.{e}")) for e in ("en", "vi")] == sides


def test_a_plan_cannot_name_files_outside_its_folder(lab, scoring):
    lab.experiment(*scoring)
    plan = lab.folder / "experiment.json"
    plan.write_text(plan.read_text().replace('"corpus1.en"', '"../../victim"'))
    write_lines(lab.folder.parent / "victim", ["mine"])
    assert "damaged" in lab.run(*lab.arguments(*scoring)).err
    assert (lab.folder.parent / "victim").exists()


def test_a_users_makefile_includes_the_recipes_and_the_folder_takes_settings(lab):
    def make(folder, *arguments, **variables):
        command, environment = ["make", "-C", folder, *arguments], os.environ | variables
        return subprocess.check_output(command, env=environment, encoding="utf-8")

    makefile = ["TRAIN = train", "DEV = dev", "TEST = test", "OUT = it's"]
    makefile += ["SYSTEMS = baseline", "TUNING_ROUNDS = 0", "mine: $(OUT)/results.json"]
    makefile += ["\techo my own recipe", f"include {RECIPES}/experiment/experiment.mk"]
    write_lines(lab.corpus / "Makefile", makefile)
    assert "my own recipe\n" in make(lab.corpus, MOSESPREP_PYTHON=sys.executable, ENGINE="other")
    lab.folder = lab.corpus / "it's"
    assert "Nothing to be done" in make(lab.folder, LANGUAGE="C")
    make(lab.folder, "LM_ORDER=3")
    settings = lab.results["settings"]
    assert (settings["lm_order"], settings["systems"]) == (3, ["baseline"])
    assert not any("4-grams" in line for line in read_lines(lab.folder / "lm/plain.arpa.gz"))
    (lab.folder / "baseline/test.out").unlink()
    make(lab.folder)
    assert (lab.folder / "baseline/test.out").exists()


@pytest.mark.parametrize("command", ["translate", "report"])
def test_a_plan_without_its_sets_is_damaged(finished, command):
    for path in (finished.folder / name for name in ("experiment.json", "results.json")):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"references": {}}))
    assert "damaged" in finished.run(command, finished.folder).err
