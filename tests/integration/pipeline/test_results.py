"""`report` on folders whose translations are made up from the reference."""

import json
import random

import pytest
from markdown_it import MarkdownIt

from mosesprep.pipeline.folder import PLAN, record_bytes
from mosesprep.pipeline.plan import Data, Plan
from mosesprep.pipeline.settings import Settings
from mosesprep.pipeline.systems import FILTER, Change, System
from mosesprep.report.summary import text_summary

COMMAND = (
    "sed 's/<b>/*_x_*/' | awk '{print $1 \"\\n\"}' # 100%\n\\input{x} <script>alert(1)</script>"
)
OUTSIDE = System(outputs=("/else/where/mine.vi",))
SWAPPED = System(source=(Change(FILTER, "swap", COMMAND),))
SET_NAMES = {"test": "alt/test", "test2": "<i>news</i> & *more*_" + "W" * 30}


def make_folder(folder, sample, systems, seeds=1):
    """Each system drops fewer of the reference's words than the one before."""
    english, vietnamese = (
        (sample / f"test.{language}").read_text("utf-8").splitlines() for language in ("en", "vi")
    )
    references = {name: [name] for name in ("dev", "test", "test2")}
    data = Data({"lm1.vi": "/texts/more.vi"}, references=references, set_names=SET_NAMES)
    plan = Plan(Settings(systems=tuple(systems), seeds=seeds), data, systems)
    files = {
        "raw/pool.counts": ['{"kept": 30, "left_out": {"dev": 3, "test": 7}}'],
        "raw/lm1.counts": ['{"kept": 9, "left_out": {"dev": 0, "test2": 1}}'],
    }
    for name in references:
        files |= {f"raw/{name}.en": english, f"raw/{name}.vi": vietnamese}
    draw = random.Random(1).random
    for rank, (name, system) in enumerate(systems.items()):
        runs = plan.tests_of(name)
        if system.is_trained:
            runs += ["dev", "test.monotone", *(f"test.seed{n}" for n in range(2, seeds + 1))]
            for text in ("test", "test2"):
                files[f"text/plain/{text}.en"] = english
                files[f"text/filtered_swap/{text}.en"] = [
                    " ".join([*line.split()[1:], line.split()[0]]) for line in english
                ]
            files["text/plain/train.en"] = english[1:]
            files["text/filtered_swap/train.en"] = english
        for run in runs:
            files[f"{name}/{run}.out"] = [
                " ".join(word for word in line.split() if draw() > 0.4 - 0.03 * rank)
                for line in vietnamese
            ]
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    (folder / PLAN).write_bytes(record_bytes(plan.record()))


def report(run, folder):
    outcome = run("report", "--force", folder)
    assert outcome.status == 0, outcome.err
    return json.loads((folder / "results.json").read_bytes())


@pytest.fixture(scope="module")
def twelve(run, sample, tmp_path_factory):
    """Systems with the longest names and three seeds; the first is from elsewhere."""
    folder = tmp_path_factory.mktemp("twelve")
    kinds = [OUTSIDE, *[System()] * 10, SWAPPED]
    names = [f"{'W' * 37}_{number:02}" for number in range(12)]
    make_folder(folder, sample, dict(zip(names, kinds, strict=True)), seeds=3)
    return folder, names, report(run, folder)


def test_every_pair_is_tested_on_every_set(twelve):
    _, names, results = twelve
    other = results["other_tests"]["test2"]
    assert (len(results["pairs"]), len(other["pairs"])) == (66, 55)
    assert all(pair["adjusted_p"] >= pair["bleu_p"] for pair in results["pairs"] + other["pairs"])
    assert list(other["systems"]) == names[1:]
    outside, plain, *_, swapped = results["systems"].values()
    assert set(plain) - set(outside) == {
        *("dev_bleu", "words_per_second", "monotone", "seeds", "unknown_rate")
    }
    assert plain["seeds"]["mean"] == plain["bleu"] != plain["seeds"]["bleu"][0]
    assert plain["unknown_rate"] > swapped["unknown_rate"] == 0


def test_all_formats_give_the_verdict_the_sets_and_the_systems_as_text(twelve, open_page):
    folder, names, results = twelve
    markdown = MarkdownIt().enable("table").render((folder / "results.md").read_text("utf-8"))
    (folder / "markdown.html").write_text(f"<meta charset=utf-8>{markdown}", "utf-8")
    pages = [open_page(folder / name) for name in ("report.html", "markdown.html")]
    for text in [text_summary(results), *(page.inner_text("body") for page in pages)]:
        text = " ".join(text.split())
        assert text.removeprefix("Experiment, en-vi ").startswith(f"On alt/test, “{names[-1]}”")
        assert f"Scores on {SET_NAMES['test2']} (40 sentences)" in text
        assert " ".join(COMMAND.split()) in text
        assert "10 lines (3 of dev and 7 of alt/test)" in text
        assert "more.vi as test or development sentences: 1 line" in text
        assert "holds 39 of the 40 sentences of alt/test" in text
        assert all(title in text for title in ("Cased BLEU", "TER", "Unknown", "SD of seeds"))
        assert "(40 sentences), as means of 3 seeds" in text
        assert "(40 sentences), from seed 1" in text
        assert f"a mean of {results['systems'][names[-1]]['bleu']:.2f} BLEU" in text
    latex = (folder / "results.tex").read_text("utf-8")
    assert r"Scores on \textless{}i\textgreater{}news" in latex
    assert "\\input" not in latex


def test_the_page_is_readable_and_marks_its_examples(twelve, open_page, check_layout):
    page = open_page(twelve[0] / "report.html")
    shown = page.locator(".example:visible").first
    source = shown.locator("td[lang=en]").first.inner_text()
    assert shown.locator(".given .moved").all_inner_texts() == source.split()[:1]
    assert shown.locator(".output .changed").count() > 0
    check_layout(page)


@pytest.mark.parametrize("names", ["a", "ab"])
def test_outside_translations_need_no_trained_system(run, sample, tmp_path, names):
    make_folder(tmp_path, sample, dict.fromkeys(names, OUTSIDE), seeds=2)
    results = report(run, tmp_path)
    assert (results["other_tests"], len(results["pairs"])) == ({}, len(names) - 1)
    assert "seeds" not in text_summary(results)
    assert "Decoding" not in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["a/test.out", "raw/test.en", "text/plain/test.en"])
def test_a_file_that_was_cut_short_is_named(run, sample, tmp_path, name):
    make_folder(tmp_path, sample, {"a": System()})
    (tmp_path / name).write_text("one line\n")
    outcome = run("report", "--force", tmp_path)
    assert (outcome.status, (tmp_path / "results.json").exists()) == (1, False)
    assert f"{name} has 1 lines, and its reference 40" in outcome.err
