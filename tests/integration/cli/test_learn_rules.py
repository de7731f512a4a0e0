import pytest

TREE = "(S (NP (PRP we)) (VP (ADVP (RB quickly)) (VBD ran)))\n"


@pytest.fixture
def corpus(tmp_path):
    for name, line in (("en", TREE), ("vi", "ta chạy nhanh\n"), ("links", "0-0 1-2 2-1\n")):
        (tmp_path / name).write_text(line * 40)
    sides = ("--source", tmp_path / "en", "--target", tmp_path / "vi")
    return ("--tokenized", "--trees", "penn", *sides, "--links", tmp_path / "links")


def test_rules_learned_on_constituency_trees_are_applied(run, corpus, tmp_path):
    rules, curve = tmp_path / "rules", tmp_path / "curve.html"
    assert run("learn-rules", *corpus, "-o", rules, "--curve", curve).status == 0
    assert "trees constituency" in rules.read_text()
    assert "# fixes 40, breaks 0: quickly ran -> ran quickly" in rules.read_text()
    assert "<polyline" in curve.read_text()
    assert run("reorder", "--trees", "penn", "--rules", rules, stdin=TREE).out == "we ran quickly\n"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("vi", "ta chạy\n", "has 40 trees, but"),
        ("links", "0-0\n" * 39 + "0-9\n", "line 40: link 0-9 lies outside"),
        ("links", "\n" * 40, "has a word link"),
    ],
)
def test_files_that_do_not_fit_are_refused(run, corpus, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    outcome = run("learn-rules", *corpus, "-o", tmp_path / "rules")
    assert (outcome.status, (tmp_path / "rules").exists()) == (1, False)
    assert message in outcome.err


def test_only_the_first_of_many_trees_are_learned_from(run, corpus, tmp_path):
    outcome = run("learn-rules", *corpus, "--max-pairs", 15, "-o", tmp_path / "rules")
    assert "the first 15 of the 40 pairs" in outcome.err
    assert "# fixes 15, breaks 0: quickly ran" in (tmp_path / "rules").read_text()


def test_raw_text_is_parsed_and_linked(run, sample, tmp_path):
    sides = ("--source", sample / "dev.en", "--target", sample / "dev.vi")
    assert run("learn-rules", *sides, "-o", tmp_path / "rules").status == 0
    outcome = run("reorder", "--rules", tmp_path / "rules", stdin="She has a red car.\n")
    assert outcome.out == "She has a car red .\n"
