"""Tables and decoder beside a real Moses, and `decode` under Moses's tuning script."""

import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from mosesprep.smt.config import read_config, write_config
from mosesprep.smt.decoder import Decoder
from mosesprep.smt.ini import read_ini
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE
from mosesprep.text.lines import read_lines, write_lines
from tests.integration.smt import test_recorded_moses as recorded
from tests.integration.smt.test_recorded_moses import RECORDED, WIDE, assert_same_lists
from tools.data.record_moses_decoding import CORPUS, moses_n_best, record, train

# The same comparisons, with what Moses makes now.
test_tables_agree = recorded.test_tables_from_the_same_links_agree
test_n_best_lists_agree = recorded.test_n_best_lists_and_feature_values_agree


@pytest.fixture(scope="module")
def model(moses, tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    record(moses, folder)
    return folder


def test_a_model_that_moses_trained_loads_with_its_own_ini(moses, tmp_path):
    train(moses, tmp_path)
    ini, source = tmp_path / "model/moses.ini", RECORDED / "input.en"
    assert_same_lists(Decoder.load(ini, **WIDE), source, moses_n_best(moses, ini, source))


def test_moses_loads_our_tables_language_model_and_ini(run, moses, tmp_path):
    assert run("build-tables", *(RECORDED / name for name in CORPUS), "-o", tmp_path).status == 0
    tables = {
        "phrase_table": tmp_path / PHRASE_TABLE,
        "reordering_table": tmp_path / REORDERING_TABLE,
    }
    lm, ini, source = tmp_path / "lm.arpa.gz", tmp_path / "moses.ini", RECORDED / "input.en"
    assert run("build-lm", RECORDED / "train.vi", "-o", lm).status == 0
    write_config(replace(read_config(RECORDED / "moses.ini"), language_model=lm, **tables), ini)
    assert_same_lists(Decoder.load(ini, **WIDE), source, moses_n_best(moses, ini, source))


def test_spans_and_word_links_are_those_of_moses(run, moses):
    flags = ["-f", RECORDED / "moses.ini", "-i", RECORDED / "input.en", "-v", "0", "-dl", "0"]
    flags += ["-t", "-print-alignment-info"]
    theirs = subprocess.run(
        [moses / "bin/moses", *flags], cwd=RECORDED, capture_output=True, text=True, check=True
    )
    assert run("decode", *flags).out.split() == theirs.stdout.split()


def test_mert_moses_tunes_with_our_decoder(run, moses, tmp_path):
    decoder = tmp_path / "decoder"
    write_lines(decoder, ["#!/bin/sh", f'exec {shlex.quote(sys.executable)} -m mosesprep "$@"'])
    decoder.chmod(0o755)
    ini = read_ini(RECORDED / "moses.ini").with_paths(lambda name: str(RECORDED / name))
    replace(ini, path=tmp_path / "moses.ini").write()
    texts = [RECORDED / name for name in CORPUS[:2]]
    options = ["--mertdir", moses / "bin", "--working-dir", tmp_path / "work", "--nbest", "20"]
    options += ["--maximum-iterations", "2", "--decoder-flags", "-v 0 -threads 2 -s 50"]
    script = moses / "scripts/training/mert-moses.pl"
    command = [script, *texts, decoder, tmp_path / "moses.ini", *options]
    subprocess.run(command, capture_output=True, check=True)
    tuned = tmp_path / "work/moses.ini"
    assert read_config(tuned).weights != read_config(RECORDED / "moses.ini").weights
    outcome = run("decode", "-f", tuned, texts[0])
    assert len(outcome.out.splitlines()) == len(list(read_lines(texts[0])))
