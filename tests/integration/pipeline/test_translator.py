import json

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.translator import Translator
from mosesprep.smt.builtin import BuiltinEngine
from mosesprep.text.lines import read_lines


@pytest.mark.parametrize("system", ["baseline", "both"])
def test_raw_text_gets_the_translation_that_was_scored(four_systems, system):
    lines = Translator(four_systems.folder, system).translate(
        read_lines(four_systems.corpus / "test.en")
    )
    expected = list(read_lines(four_systems.folder / system / "test.out"))
    assert lines == expected


def test_the_command_writes_readable_text_from_a_moved_folder(finished):
    outcome = finished.run("translate", finished.folder, stdin="I like tea.\n\nI like McQueen")
    assert outcome.out == "Tôi thích trà.\n\nTôi thích McQueen\n"


def test_threads_give_what_one_gives(four_systems, monkeypatch):
    monkeypatch.setattr(BuiltinEngine, "block_bytes", 100)
    arguments = ["translate", four_systems.folder, "--system=both", four_systems.corpus / "test.en"]
    expected = four_systems.run(*arguments).out
    assert expected.count("\n") > 10
    assert four_systems.run(*arguments, "-threads", 3).out == expected


def test_an_untranslated_contraction_is_whole(four_systems):
    assert Translator(four_systems.folder).translate(["Zorro’d"]) == ["Zorro'd"]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(MosesprepError, match="holds no experiment"):
        Translator(tmp_path)


def test_an_unknown_system_is_refused(four_systems):
    with pytest.raises(MosesprepError, match="only baseline, segmented"):
        Translator(four_systems.folder, "best")


def test_a_newer_experiment_is_named_as_such(finished):
    record = json.dumps(finished.results | {"format_version": 99})
    (finished.folder / "results.json").write_text(record)
    with pytest.raises(MosesprepError, match="newer mosesprep"):
        Translator(finished.folder)


@pytest.mark.parametrize("content", ["", '{"format_version": 1}'])
@pytest.mark.parametrize(
    ("name", "command"), [("results.json", "translate"), ("experiment.json", "report")]
)
def test_a_damaged_record_is_named(finished, name, command, content):
    (finished.folder / name).write_text(content)
    assert f"{name} is damaged" in finished.run(command, finished.folder).err


def test_deleted_records_are_made_again_without_training(finished, four_systems):
    for name in ("results.json", "experiment.json"):
        (finished.folder / name).unlink()
    assert finished.experiment() == {"results.json"}
    assert finished.results["systems"] == four_systems.results["systems"]
