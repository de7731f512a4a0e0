import os
from contextlib import suppress
from itertools import product

import click
import numpy as np
import pytest

from mosesprep.cli.common.options import guard_outputs
from mosesprep.errors import MosesprepError
from mosesprep.links.links import Links, read_corpus_links, read_links, write_links
from mosesprep.model_file import load_model, save_model
from mosesprep.text.files.atomic import atomic_writes, refuse_overwrite, umask_for
from mosesprep.text.pairs import read_parallel


def test_a_failed_write_keeps_the_old_files_and_leaves_no_others(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_writes(tmp_path / "a", tmp_path / "b") as (a, _):
        a.write(b"new")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_a_replaced_file_stays_private_whatever_the_length_of_its_name(tmp_path):
    path = tmp_path / ("ệ" * 85)
    path.touch(0o600)
    with atomic_writes(path) as (stream,):
        stream.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_an_output_is_as_private_as_its_inputs_from_its_first_byte(tmp_path, mode):
    public, private, output = (tmp_path / name for name in ("public", "private", "output"))
    for path in (public, private, output):
        path.touch(0o644)
    private.chmod(mode)
    expected = output.stat().st_mode & mode
    with atomic_writes(output, inputs=[public, private]):
        assert [path.stat().st_mode & 0o777 for path in tmp_path.glob(".*")] == [expected]
    assert output.stat().st_mode & 0o777 == expected


def test_a_command_writes_privately_only_until_it_ends(tmp_path):
    private, output, later = (tmp_path / name for name in ("private", "output", "later"))
    private.touch(0o600)
    later.touch()
    usual = later.stat().st_mode
    later.unlink()
    with click.Context(click.Command("any")):
        guard_outputs([private], [output, None])
        output.touch()
    later.touch()
    assert (output.stat().st_mode & 0o077, later.stat().st_mode) == (0, usual)


def test_a_folder_is_as_private_as_its_files_and_another_group_gets_nothing(tmp_path, monkeypatch):
    (folder := tmp_path / "book").mkdir()
    (folder / "chapter").touch()
    folder.chmod(0o755)
    (folder / "chapter").chmod(0o640)
    assert umask_for([folder], tmp_path / "new/out") == 0o007
    monkeypatch.setattr(os, "getegid", lambda: folder.stat().st_gid + 1)
    assert umask_for([folder], tmp_path / "new/out") == 0o077


@pytest.mark.parametrize("name", ["model.npz.xz", "model.zip"])
def test_a_model_loads_under_a_compressed_name(tmp_path, name):
    save_model(tmp_path / name, "toy", 1, {"weights": np.arange(3)})
    assert load_model(tmp_path / name, "toy", 1)["weights"].tolist() == [0, 1, 2]


def test_an_input_is_recognised_behind_a_link(tmp_path):
    (tmp_path / "a").write_text("text")
    (tmp_path / "b").symlink_to("a")
    with pytest.raises(MosesprepError, match="is an input too"):
        refuse_overwrite([tmp_path / "a"], [tmp_path / "b"])


@pytest.mark.parametrize(("vietnamese", "blank"), [("Có.\n\nKhông.\n", 2), ("\nCó.\nKhông.\n", 1)])
def test_unequal_files_give_both_counts_and_the_blank_line(tmp_path, vietnamese, blank):
    (tmp_path / "c.en").write_text("Yes.\nNo.\n")
    (tmp_path / "c.vi").write_text(vietnamese, "utf-8")
    message = rf"c\.en has 2, .*c\.vi has 3; line {blank} of .*c\.vi is blank"
    with pytest.raises(MosesprepError, match=message):
        list(read_parallel(tmp_path / "c.en", tmp_path / "c.vi"))


def test_blank_lines_at_the_end_of_one_file_are_ignored(tmp_path):
    (tmp_path / "c.en").write_text("Yes.\n\n \n")
    (tmp_path / "c.vi").write_text("Có.", "utf-8")
    assert list(read_parallel(tmp_path / "c.en", tmp_path / "c.vi")) == [("Yes.", "Có.")]


def test_links_survive_a_file(tmp_path):
    pairs = [[(0, 0), (12, 3)], [], [(1, 1)]]
    write_links(tmp_path / "links", Links.from_pairs(pairs))
    assert (tmp_path / "links").read_text() == "0-0 12-3\n\n1-1\n"
    assert list(read_links(tmp_path / "links").pairs()) == pairs


@pytest.mark.parametrize(
    ("content", "message"),
    [("0-0\n0:1\n", "line 2: expected links"), ("0-0\n0-2\n", "line 2: link 0-2"), ("\n", "has 1")],
)
def test_links_that_do_not_fit_are_named(tmp_path, content, message):
    (tmp_path / "links").write_text(content)
    offsets = np.array([0, 2, 4])
    with pytest.raises(MosesprepError, match=message):
        read_corpus_links(tmp_path / "links", None, offsets, offsets)


def test_blank_lines_after_the_last_pairs_links_are_ignored(tmp_path):
    (tmp_path / "links").write_text("0-1\n\n\n \n")
    offsets = np.array([0, 2, 4])
    links = read_corpus_links(tmp_path / "links", None, offsets, offsets)
    assert list(links.pairs()) == [[(0, 1)], []]


def test_models_load_unless_newer_foreign_or_damaged(tmp_path):
    path = tmp_path / "model.npz"
    save_model(path, "toy", 2, {"weights": np.arange(3)})
    assert load_model(path, "toy", 3)["weights"].tolist() == [0, 1, 2]
    with pytest.raises(MosesprepError, match="newer"):
        load_model(path, "toy", 1)
    with pytest.raises(MosesprepError, match="not a parser model"):
        load_model(path, "parser", 2)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(MosesprepError, match="damaged"):
        load_model(path, "toy", 2)


def test_no_flipped_bit_changes_a_model_unnoticed(tmp_path):
    path, weights = tmp_path / "model.npz", np.arange(5000) % 7
    save_model(path, "toy", 1, {"weights": weights})
    whole = path.read_bytes()
    for place, bit in product(range(0, len(whole), 3), (1, 64)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ bit]) + whole[place + 1 :])
        with suppress(MosesprepError):  # Each model's own loader asks for missing arrays.
            assert np.array_equal(load_model(path, "toy", 1).get("weights", weights), weights)


def test_a_refused_write_names_the_file_that_was_asked_for(tmp_path):
    path = tmp_path / "taken"
    with pytest.raises(IsADirectoryError) as caught, atomic_writes(path):
        path.mkdir()
    assert caught.value.filename == str(path)
