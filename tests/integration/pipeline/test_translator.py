import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.translator import Translator
from mosesprep.smt.builtin import BuiltinEngine
from mosesprep.text.lines import read_lines
from tests.examples.codes import CODES, unseen_codes


@pytest.fixture(scope="module", params=["both", "full"])
def translator(default_systems, request):
    return Translator(default_systems.folder, request.param)


@pytest.mark.parametrize("system", ["baseline", "both", "full"])
def test_raw_text_gets_the_translation_that_was_scored(default_systems, system):
    sources = read_lines(default_systems.corpus / "test.en")
    scored = read_lines(default_systems.folder / system / "test.out")
    # Only `translate` reads a bar as the edge of a table's cell.
    pairs = [pair for pair in zip(sources, scored, strict=True) if " | " not in pair[0]]
    sources, expected = zip(*pairs, strict=True)
    assert Translator(default_systems.folder, system).translate(sources) == list(expected)


def test_the_command_writes_readable_text_from_a_moved_folder(finished):
    outcome = finished.run("translate", finished.folder, stdin="I like tea.\n\nI like McQueen")
    assert outcome.out == "Tôi thích trà.\n\nTôi thích McQueen\n"


def test_threads_give_what_one_gives(default_systems, monkeypatch):
    monkeypatch.setattr(BuiltinEngine, "block_bytes", 100)
    arguments = [
        "translate",
        default_systems.folder,
        "--system=both",
        default_systems.corpus / "test.en",
    ]
    expected = default_systems.run(*arguments).out
    assert expected.count("\n") > 10
    assert default_systems.run(*arguments, "-threads", 3).out == expected


def test_an_untranslated_contraction_is_whole(default_systems):
    assert Translator(default_systems.folder, "baseline").translate(["Zorro’d"]) == ["Zorro'd"]


def test_unknown_words_come_out_as_they_went_in(translator):
    output = translator.translate("I like wombats, McQueen and zebra-striped tea.")
    assert {"wombats", "McQueen", "zebra-striped"} <= {word.strip(".,") for word in output.split()}


def test_one_string_gives_one_string(translator):
    assert translator.translate("I like tea.") == "Tôi thích trà."
    assert (
        translator.translate("I like tea.\nI like McQueen") == "Tôi thích trà.\nTôi thích McQueen"
    )


# No value here is a part of another.
VALUES = {
    **{value: value for value in ["12/05/2031", "08", "-7", "10:46", "help@example.org", "%1$s"]},
    **{value: value for value in ["https://a.vn/B_c?d=e&f", "{count}", "9 mW", "👍🏽", "<br/>"]},
    **{"3,500": "3.500", "1.234 kg": "1,234 kg", "A$6.6": "A$6,6", "<b>red</b>": "<b>đỏ</b>"},
}


@given(st.lists(st.sampled_from([*VALUES, "I like", "the car", "and", "a new house"]), max_size=8))
def test_each_value_of_the_input_is_in_the_output_once(translator, parts):
    output = translator.translate(" ".join(parts) + ".")
    for value, translated in VALUES.items():
        assert output.count(translated) == parts.count(value)
        output = output.replace(translated, "")
    assert not set(output) & set("0123456789@$<")


@given(code=st.sampled_from(CODES) | unseen_codes)
def test_any_run_that_is_no_prose_is_copied(translator, code):
    assert f" {code} " in translator.translate(f"I like the car and {code} and a new house.")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("## I like **tea**...", "## Tôi thích **trà**..."),
        ('I like <x translation="nước chè">tea</x>.', "Tôi thích nước chè."),
        ("{n, plural, other {I like tea.}}", "{n, plural, other {Tôi thích trà.}}"),
        ("I like €1.2bn.", "Tôi thích €1,2 tỷ."),
    ],
)
def test_markup_and_amounts(translator, line, expected):
    assert translator.translate(line) == expected


def test_vietnamese_is_translated_in_either_spelling_and_with_its_values(lab):
    lab.append("train.en", "delete\n" * 5)
    lab.append("train.vi", "xóa\n" * 5)
    lab.experiment("--direction=vi-en", "--systems=baseline", "--no-tune")
    output = Translator(lab.folder).translate(["xoá 1.234,5", "xóa <b>-0,5</b>"])
    assert [{*line.split()} for line in output] == [
        {"delete", "1,234.5"},
        {"delete", "<b>-0.5</b>"},
    ]
    output = Translator(lab.folder).translate(f"xoá {code}" for code in CODES)
    assert [{*line.split()} for line in output] == [{"delete", code} for code in CODES]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(MosesprepError, match="holds no experiment"):
        Translator(tmp_path)


def test_an_unknown_system_is_refused(default_systems):
    with pytest.raises(MosesprepError, match="only baseline, segmented"):
        Translator(default_systems.folder, "best")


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


def test_deleted_records_are_made_again_without_training(finished, default_systems):
    for name in ("results.json", "experiment.json"):
        (finished.folder / name).unlink()
    assert finished.experiment() == {"results.json"}
    assert finished.results["systems"] == default_systems.results["systems"]
