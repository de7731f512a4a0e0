import json
import unicodedata

import pytest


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


def test_every_pair_is_tested_and_more_metrics_are_offered(run, tmp_path):
    texts = {
        "same": "Lan mua xe đỏ mới",
        "lower": "lan mua xe đỏ mới",
        "moved": "Lan mua đỏ mới xe",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    paths = [tmp_path / name for name in texts]
    lines = run("score", "--cased", "--ter", "-r", paths[0], *paths).out.splitlines()
    assert [line.split()[-1] for line in lines[:4]] == ["TER", "0.00", "0.00", "20.00"]
    assert lines[2].split()[-2] == "66.87"
    assert [line.split()[2:] for line in lines[6:9]] == [[], ["1.0000"], ["1.0000", "1.0000"]]
    assert [line.split(":")[0] for line in lines[-4:]] == ["BLEU", "chrF", "Cased BLEU", "TER"]


def test_ter_of_a_tokenised_reference_against_itself_is_zero(run, tmp_path):
    reference = tmp_path / "test.vi"
    reference.write_text("Họ nói : “ Chờ đã … ” ( lúc 5 giờ ) , rồi đi .\n", "utf-8")
    scored = json.loads(run("score", "--ter", "--json", "-r", reference, reference).out)
    assert [system["ter"] for system in scored["systems"].values()] == [0]


def test_a_source_adds_the_checks_of_meaning(run, tmp_path):
    (tmp_path / "en").write_text("Lan did not buy 3 cars.\n", "utf-8")
    (tmp_path / "vi").write_text("Lan không mua 3 xe.\n", "utf-8")
    arguments = "score", "-r", tmp_path / "vi", "--source", tmp_path / "en"
    printed = run(*arguments, stdin="lan mua 3 xe .\n").out
    assert printed.splitlines()[4].split()[2:] == ["1", "0", "0", "0", "1"]
    assert "line 1 (“not”):\n  Lan did not buy 3 cars.\n  lan mua 3 xe.\n" in printed
    meaning = json.loads(run(*arguments, "--json", stdin="lan không mua 3 xe\n").out)["meaning"]
    assert (meaning["negated"], meaning["systems"]["standard input"]["faulty"]) == (1, 0)
