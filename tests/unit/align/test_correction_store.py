import json

import pytest

from mosesprep.align.output.correction_store import store_corrections, stored_corrections
from mosesprep.align.output.corrections import read_corrections


@pytest.fixture
def stem(tmp_path):
    return tmp_path / "a"


def write(path, entries, **fields):
    """A letter is a line by hand, and a number is the page's step of that time."""
    lines = [
        {"decision": "reject", "en": [str(each)], "vi": []}
        | ({"version": 2, "time": each} if isinstance(each, int) else {})
        | fields
        for each in entries
    ]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return read_corrections(path)


def run(stem, present=None, added=(), **fields):
    if present is not None:
        write(stem.with_suffix(".corrections"), present, **fields)
    new = write(stem.with_name("added"), added, **fields)
    corrections = stored_corrections(stem, new)
    store_corrections(stem, new, [])
    assert stored_corrections(stem) == corrections
    return "".join(each.english[0].text for each in corrections)


def test_added_lines_without_a_time_come_last(stem):
    assert run(stem, "abc", added="ad") == "bcad"
    assert run(stem, [1, 2], added="e") == "12e"


def test_an_old_file_that_is_added_on_every_run_overrules_no_later_step(stem):
    assert run(stem, added="ab") == "ab"
    assert run(stem, ["a", "b", 5], saved=6) == "ab5"
    assert run(stem, added="ab") == "ab5"


def test_a_line_by_hand_keeps_its_place_among_the_steps_of_a_download(stem):
    run(stem, [1, 3, "a"])
    assert run(stem, [1, 2, 4], saved=5) == "123a4"


@pytest.mark.parametrize("left", [[], [2]])
def test_lines_can_be_taken_out_by_hand_and_had_back(stem, caplog, left):
    run(stem, [1, 2], saved=3)
    assert run(stem, left, saved=3) == "".join(map(str, left))
    assert "no longer count: '1'" in caplog.text
    assert f"give --corrections {stem}.kept-1.corrections" in caplog.text
    caplog.clear()
    run(stem)
    assert not caplog.text
    kept = read_corrections(stem.with_suffix(".kept-1.corrections"))
    assert [each.time for each in stored_corrections(stem, kept)] == [1, 2]


def test_deleting_the_file_starts_afresh(stem):
    run(stem, [1, 2], saved=3)
    stem.with_suffix(".corrections").unlink()
    assert run(stem) == ""
    assert run(stem, [4], saved=5) == "4"


def test_the_copy_is_as_private_as_the_file(stem):
    stem.with_suffix(".corrections").touch(0o600)
    run(stem, "a")
    assert stem.with_name(".a.applied").stat().st_mode & 0o077 == 0
