import gzip
import os
import pickle
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from mosesprep import mapped_file
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Sentences, Vocabulary
from mosesprep.lm import model
from mosesprep.lm.kneser_ney import build_lm
from mosesprep.mapped_file import binary_path
from mosesprep.smt.config import default_config, read_config
from mosesprep.smt.decoder import Decoder, shortlist, table_reading, table_writing
from mosesprep.smt.decoder.table import LINK_BITS
from mosesprep.smt.decoder.table_writing import PhrasePairs, binary_table_writer
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE, build_tables
from mosesprep.text.lines import read_lines, write_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
LINES = list(read_lines(RECORDED / "input.en"))


def binarize(config):
    Decoder(config, binarize=True)


def output(config):
    decoder = Decoder(config)
    lists = list(decoder.n_best_lists(LINES, 5))
    return lists, decoder.translate(LINES, print_alignment_info=True)


@pytest.fixture(scope="module")
def from_text():
    return output(read_config(RECORDED / "moses.ini"))


@pytest.fixture
def config(tmp_path):
    shutil.copytree(RECORDED, tmp_path / "model")
    return read_config(tmp_path / "model/moses.ini")


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch, tmp_path):
    """Large files are read once, and then known by their times."""
    if request.param == "large":
        monkeypatch.setattr(mapped_file, "_ALWAYS_READ_BYTES", 0)
        monkeypatch.setattr(mapped_file, "_RESIDENT_BYTES", 0)
        monkeypatch.setattr(mapped_file, "_memo", lambda path: tmp_path / "memo" / path.name)


def test_loading_text_writes_nothing(config):
    before = sorted(config.phrase_table.parent.iterdir())
    Decoder(config)
    assert sorted(config.phrase_table.parent.iterdir()) == before


def test_a_moved_binary_is_used_and_needs_no_text(config, from_text, any_size, monkeypatch):
    binarize(config)
    moved = config.phrase_table.parent.with_name("moved")
    shutil.copytree(config.phrase_table.parent, moved, copy_function=shutil.copy)
    config = read_config(moved / "moses.ini")
    monkeypatch.setattr(table_reading, "read_blocks", None)
    monkeypatch.setattr(model, "open_arpa", None)
    assert output(config) == from_text
    for path in config.files:
        path.unlink()
    assert output(config) == from_text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("phrases", "đỏ", "xanh"), ("reordering", "0.5", "0.1"), ("lm", "-2", "-3")],
)
def test_a_stale_binary_is_not_used(tmp_path, any_size, name, old, new):
    write_lines(tmp_path / "phrases", ["red ||| đỏ ||| 1 1 1 1"])
    write_lines(
        tmp_path / "reordering", ["red ||| đỏ ||| 0.5 1 1 1 1 1", "red ||| xanh ||| 1 1 1 1 1 1"]
    )
    arpa = ["\\data\\", "ngram 1=3", "\\1-grams:", "-2 <unk>", "-9 <s>", "-1 </s>", "\\end\\"]
    write_lines(tmp_path / "lm", arpa)
    config = default_config(tmp_path / "phrases", tmp_path / "lm", tmp_path / "reordering")

    def entries():
        return next(Decoder(config).n_best_lists(["red"], 1))

    binarize(config)
    first, path = entries(), tmp_path / name
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    changed = entries()
    assert changed != first
    binarize(config)
    assert entries() == changed


@pytest.mark.parametrize("role", ["phrase_table", "language_model"])
def test_a_binary_may_be_replaced_in_use_but_not_overwritten(config, from_text, role):
    binarize(config)
    path = binary_path(getattr(config, role))
    decoder = Decoder(config)
    Path(shutil.copy(path, f"{path}.new")).replace(path)
    assert decoder.translate(LINES, print_alignment_info=True) == from_text[1]
    os.utime(path, (0, 0))
    decoder = Decoder(config)
    path.write_bytes(b"short")
    with pytest.raises(MosesprepError, match=f"{path.name} was overwritten while in use"):
        decoder.translate(LINES)


@pytest.mark.parametrize("name", ["phrase-table", "lm.arpa", REORDERING_TABLE.removesuffix(".gz")])
def test_a_file_that_was_unpacked_and_edited_is_the_one_used(tmp_path, name):
    corpus = [tmp_path / side for side in ("en", "vi", "links")]
    for path, line in zip(corpus, ["red car", "xe đỏ", "0-1 1-0"], strict=True):
        write_lines(path, [line])

    def build(text):
        build_tables(*corpus, tmp_path, text=text)
        build_lm(read_lines(corpus[1]), tmp_path / "lm.arpa.gz", 2, text=text)

    def scores():
        return next(Decoder(config).n_best(["red car"], 1)).features.tolist()

    config = default_config(*(tmp_path / n for n in (PHRASE_TABLE, "lm.arpa.gz", REORDERING_TABLE)))
    build("always")
    first, packed = scores(), tmp_path / f"{name}.gz"
    edited = (re.sub(r"0\.\d+", "0.01", line) for line in read_lines(packed))
    write_lines(tmp_path / name, edited)
    packed.unlink()
    changed = scores()
    assert changed != first
    binarize(config)
    assert scores() == changed
    build("never")  # What was unpacked is now an earlier model's.
    assert scores() == first


def test_a_binary_serves_only_the_reordering_table_that_it_was_made_with(config):
    plain = default_config(config.phrase_table, config.language_model)
    without = output(plain)
    binarize(config)
    assert output(plain) == without
    with pytest.raises(FileNotFoundError, match="other"):
        Decoder(replace(config, reordering_table=config.phrase_table.with_name("other")))


@pytest.mark.parametrize("role", ["phrase_table", "language_model"])
def test_a_damaged_binary_is_refused_and_can_be_renewed(config, any_size, role):
    binarize(config)
    path = binary_path(getattr(config, role))
    sound = path.read_bytes()
    flipped = [
        sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]
        for at in (0, len(sound) // 2, len(sound) - 20, len(sound) - 1)
    ]
    for content in [b"", sound[:-1], sound + b"\0", gzip.compress(sound), *flipped]:
        path.write_bytes(content)
        with pytest.raises(MosesprepError, match=f"{path.name} is damaged.*binarize"):
            Decoder(config)
    binarize(config)
    assert path.read_bytes() == sound


def test_a_newer_binary_gives_way_to_the_text_or_is_refused(config, from_text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "FORMAT", model.FORMAT._replace(version=99))
        binarize(config)
    assert output(config) == from_text
    config.language_model.unlink()
    with pytest.raises(MosesprepError, match=r"format 99.*upgrade mosesprep"):
        Decoder(config)


def test_a_private_model_has_a_private_binary(config):
    config.reordering_table.chmod(0o600)
    binarize(config)
    assert binary_path(config.phrase_table).stat().st_mode & 0o077 == 0


def test_a_table_from_arrays_in_parts_translates_as_its_text(config, from_text, monkeypatch):
    monkeypatch.setattr(table_writing, "_RUNS_IN_MEMORY", 100)
    monkeypatch.setattr(shortlist, "_REGION_CELLS", 3000)
    rows = [line.split(" ||| ") for line in read_lines(config.phrase_table)]
    orientations = [line.split(" ||| ")[2] for line in read_lines(config.reordering_table)]
    source_words, target_words = Vocabulary(), Vocabulary()

    def numbers(fields):  # A little off, as unrounded scores are.
        return np.array([field.split() for field in fields], float) * (1 + 1e-7)

    def links(fields):
        pairs = np.array([x.split("-") for field in fields for x in field.split()], np.int32)
        offsets = np.cumsum([0, *(len(field.split()) for field in fields)])
        return Sentences(pairs[:, 0] << LINK_BITS | pairs[:, 1], offsets)

    parts = [
        PhrasePairs(
            source_words.encode(row[0].split() for row in rows[part]),
            target_words.encode(row[1].split() for row in rows[part]),
            numbers(row[2] for row in rows[part]),
            numbers(orientations[part]),
            links([row[3] for row in rows[part]]),
        )
        for part in (slice(start, start + 37) for start in range(0, len(rows), 37))
    ]
    texts = config.phrase_table, config.reordering_table
    for text in texts:
        text.unlink()
    with binary_table_writer(*texts, list(source_words), list(target_words)) as add:
        for part in parts:
            add(part)
    assert output(config) == from_text


def test_a_decoder_can_be_sent_to_a_worker(config):
    decoder = Decoder(config).with_settings(distortion_limit=0)
    assert pickle.loads(pickle.dumps(decoder)).translate(LINES) == decoder.translate(LINES)
