"""The Moses engine with a real Moses, on the recorded quarter of the sample."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.segment import desegment
from mosesprep.smt.engines import ENGINES, get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.smt.moses.tuning import scored_tokens
from mosesprep.smt.parameters import LONG_NAMES, PARAMETERS
from mosesprep.smt.tuning.rounds import References
from mosesprep.text.lines import read_lines, write_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
CORPUS = ("train.en", "train.vi", "train.links")
LINES = list(read_lines(RECORDED / "input.en"))
MOSES = get_engine("moses")


@pytest.fixture
def folder(moses, tmp_path, monkeypatch):
    monkeypatch.setenv("MOSES_DIR", str(moses.resolve()))
    monkeypatch.chdir(shutil.copytree(RECORDED, tmp_path / "mô hình $(x) #1"))
    return Path.cwd()


def train(run, options):
    MOSES.check(tuning=True, moses_options=options)
    options = f"--moses-options={options}"
    for command in [
        ["build-tables", "--engine=moses", options, *CORPUS, "-o", "model"],
        ["configure", "--tables=model", "--lm=order-5.arpa.gz", options, "-o", "model/moses.ini"],
    ]:
        outcome = run(*command)
        assert outcome.status == 0, outcome.err
    return read_ini("model/moses.ini")


def moses_itself(moses, ini, *flags):
    command = [moses / "bin/moses", "-f", ini.name, "-i", RECORDED / "input.en", *flags]
    done = subprocess.run(command, cwd=ini.parent, capture_output=True, check=True)
    return [line.rstrip() for line in done.stdout.decode().splitlines()]


def test_a_system_with_an_operation_sequence_model_trains_tunes_and_translates(run, moses, folder):
    subprocess.run([moses / "bin/build_binary", "order-3.arpa.gz", "small.bin"], check=True)
    awkward = [("hello", "chào", ""), ("", "", ""), ("a b", "c d", "1-1")]
    for name, lines in zip(CORPUS, zip(*awkward, strict=True), strict=True):
        write_lines(name, [*lines, *read_lines(RECORDED / name)])
    ini = train(
        run,
        "-osm 5 -max-phrase-length 3 -score-options '--KneserNey --UnalignedPenalty' -mbr -s 50 "
        "-reordering hier-mslr-bidirectional-fe -monotone-at-punctuation -cbp 50 "
        "-feature-add 'KENLM name=LM1 factor=0 path=small.bin' -weight-add 'LM1= 0.1'",
    )
    pairs = [line.split(" ||| ") for line in read_lines("model/phrase-table.gz")]
    assert max(len(pair[0].split()) for pair in pairs) == 3
    direct = moses_itself(moses, ini.path, "-search-algorithm", "1")
    assert MOSES.load(ini).translate(LINES) == direct

    write_lines("dev.en", LINES[:6])
    other = ini.with_flags(["-weight-overwrite", "LM0= 0 LM1= 0 WordPenalty0= 1", "-mbr", "no"])
    wanted = MOSES.load(other).translate(LINES[:6])
    write_lines("dev.vi", [line.replace(" ", "_", 1) for line in wanted])
    texts = ["--source=dev.en", "--reference=dev.vi", "--rounds=1"]
    outcome = run("tune", "--engine=moses", "-f", ini.path, *texts, "-o", "tuned.ini")
    assert outcome.status == 0, outcome.err
    tuned = read_ini("tuned.ini")
    assert tuned.weights["OpSequenceModel0"] != ini.weights["OpSequenceModel0"]
    assert tuned.is_on("minimum-bayes-risk")
    (found,) = MOSES.load(tuned).n_best_lists(LINES[:1], 1)
    assert re.search(r"OpSequenceModel0= -\d", found.entries[0])


@pytest.mark.parametrize(
    "program",
    ["extract", "score", "consolidate", "lexical-reordering-score", "generateSequences", "lmplz"],
)
def test_a_program_that_dies_under_a_script_is_an_error(run, moses, folder, monkeypatch, program):
    own = folder.parent / "moses"
    shutil.copytree(moses / "scripts", own / "scripts")
    (own / "bin").mkdir()
    for path in (moses / "bin").iterdir():
        if path.name != program:
            (own / "bin" / path.name).symlink_to(path.resolve())
    # It dies when its work is done, so that no missing file gives it away.
    dying = own / "bin" / program
    write_lines(dying, ["#!/bin/sh", f'{moses.resolve()}/bin/{program} "$@"', "kill -9 $$"])
    dying.chmod(0o755)
    monkeypatch.setenv("MOSES_DIR", str(own))
    options = "--moses-options=-osm -cores 30"
    outcome = run("build-tables", "--engine=moses", options, *CORPUS, "-o", "model")
    assert (outcome.status, f"{program} failed with status 137" in outcome.err) == (1, True)
    assert not Path("model").exists()


@pytest.mark.parametrize(
    "options",
    [
        "-reordering distance -no-good-turing -extract-options --SingleWordHeuristic -lmbr",
        "-reordering phrase-leftright-forward-f,hier-monotonicity-bidirectional-fe-collapseff "
        "-score-options '--NoLex --MinScore 0:0.01 --CountBinFeature 1 2' -con",
        "-lm 0:3:order-3.arpa.gz:8 -lmodel-oov-feature -reordering-smooth 1 -drop-unknown "
        "-feature-overwrite 'TranslationModel0 table-limit=5' -sort-buffer-size 10M -cores 30",
    ],
)
def test_other_options_give_a_model_that_translates(run, folder, options):
    translations = MOSES.load(train(run, options)).translate(["my mother", ""])
    assert "mẹ" in translations[0]
    assert translations[1] == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-feature-add KENLN", "KENLN is not registered"),
        ("-feature-overwrite 'TranslationModel0 table-limt=5'", "Unknown argument table-limt"),
        ("-xml-input exclusiv", "Unknown XML input type"),
    ],
)
def test_the_decoder_itself_checks_what_only_it_knows(folder, options, message):
    with pytest.raises(MosesprepError, match=message):
        MOSES.check(moses_options=options)


def test_spans_and_links_are_those_of_moses_also_under_mbr(moses, folder):
    ini = read_ini("moses.ini")
    direct = moses_itself(moses, ini.path, "-t", "-print-alignment-info")
    for flags in ([], ["-mbr", "-mbr-size", "1"]):
        found = MOSES.load(ini.with_flags(flags)).translate(
            LINES, report_segmentation=True, print_alignment_info=True
        )
        assert list(map(str.split, found)) == list(map(str.split, direct))


def test_both_engines_show_the_same_weights(folder):
    shown = [get_engine(name).show_weights(read_ini("moses.ini")) for name in ENGINES]
    assert sorted(map(str.split, shown[0])) == sorted(map(str.split, shown[1]))


def test_moses_ignores_a_short_section_name_as_we_do(moses, folder):
    write_lines("short.ini", [*read_lines("moses.ini"), "[dl]", "0"])
    plain = moses_itself(moses, folder / "moses.ini")
    assert moses_itself(moses, folder / "short.ini") == plain
    assert moses_itself(moses, folder / "moses.ini", "-dl", "0") != plain


def test_moses_knows_every_parameter_that_we_list(moses, folder):
    names = sorted(PARAMETERS | LONG_NAMES.keys())
    write_lines("all.ini", [f"[{name}]\nX= 1" for name in [*names, "zzz"]])
    done = subprocess.run([moses / "bin/moses", "-f", "all.ini", "-v", "0"], capture_output=True)
    assert re.findall(r"Unknown parameter ([\w-]+?)(?=Unknown|$)", done.stderr.decode()) == ["zzz"]


def test_moses_and_our_tuning_compute_one_score(moses, folder):
    reference = [f"{line} Học_sinh 5% &quot;".strip() for line in read_lines("train.vi")]
    output = [line.replace(" ", "_", 1).replace(" của", "").lower() for line in reference]
    write_lines("reference", map(scored_tokens, reference))
    write_lines("output", map(scored_tokens, output))
    command = [moses / "bin/evaluator", "--reference", "reference", "--candidate", "output"]
    theirs = float(subprocess.run(command, capture_output=True, check=True).stdout)
    ours = References([reference], desegment).score(output)
    assert 100 * theirs == pytest.approx(ours, abs=0.01)
    assert 50 < ours < 99
