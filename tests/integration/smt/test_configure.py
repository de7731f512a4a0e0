import pytest

from mosesprep.mapped_file import binary_path
from mosesprep.smt.config import read_config
from mosesprep.smt.ini import read_ini
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE


@pytest.fixture
def configure(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (PHRASE_TABLE, REORDERING_TABLE, "lm"):
        (tmp_path / name).touch()
    return lambda *options: run("configure", "--lm=lm", "-o", "new/moses.ini", *options)


def test_a_folder_stands_for_its_two_tables(configure):
    configure("--phrase-table", PHRASE_TABLE, "--reordering-table", REORDERING_TABLE)
    named = read_ini("new/moses.ini")
    assert configure("--tables=.", "--moses-options=").status == 0
    assert read_ini("new/moses.ini") == named
    assert "give --tables, or" in configure().err


def test_paths_are_absolute_on_request(configure, tmp_path):
    assert configure("--tables=.", "--absolute").status == 0
    assert read_ini("new/moses.ini").file_names[-1] == str(tmp_path / "lm")


def test_a_table_must_exist_as_text_or_binary(configure, tmp_path):
    (tmp_path / PHRASE_TABLE).unlink()
    assert f"{tmp_path / PHRASE_TABLE} does not exist" in configure("--tables=.").err
    assert not (tmp_path / "new").exists()
    binary_path(tmp_path / PHRASE_TABLE).touch()
    assert configure("--tables=.").status == 0
    assert read_config("new/moses.ini").phrase_table.name == PHRASE_TABLE
