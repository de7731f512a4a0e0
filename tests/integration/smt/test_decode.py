import shutil
from pathlib import Path

import pytest

from mosesprep.smt.config import LANGUAGE_MODEL, WORD_PENALTY
from mosesprep.smt.decoder import Decoder
from mosesprep.text.lines import read_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
INI, INPUT = RECORDED / "moses.ini", RECORDED / "input.en"


@pytest.fixture(scope="module")
def decoder():
    return Decoder.load(INI)


def test_decode_is_a_filter_that_writes_n_best_lists(run, decoder, tmp_path):
    lists = tmp_path / "lists"
    outcome = run("decode", "-f", INI, "--n-best-list", lists, 2, stdin="my mother\r\n\nzebra")
    assert outcome.out == f"{decoder.translate(['my mother'])[0]}\n\nzebra\n"
    assert [line.split()[0] for line in read_lines(lists)] == ["0", "0", "1", "2"]


def test_a_model_in_a_folder_with_spaces_can_be_moved(run, tmp_path):
    first, second = tmp_path / "thí nghiệm #1", tmp_path / "chỗ mới"
    shutil.copytree(RECORDED, first / "tables")
    files = ["--phrase-table", first / "tables/phrase-table.gz"]
    files += ["--lm", first / "tables/order-3.arpa.gz"]
    assert run("configure", *files, "-o", first / "system/moses.ini").status == 0
    first.rename(second)
    outcome = run("decode", "-f", second / "system/moses.ini", stdin="my mother\n")
    assert "mẹ" in outcome.out.split()


def test_decode_names_a_missing_table_and_spares_the_model(run, tmp_path):
    shutil.copy(INI, tmp_path)
    ini = tmp_path / "moses.ini"
    assert "phrase-table.gz does not exist" in run("decode", "-f", ini).err
    assert "is an input too" in run("decode", "-f", ini, "--n-best-list", ini, 5).err
    assert ini.read_bytes() == INI.read_bytes()


def test_the_command_line_of_mert_moses_is_understood(run, decoder, tmp_path):
    flags = [
        "-v",
        0,
        "-threads",
        2,
        "-dl",
        -1,
        "-s",
        7,
        "-b",
        0.01,
        "-config",
        INI,
        "-inputtype",
        0,
    ]
    flags += ["-weight-overwrite", "LM0= -0.1 WordPenalty0= 2"]
    flags += ["-n-best-list", tmp_path / "lists", 3, "distinct", "-input-file", INPUT]
    outcome = run("decode", *flags)
    weights = {**decoder.config.weights, LANGUAGE_MODEL: (-0.1,), WORD_PENALTY: (2.0,)}
    changed = decoder.with_settings(
        weights=weights, distortion_limit=-1, stack_size=7, beam_threshold=0.01
    )
    lists = list(changed.n_best_lists(read_lines(INPUT), 3))
    assert outcome.out.split("\n")[:-1] == [found.best for found in lists]
    expected = [line for found in lists for line in found.entries]
    assert list(read_lines(tmp_path / "lists")) == expected


def test_weights_and_lists_use_the_names_of_the_ini_in_one_order(run, tmp_path):
    shutil.copytree(RECORDED, tmp_path, dirs_exist_ok=True)
    ini = tmp_path / "moses.ini"
    ini.write_text(ini.read_text().replace("LM0", "News"))
    shown = run("decode", "-config", ini, "-show-weights").out.splitlines()
    assert shown[1:4] == ["Distortion0= 0.120000", "News= 0.550000", "WordPenalty0= -0.900000"]
    assert "UnknownWordPenalty0 UNTUNEABLE" in shown
    (entry,) = run("decode", "-f", ini, "-n-best-list", "-", 1, stdin="my").out.splitlines()
    names = [[word for word in text.split() if "=" in word] for text in (entry, " ".join(shown))]
    assert names[0] == names[1]


def test_output_switches_give_what_moses_gives(run):
    text = '<passthrough a="1"/> my mother\n<seg id=3> my </seg>\n'
    switches = ["-print-passthrough", "-print-id", "true", "--print-alignment-info"]
    assert run("decode", "-f", INI, *switches, stdin=text).out.splitlines() == [
        '0 <passthrough a="1"/>mẹ của tôi ||| 0-1 1-0 1-2',
        "1 của ||| 0-0",
    ]


def test_a_file_may_follow_a_flag_of_moses(run):
    expected = run("decode", "-f", INI, "--distortion-limit", 0, "-t", INPUT).out
    assert "|0-" in expected
    assert run("decode", "-f", INI, "-t", "-dl", 0, INPUT).out == expected


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-mbr"], "does not implement [minimum-bayes-risk]"),
        (["-inputtype", 2], "does not implement [inputtype] 2"),
        (["-stakc", 2], "did you mean -stack?"),
        (["-dl", "far"], "must be a whole number"),
        (["-weight-overwrite", "LM1= 1"], "LM1, which is not in [feature]"),
        (["-i", INPUT, INPUT], "either -input-file or FILES"),
    ],
)
def test_a_flag_that_cannot_be_obeyed_is_refused(run, flags, message):
    outcome = run("decode", "-f", INI, *flags, stdin="my\n")
    assert outcome.status and not outcome.out
    assert message in outcome.err


def test_binarize_makes_the_text_unnecessary(run, tmp_path):
    shutil.copytree(RECORDED, tmp_path, dirs_exist_ok=True)
    assert run("binarize", "-f", tmp_path / "moses.ini").status == 0
    for path in tmp_path.glob("*.gz"):
        path.unlink()
    assert run("decode", "-f", tmp_path / "moses.ini", INPUT) == run("decode", "-f", INI, INPUT)
