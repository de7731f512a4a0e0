import os

import pytest

from mosesprep.align.output.saving import write_files

FIRST = {"en": ["One."], "vi": ["Một."], "beads": ["[0]:[0]"]}
SECOND = {"en": ["Two."], "vi": ["Hai."], "beads": ["[1]:[1]"]}


@pytest.fixture
def stem(tmp_path):
    write_files(tmp_path / "a", FIRST)
    return tmp_path / "a"


def shown(stem):
    return {path.name: path.read_text("utf-8").strip() for path in stem.parent.glob("a.*")}


def named(stem, contents):
    return {f"{stem}.{ending}": lines[0] for ending, lines in contents.items()}


def test_unchanged_output_is_replaced(stem, caplog):
    write_files(stem, {"tsv": ["Old"]})
    write_files(stem, SECOND | {"tsv": ["New"]})
    assert shown(stem) == named("a", SECOND | {"tsv": ["New"]})
    assert not caplog.text


@pytest.mark.parametrize("ending", FIRST)
def test_corrections_outlast_every_later_run(stem, caplog, ending):
    corrected, path = FIRST | {ending: ["Mine"]}, stem.with_suffix(f".{ending}")
    path.write_text("Mine\n")
    os.utime(path, (1, 1))
    for _ in range(2):
        write_files(stem, FIRST)
        assert shown(stem) == named("a", corrected)
    assert path.stat().st_mtime > 1
    assert f"kept your changes in {path}" in caplog.text

    path.chmod(0o600)
    write_files(stem, SECOND)
    assert shown(stem) == named("a", SECOND) | named("a.kept-1", corrected)
    assert stem.with_suffix(f".kept-1.{ending}").stat().st_mode & 0o077 == 0
    assert "a.kept-1.*" in caplog.text

    path.write_text("Again\n")
    write_files(stem, FIRST)
    assert [shown(stem)[f"a.kept-{n}.{ending}"] for n in (1, 2)] == ["Mine", "Again"]


def test_a_corrected_side_is_not_paired_with_a_fresh_one(stem):
    stem.with_suffix(".vi").write_text("Mine\n")
    stem.with_suffix(".en").unlink()
    write_files(stem, FIRST)
    assert shown(stem) == named("a", FIRST) | {"a.kept-1.vi": "Mine", "a.kept-1.beads": "[0]:[0]"}


def test_files_without_a_record_are_kept_unless_they_are_equal(stem):
    for contents, copies in (FIRST, {}), (SECOND, named("a.kept-1", FIRST)):
        stem.with_name(".a.written").unlink()
        write_files(stem, contents)
        assert shown(stem) == named("a", contents) | copies
