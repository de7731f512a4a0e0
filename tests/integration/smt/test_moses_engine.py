"""The calls to Moses, answered by a stand-in. tests/system/smt makes them to a real one."""

import lzma
import re
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.smt.engines import get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.smt.moses.programs import TRAIN
from mosesprep.text.lines import read_lines, write_lines
from tests.fixtures.moses_programs import BINARY_LM

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
CORPUS = [RECORDED / name for name in ("train.en", "train.vi", "train.links")]
LINES = list(read_lines(RECORDED / "input.en"))[-5:]
MOSES = get_engine("moses")


@pytest.fixture
def model(tmp_path):
    """The recorded moses.ini, in a folder whose name shells dislike."""
    return shutil.copytree(RECORDED, tmp_path / "mô hình $(x) #1") / "moses.ini"


def extend(ini, features, weights):
    text = ini.read_text("utf-8").replace("\nDistortion\n", f"\nDistortion\n{features}\n")
    ini.write_text(f"{text}\n{weights}\n", "utf-8")


def test_options_reach_training_and_the_decoder(run, stand_in_moses, tmp_path):
    options = (
        "--moses-options=-osm 4 -max-phrase-length 5 -score-options '--KneserNey' -mbr -s 50 "
        "-reordering hier-mslr-bidirectional-fe -feature-add PhraseLengthFeature"
    )
    lm, ini = tmp_path / "lm.arpa.gz", tmp_path / "moses.ini"
    for command in [
        ["build-lm", "--engine=moses", CORPUS[1], "-o", lm],
        ["build-tables", "--engine=moses", options, *CORPUS, "-o", tmp_path],
        ["configure", "--tables", tmp_path, "--lm", lm, options, "-o", ini],
    ]:
        assert run(*command).status == 0
    (training,), (osm,) = map(stand_in_moses.calls, ["train-model.perl", "OSM-Train.perl"])
    assert training[-4:-1] == [
        "--max-phrase-length=5",
        "--score-options=--KneserNey",
        "--reordering=hier-mslr-bidirectional-fe",
    ]
    assert "GoodTuring" not in " ".join(training)
    assert osm[osm.index("--order") + 1] == "4"

    assert "mẹ" in MOSES.load(read_ini(ini)).translate(["my mother"])[0]
    (received,) = stand_in_moses.received("moses")
    for part in (
        "[minimum-bayes-risk]\ntrue",
        "[stack]\n50",
        "[search-algorithm]\n1",
        "num-features=8 type=hier-mslr-bidirectional-fe-allff",
        "OpSequenceModel name=OpSequenceModel0 num-features=5",
        "\nPhraseLengthFeature\n",
    ):
        assert part in received


def test_both_engines_answer_in_one_form(stand_in_moses, model):
    ours, theirs = (get_engine(name).load(read_ini(model)) for name in ("builtin", "moses"))
    assert theirs.translate(LINES) == ours.translate(LINES)
    marked = ours.translate(LINES, report_segmentation=True)
    assert theirs.translate(LINES, report_segmentation=True) == marked
    assert list(theirs.n_best_lists(LINES, 3)) == list(ours.n_best_lists(LINES, 3))
    assert theirs.translate([]) == []
    assert "LM0= 0.55" in MOSES.show_weights(read_ini(model))


def test_word_links_count_in_the_sentence_under_mbr_too(stand_in_moses, model):
    models = [MOSES.load(read_ini(model).with_flags(flags)) for flags in ([], ["-mbr"])]
    plain, chosen = (found.translate(LINES, print_alignment_info=True) for found in models)
    assert chosen == plain
    assert plain[-3:-1] == [" ||| ", "zebra ||| 0-0"]


def test_tuning_keeps_what_only_moses_knows_and_counts_syllables(run, stand_in_moses, model):
    folder = model.parent
    (folder / "osm$1.bin").write_bytes(BINARY_LM)
    extend(
        model,
        "OpSequenceModel name=OSM0 num-features=5 path=osm$1.bin\nKENLM name=LM1 path=osm$1.bin",
        "OSM0= 1 2 3 4 5\nLM1= 0.25\n[minimum-bayes-risk]\n1",
    )
    write_lines(folder / "dev.en", ["my mother is a teacher ."])
    write_lines(folder / "dev.vi", ["Mẹ tôi là giáo_viên ."])
    texts = ["--source", folder / "dev.en", "--reference", folder / "dev.vi", "--rounds=1"]
    output = folder / "tuned/moses.ini"
    assert "give --engine moses" in run("tune", "-f", model, *texts, "-o", output).err
    assert run("tune", "--engine=moses", "-f", model, *texts, "-o", output).status == 0

    assert stand_in_moses.received("mert-moses.pl", "reference0") == ["mẹ tôi là giáo viên .\n"]
    assert "OpSequenceModel name=OSM0" in stand_in_moses.received("mert-moses.pl")[0]
    before, after = read_ini(model), read_ini(output)
    assert [path.resolve() for path in after.files] == before.files
    assert after.weights.keys() == before.weights.keys()
    assert after.is_on("minimum-bayes-risk")


def test_tuning_returns_the_run_with_the_best_score_even_if_it_is_the_last(stand_in_moses, model):
    script = ["mkdir mert"]
    for run, output in enumerate(["a b c x e f", "a x", "a_b c_d e f"], 1):
        script += [f"echo {output} > mert/run{run}.out"]
        script += [f"printf '[weight]\\nLM0= {run}\\n' > mert/run{run}.moses.ini"]
    stand_in_moses.replace("scripts/training/mert-moses.pl", "\n".join(script))
    weights = MOSES.tune(read_ini(model), ["x"], [["a b_c d e f"]], rounds=5, seed=0, threads=1)
    assert weights == {**read_ini(model).weights, "LM0": (3,)}


def test_moses_keeps_its_own_search_and_gets_files_that_it_can_read(stand_in_moses, model):
    table = "\n".join(read_lines(RECORDED / "phrase-table.gz")).encode()
    model.with_name("phrases.xz").write_bytes(lzma.compress(table + b"\n", preset=0))
    text = model.read_text().replace("phrase-table.gz", "phrases.xz").replace("fe.gz", "fe")
    model.write_text(text)
    assert "mẹ" in MOSES.load(read_ini(model)).translate(["my mother"])[0]
    (received,) = stand_in_moses.received("moses")
    assert "search-algorithm" not in received
    assert ".xz" not in received


@pytest.mark.parametrize(
    ("flags", "binary", "filtered"),
    [([], False, True), (["-max-phrase-length", "12"], False, False), ([], True, False)],
)
def test_tables_are_filtered_only_where_nothing_is_lost(
    stand_in_moses, model, flags, binary, filtered
):
    stand_in_moses.replace("bin/moses", "echo")
    if binary:
        Path(f"{next(model.parent.glob('reordering*'))}.minlexr").touch()
    MOSES.load(read_ini(model).with_flags(flags)).translate(["a"])
    assert bool(stand_in_moses.calls("filter-model-given-input.pl")) == filtered


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("echo Loading it >&2; echo out of memory >&2; exit 3", "status 3:\nout of memory"),
        ("echo one line", "wrote 1 lines for 2"),
    ],
)
def test_a_failure_of_moses_is_an_error(stand_in_moses, model, command, message):
    stand_in_moses.replace("bin/moses", command)
    with pytest.raises(MosesprepError, match=message):
        MOSES.load(read_ini(model)).translate(["a", "b"])


@pytest.mark.parametrize("program", ["score", "consolidate", "sort"])
def test_a_failure_that_the_script_passes_over_leaves_no_tables(
    run, stand_in_moses, tmp_path, program
):
    call = "sort --absurd" if program == "sort" else f'"$(dirname "$0")/../../bin/{program}"'
    stand_in_moses.replace(TRAIN, f"{call} | gzip > model/phrase-table.gz")
    stand_in_moses.replace(f"bin/{program}", "echo 'out of memory' >&2; exit 2")
    outcome = run("build-tables", "--engine=moses", *CORPUS, "-o", tmp_path)
    assert (outcome.status, f"{program} failed with status 2" in outcome.err) == (1, True)
    assert ("absurd" if program == "sort" else "out of memory") in outcome.err
    assert not any(tmp_path.iterdir())


def test_a_program_that_hangs_on_a_full_disk_is_ended(run, stand_in_moses, tmp_path, monkeypatch):
    stand_in_moses.replace(TRAIN, "sleep 600 | cat")  # Both hold the pipe that is read to its end.
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    outcome = run("build-tables", "--engine=moses", *CORPUS, "-o", tmp_path)
    assert f"error: {Path(tempfile.gettempdir()).resolve()}: No space left" in outcome.err


def test_what_cannot_work_is_refused_before_any_work(stand_in_moses, model):
    MOSES.check(tuning=True, moses_options="-osm -lm 0:3:order-3.arpa.gz:8", folder=model.parent)
    with pytest.raises(MosesprepError, match="KENLN is not registered"):
        MOSES.check(moses_options="-feature-add KENLN")
    with pytest.raises(MosesprepError, match="need --engine moses"):
        get_engine("builtin").check(moses_options="-mbr")
    with pytest.raises(MosesprepError, match="writes a file"):
        MOSES.load(read_ini(model).with_flags(["-osg", "graph"]))
    model.with_name("order-5.arpa.gz").unlink()
    with pytest.raises(MosesprepError, match=re.escape("order-5.arpa.gz does not exist")):
        MOSES.load(read_ini(model))
    (stand_in_moses.root / "bin/generateSequences").unlink()
    MOSES.check(tuning=True)
    with pytest.raises(MosesprepError, match="lacks these programs: bin/generateSequences"):
        MOSES.check(moses_options="-osm")
