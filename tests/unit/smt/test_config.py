import logging
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.smt.config import TABLE, config_of, default_config, read_config, write_config
from mosesprep.smt.ini import read_ini

FROM_MOSES = (Path(__file__).parents[2] / "recorded/moses_decoding" / "moses.ini").read_text()


def read(folder, text):
    (folder / "moses.ini").write_bytes(text.encode())
    return read_config(folder / "moses.ini")


@given(
    st.lists(st.floats(-1e20, 1e20), min_size=1, max_size=6),
    st.integers(-1, 9),
    st.sampled_from([None, 50]),
)
def test_a_config_round_trips(tmp_path, weights, limit, pop_limit):
    config = default_config(tmp_path / "bảng=1.gz", tmp_path / "lm/lm.arpa", tmp_path / "r")
    config = replace(
        config,
        weights={**config.weights, TABLE: tuple(weights)},
        distortion_limit=limit,
        table_limit=limit + 1,
        pop_limit=pop_limit,
        sections_for_moses={"threads": ["all"]},
    )
    write_config(config, tmp_path / "moses.ini")
    assert read_config(tmp_path / "moses.ini") == config


def test_features_may_have_other_names(tmp_path):
    assert read(tmp_path, FROM_MOSES.replace("LM0", "Big")) == read(tmp_path, FROM_MOSES)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[weight]", "[s]\n100\n[dl]\n0\n[v]\n0\n[weight]"),
        ("[weight]", "[xml-input]\npass-through\n[drop-unknown]\nfalse\n[mbr]\n[weight]"),
        ("[weight]", "[minimum-bayes-risk]\n[weight] of each feature # tuned"),
        ("path=phrase-table.gz", "path=phrase-table"),
        ("\nDistortion\n", "\n[feature-add]\nDistortion\n"),
        ("LM0= 0.55", "LM0= 9\n[weight-overwrite]\nWordPenalty0= x LM0= 0.55"),
        ("LM0= 0.55", "[weight-add]\nLM0= 0.55\nWordPenalty0= 9"),
        ("\n", " \t\r\n"),
    ],
    ids=lambda value: value[:24],
)
def test_what_moses_reads_alike_is_read_alike(tmp_path, old, new):
    (tmp_path / "phrase-table.gz").touch()
    assert read(tmp_path, FROM_MOSES.replace(old, new)) == read(tmp_path, FROM_MOSES)


def test_a_short_section_name_gets_a_warning(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("mosesprep"), "propagate", True)
    read(tmp_path, f"{FROM_MOSES}\n[dl]\n0\n[v]\n0\n")
    (message,) = set(caplog.messages)
    assert "[dl] has no effect, in Moses as here; write [distortion-limit]" in message


def test_flags_apply_by_their_long_and_short_names(tmp_path):
    read(tmp_path, FROM_MOSES)
    flags = ["-dl", "-1", "--stack", "7", "-weight-overwrite", "LM0= -2"]
    config = config_of(read_ini(tmp_path / "moses.ini").with_flags(flags))
    assert (config.distortion_limit, config.stack_size, config.weights["LM0"]) == (-1, 7, (-2,))


def test_without_a_distortion_limit_there_is_none(tmp_path):
    assert read(tmp_path, FROM_MOSES.replace("[distortion-limit]\n6", "")).distortion_limit == -1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\nDistortion\n", "\nOpSequenceModel path=x\n", "the feature OpSequenceModel"),
        ("PhraseDictionaryMemory", "PhraseDictionaryCompact", "feature PhraseDictionaryCompact"),
        ("\nDistortion\n", "\nKENLM path=x\n", "a second KENLM"),
        ("type=wbe-msd", "type=hier-mslr", "type=hier-mslr"),
        (" factor=0", " factor=1", "KENLM with factor=1"),
        ("[weight]", "[xml-input]\nexclusive\n[weight]", "xml-input"),
        ("[weight]", "[search-algorithm]\n3\n[weight]", "search-algorithm"),
        ("[weight]", "[stak]\n5\n[weight]", "did you mean stack"),
        ("[weight]", "[drop-unknown]\n1\n[weight]", "drop-unknown"),
        ("\n", "\r", "not CR"),
        ("0 T 0", "0 T 0\n0 G 0", "mapping"),
        ("path=phrase-table", "path=my tables/phrase-table", "cannot hold spaces"),
        ("path=phrase-table.gz", "", "has no path"),
        ("LM0= 0.55", "", "0 values for LM0"),
        ("LM0= 0.55", "LM0= 0,55", "a weight of LM0"),
        ("LM0= 0.55", "LM0= 0.55\nLM1= 1", "names LM1"),
        ("[distortion-limit]\n6", "[distortion-limit]\nsix", "distortion-limit"),
        (FROM_MOSES, "", "no PhraseDictionaryMemory"),
        (FROM_MOSES, "xin chào", "is this a moses.ini"),
    ],
    ids=lambda value: value[:24],
)
def test_what_we_cannot_use_is_refused_by_name(tmp_path, old, new, message):
    with pytest.raises(MosesprepError, match=message):
        read(tmp_path, FROM_MOSES.replace(old, new))


def test_a_path_that_moses_would_split_is_refused(tmp_path):
    config = default_config(tmp_path / "my tables/phrases", tmp_path / "lm")
    with pytest.raises(MosesprepError, match="cannot hold a space"):
        write_config(config, tmp_path / "moses.ini")
    assert not list(tmp_path.iterdir())
