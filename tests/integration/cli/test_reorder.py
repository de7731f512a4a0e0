import json

import pytest

FOX = "(NP (DT a) (JJ red) (NN fox))\n"


def test_one_line_out_for_each_line_in_with_its_order(run, tmp_path):
    text = "she bought a red car .\n\nI like Lan &apos;s hat ."
    outcome = run("reorder", "--tokenized", "--order", tmp_path / "order", stdin=text)
    assert outcome.out == "she bought a car red .\n\nI like hat &apos;s Lan .\n"
    assert (tmp_path / "order").read_text() == "0 1 2 4 3 5\n\n0 1 4 3 2 5\n"


def test_raw_text_is_tokenised_and_escaped_on_request(run):
    outcome = run("reorder", "--rules", "baseline", "--escape", stdin="I like Lan's hat. <wall/>\n")
    assert outcome.out == "I like hat &apos;s Lan . <wall/>\n"


def test_workers_change_nothing(run, sample):
    source = sample / "train.en"
    assert run("reorder", "-threads", 2, source).out == run("reorder", source).out != ""


def test_explain_shows_the_tree_and_the_rule(run, tmp_path):
    page = tmp_path / "page.html"
    trees = FOX.replace("fox", "<b>fox")
    outcome = run("reorder", "--trees", "penn", "--explain", "--page", page, stdin=trees + "\n")
    assert "    JJ: red (JJ)\n" in outcome.out
    assert "moved [red] after [<b>fox]\n  move every node after anchor if" in outcome.out
    assert "after:  a <b>fox red\n" in outcome.out
    assert "<svg" in page.read_text()
    assert "<b>fox" not in page.read_text()


def test_workers_share_trees_and_name_a_bad_one_by_its_line(run):
    trees = "".join(f"{FOX.replace('fox', f'fox{number}')}\n" for number in range(900))
    expected = run("reorder", "--trees", "penn", stdin=trees)
    assert expected.out.endswith("\na fox899 red\n\n")
    assert run("reorder", "--trees", "penn", "-threads", 2, stdin=trees).out == expected.out
    assert "line 1801:" in run("reorder", "--trees", "penn", "-threads", 2, stdin=trees + ")").err


def test_rules_for_other_trees_are_refused(run, tmp_path):
    (tmp_path / "rules").write_text("mosesprep-rules 1\ntrees constituency\n")
    outcome = run("reorder", "--rules", tmp_path / "rules", stdin="a fox\n")
    assert outcome.status == 1
    assert "needs constituency trees" in outcome.err


def test_bad_input_leaves_no_order_file_and_inputs_are_safe(run, tmp_path):
    assert run("reorder", "--order", tmp_path / "order", stdin=b"a\n\xff\n").status == 1
    assert not list(tmp_path.iterdir())
    (tmp_path / "text").write_text("a fox\n")
    assert run("reorder", tmp_path / "text", "--order", tmp_path / "text").status == 1
    assert (tmp_path / "text").read_text() == "a fox\n"


@pytest.mark.parametrize("padded", ["links", "order"])
def test_blank_lines_may_end_the_links_or_the_order(run, tmp_path, padded):
    for name, text in {"links": "0-0 1-2 2-1\n", "order": "0 2 1\n"}.items():
        (tmp_path / name).write_text(text + "\n \n" * (name == padded))
    links, order = tmp_path / "links", tmp_path / "order"
    assert "100.0%" in run("score", "order", "--links", links, order).out
    assert run("map-links", links, "--source", "order", order, "-o", tmp_path / "new").status == 0
    assert (tmp_path / "new").read_text().strip() == "0-0 1-1 2-2"


def test_score_order(run, tmp_path):
    (tmp_path / "links").write_text("0-0 1-2 2-1\n")
    (tmp_path / "order").write_text("0 2 1\n")
    arguments = ("score", "order", "--links", tmp_path / "links", tmp_path / "order")
    before, after = json.loads(run(*arguments, "--json").out)
    assert (before["crossings"], before["kendall_tau"]) == (1, pytest.approx(1 / 3))
    assert (after["crossings_removed"], after["fuzzy"]) == (1, 1)
    assert "100.0%" in run(*arguments).out
