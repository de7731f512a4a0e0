import csv

import pytest

from mosesprep.text.lines import read_lines, write_lines

PAIRS = [
    ("I  like tea. ", "Tôi thích trà."),
    ("Read the\tmanual.", "Read the manual."),
    ("She bought a red car.", "Cô ấy đã mua một chiếc xe màu đỏ."),
    ("I like tea!", "Tôi thích trà!"),
]


@pytest.fixture
def corpus(tmp_path):
    for language, side in zip(("en", "vi"), zip(*PAIRS, strict=True), strict=True):
        write_lines(tmp_path / f"corpus.{language}", side)
    return tmp_path / "corpus"


def test_it_writes_the_kept_pairs_unchanged_and_the_others_with_reasons(run, corpus, tmp_path):
    outcome = run("filter-pairs", corpus, "-o", tmp_path / "out")
    assert "kept 2 of 4 pairs; dropped: 1 untranslated, 1 repeat" in outcome.err
    assert {path.suffix: list(read_lines(path)) for path in tmp_path.glob("out.*")} == {
        ".en": [PAIRS[0][0], PAIRS[2][0]],
        ".vi": [PAIRS[0][1], PAIRS[2][1]],
        ".lines": ["1", "3"],
        ".dropped": [
            "2\tuntranslated\tRead the manual.\tRead the manual.",
            "4\trepeat\tI like tea!\tTôi thích trà!",
        ],
    }


def test_it_reads_a_table(run, tmp_path):
    write_lines(tmp_path / "table.csv", ["vi;en", *(f"{vi};{en}" for en, vi in PAIRS)])
    run("filter-pairs", tmp_path / "table.csv", "-o", tmp_path / "out", "--keep-repeats")
    assert (tmp_path / "out.lines").read_text() == "1\n3\n4\n"


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1", "-1", "@A1", "\t=A1", "\x01=A1", '"=A1"'])
def test_dropped_text_is_no_formula(run, tmp_path, text):
    for language in "en", "vi":
        write_lines(tmp_path / f"in.{language}", [text])
    run("filter-pairs", tmp_path / "in", "-o", tmp_path / "out")
    (row,) = csv.reader(read_lines(tmp_path / "out.dropped"), "excel-tab")
    assert row[2:] == [text if '"' in text else "'" + text.lstrip("\t\x01")] * 2


def test_swapped_files_get_a_warning(run, tmp_path):
    write_lines(tmp_path / "back.en", [PAIRS[2][1]])
    write_lines(tmp_path / "back.vi", [PAIRS[2][0]])
    assert "swapped?" in run("filter-pairs", tmp_path / "back", "-o", tmp_path / "out", "-q").err


def test_bad_input_leaves_no_file(run, corpus, tmp_path):
    assert "is an input too" in run("filter-pairs", corpus, "-o", corpus).err
    write_lines(tmp_path / "corpus.vi", ["Tôi thích trà."])
    outcome = run("filter-pairs", corpus, "-o", tmp_path / "out")
    assert (outcome.status, "unequal numbers of lines" in outcome.err) == (1, True)
    assert len(list(tmp_path.iterdir())) == 2
