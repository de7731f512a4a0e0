import shutil
import subprocess
import sys

import pytest

from mosesprep import Inputs, Settings, Translator, run_experiment
from mosesprep.text.lines import read_lines, write_lines


def define(lab, text, name="systems.toml"):
    (lab.corpus / name).write_text(text, "utf-8")
    return "--define", lab.corpus / name


def systems_at_work(steps):
    return {step.partition("/")[0] for step in steps} - {"results.json"}


def test_own_systems_join_the_table_and_share_its_work(finished):
    write_lines(finished.corpus / "drop.sh", ["sed 's/ the / /g'"])
    shutil.copy(finished.corpus / "test.vi", finished.corpus / "neural.txt")
    systems = """
        [same]
        rules = "shipped"
        [no-the]
        source-command = "sh drop.sh | cat"
        [neural]
        output = "neural.txt"
    """
    steps = finished.experiment(*define(finished, systems))
    scores = finished.results["systems"]
    assert list(scores) == [
        "baseline",
        "segmented",
        "reordered",
        "both",
        "full",
        "same",
        "no-the",
        "neural",
    ]
    built_in = {"baseline", "segmented", "reordered", "both", "full"}
    assert systems_at_work(steps).isdisjoint({*built_in, "lm"})
    assert [step for step in steps if "phrase-table" in step] == ["no-the/phrase-table.gz.mmap"]
    assert scores["same"]["bleu"] == scores["reordered"]["bleu"]
    assert scores["neural"]["bleu"] == 100
    assert not any(" the " in line for line in read_lines(finished.folder / "no-the/text/train.en"))
    source, scored = finished.corpus / "test.en", finished.folder / "no-the/test.out"
    translations = Translator(finished.folder, "no-the").translate(list(read_lines(source)))
    assert translations == list(read_lines(scored))
    assert "can run" in finished.run("translate", finished.folder, "--system", "neural").err

    later = define(finished, '[copy]\noutput = "test.en"', "later.toml")
    assert systems_at_work(finished.experiment(*later, "--systems", "copy")) == {"copy"}
    assert list(finished.results["systems"]) == [*scores, "copy"]

    shutil.rmtree(finished.folder / "same")
    write_lines(finished.corpus / "drop.sh", ["exit 3"])
    assert finished.experiment("--systems", "baseline") == {"results.json"}
    assert "same" not in finished.results["systems"]
    assert finished.run(*finished.arguments()).status == 1  # The edited script runs again.


def test_a_target_command_is_undone_and_a_language_model_is_a_systems_own(lab):
    write_lines(lab.corpus / "more.vi", ["Con ngựa vằn ngủ ở Zambia."])
    systems = """
        [marked]
        target-command = "sed 's/thích/zzz/g'"
        output-command = "sed 's/zzz/thích/g'"
        lm-text = "more.vi"
    """
    lab.experiment(*define(lab, systems), "--systems", "marked", "--no-tune")
    assert "zzz" in (lab.folder / "marked/test.decoded").read_text("utf-8")
    assert "zzz" not in (lab.folder / "marked/test.out").read_text("utf-8")
    (model,) = lab.folder.glob("lm/*.arpa.gz")
    assert any("zambia" in line for line in read_lines(model))
    assert lab.run("translate", lab.folder, stdin="I like tea.").out == "Tôi thích trà.\n"


REVERSIBLE = {
    # As SentencePiece marks words, and spells what it does not know in bytes.
    "pieces": (
        r"sed -E 's/(^| )/ ▁/g; s/(▁[a-z]{2})([a-z])/\1 \2/g; s/[&#;@._]/ & /g; s/x/ <0x78> /g'",
        "sed 's/<0x78>/x/g; s/ //g; s/▁/ /g'",
    ),
    "cipher": ("tr 'a-z0-9' 'N-ZA-M5-90-4'", "tr 'N-ZA-M5-90-4' 'a-z0-9'"),
}


def test_escapes_and_values_survive_a_reversible_filter(finished, sample):
    systems = "".join(
        f"[{name}]\nsource-command = '''{do} '''\ntarget-command = '''{do} '''\n"
        f"output-command = '''{undo} '''\n"
        for name, (do, undo) in REVERSIBLE.items()
    )
    finished.experiment(*define(finished, systems), "--systems", "pieces,cipher")
    assert "▁" in (finished.folder / "pieces/test.decoded").read_text("utf-8")
    assert finished.results["systems"]["pieces"]["bleu"] > 70
    line = 'I like "tea" & coffee, at giúp@example.org or max_len, for <b>25</b> days.'
    prose = list(read_lines(sample / "test.en"))
    for name in REVERSIBLE:
        translator = Translator(finished.folder, name)
        scored = list(read_lines(finished.folder / name / "test.out"))
        assert translator.translate(prose) == scored[: len(prose)]
        translation = translator.translate(line)
        for kept in ('"', "&", "giúp@example.org", "max_len", "<b>25</b>", ";"):
            assert translation.count(kept) == line.count(kept), translation
    # One piece for each word changes nothing for the engine.
    assert scored == list(read_lines(finished.folder / "baseline/test.out"))


def test_a_command_is_judged_by_its_output(finished):
    def edit(name, *script):
        write_lines(finished.corpus / name, script)
        return finished.experiment(*options)

    systems = """
        [own]
        source-command = "sed --file=drop.sed"
        target-command = "sed 's/thích/zzz/g'"
        output-command = 'sed -f"$PWD/undo.sed"'
    """
    options = *define(finished, systems), "--systems", "own"
    write_lines(finished.corpus / "undo.sed", ["s/zzz/thích/g"])
    edit("drop.sed", "s/the //g")
    assert edit("drop.sed", "# The same.", "s/the //g") == set()
    assert "up to date" in finished.outcome.err
    steps = edit("undo.sed", "s/zzz/mê/g")
    assert "own/test.out" in steps
    assert not [step for step in steps if step.endswith((".ini", ".mmap"))]
    assert " mê " in (finished.folder / "own/test.out").read_text("utf-8")

    write_lines(finished.corpus / "drop.sed", ["s/the //g; s/tea/coffee/g"])
    subprocess.run(["make", "-C", finished.folder], check=True, capture_output=True)
    assert "tea " not in (finished.folder / "own/text/train.en").read_text("utf-8")
    assert not any("tea " in line for line in read_lines(finished.folder / "own/phrase-table.gz"))


def test_a_project_moves_with_its_commands_and_a_folder_without_them(lab, tmp_path):
    lab.corpus = lab.corpus.rename(tmp_path / "project")
    lab.folder = lab.corpus / "out"
    write_lines(lab.corpus / "drop.sed", ["s/ the / /g"])
    systems = '[own]\nsource-command = "sed -f drop.sed"'
    lab.experiment(*define(lab, systems), "--systems", "own", "--no-tune")

    def translate():
        return lab.run("translate", lab.folder, stdin="I like tea.").out

    lab.corpus = lab.corpus.rename(tmp_path / "moved")
    lab.folder = lab.corpus / "out"
    assert translate() == "Tôi thích trà.\n"
    steps = lab.experiment(*define(lab, systems), "--systems", "own", "--no-tune")
    assert systems_at_work(steps) == set()
    lab.folder = lab.folder.rename(tmp_path / "alone")
    assert translate() == "Tôi thích trà.\n"


def test_a_failing_system_leaves_the_finished_ones_usable(finished):
    before = finished.results["systems"]
    broken = define(finished, '[own]\nsource-command = "head -n 1"')
    outcome = finished.run(*finished.arguments(*broken))
    assert (outcome.status, "names them again: own" in outcome.err) == (1, True)
    assert finished.results["systems"] == before
    assert (finished.folder / "report.html").exists()
    assert finished.run("translate", finished.folder, stdin="I like tea.").out == "Tôi thích trà.\n"
    assert systems_at_work(finished.experiment()) == set()


def test_an_interrupted_new_system_leaves_the_reports(finished):
    stop = define(finished, """[own]\nsource-command = 'kill -9 "$(cat pid)"; cat'""")
    script = 'echo $$ > "$0/pid"; exec "$@"'
    command = [sys.executable, "-m", "mosesprep", *finished.arguments(*stop)]
    process = subprocess.run(["sh", "-c", script, finished.corpus, *command], capture_output=True)
    assert process.returncode == -9
    assert finished.run("translate", finished.folder, stdin="I like tea.").out == "Tôi thích trà.\n"


def test_moses_options_reach_moses(lab, stand_in_moses):
    systems = '[osm]\nrules = "full"\nmoses-options = "-osm 4 -max-phrase-length 3 -stack 33"'
    lab.experiment(*define(lab, systems), "--systems", "osm", "--tuning-rounds", 1)
    assert "--max-phrase-length=3" in stand_in_moses.calls("train-model.perl")[0]
    assert len(stand_in_moses.calls("OSM-Train.perl")) == 1
    assert len(stand_in_moses.calls("mert-moses.pl")) == 1
    assert "OpSequenceModel" in stand_in_moses.received("moses")[-1]
    assert "[stack]\n33" in stand_in_moses.received("moses")[-1]
    assert lab.results["systems"]["osm"]["bleu"] > 70


def test_systems_made_with_other_data_leave_the_table(finished):
    shutil.copy(finished.corpus / "test.vi", finished.corpus / "neural.txt")
    finished.experiment(*define(finished, '[neural]\noutput = "neural.txt"'))
    lines = list(read_lines(finished.corpus / "test.en"))
    write_lines(finished.corpus / "test.en", ["Cats sleep.", *lines[1:]])
    finished.experiment("--systems", "baseline")
    assert list(finished.results["systems"]) == ["baseline"]
    assert (
        "other data or settings: segmented, reordered, both, full, neural" in finished.outcome.err
    )


def test_python_takes_one_item_for_a_list_and_goes_on_with_a_folder(lab):
    (lab.corpus / "own.toml").write_text('[own]\noutput = "test.vi"')
    train, dev, test = (str(lab.corpus / name) for name in ("train", "dev", "test"))
    inputs = Inputs(train=train, dev=dev, tests=test, define=lab.corpus / "own.toml")
    assert list(run_experiment(inputs, lab.folder, Settings(systems="own"))["systems"]) == ["own"]
    (lab.corpus / "own.toml").write_text('[second]\noutput = "test.en"')
    results = run_experiment(Inputs(define=lab.corpus / "own.toml"), lab.folder)
    assert list(results["systems"]) == ["own", "second"]
    assert Inputs(books=("a.pdf", "b.pdf")).books == (("a.pdf", "b.pdf"),)
    with pytest.raises(TypeError, match="pairs"):
        Inputs(books="ab")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "defines no system"),
        ("[a]\nrules = shipped", "line 2"),
        ('rules = "shipped"', "belongs to no system"),
        ('[a]\nrule = "learn"', "did you mean rules?"),
        ("[a]\nsource-command = 3", "text in quotes"),
        ('[a]\nsegmentation = "all"', "choose from links, words"),
        ('[a]\nrules = "absent.rules"', "absent.rules; rules are a file or"),
        ('[a]\noutput = "test.vi"\nrules = "learn"', "no other key"),
        ('[a]\noutput = "train.vi"', "422 lines, but the test set has 40"),
        ('[a]\nmoses-options = "-stak 5"', "-stack"),
        ('["$(shell x)"]', "letters, digits"),
        ("[v1.2]", "letters, digits"),
        ("[Baseline]", "taken"),
        ("[lm]", "taken"),
    ],
)
def test_a_faulty_definition_is_refused_before_any_work(lab, text, message):
    outcome = lab.run(*lab.arguments(*define(lab, text)))
    assert (outcome.status, message in outcome.err) == (1, True), outcome.err
    assert not lab.folder.exists()


@pytest.mark.parametrize(
    ("command", "message"), [("head -n 1", "wrote 1 lines for 2"), ("false | cat", "status 1")]
)
def test_a_filter_that_fails_or_loses_lines_is_named(run, tmp_path, command, message):
    write_lines(tmp_path / "script", [command])
    outcome = run("run-filter", tmp_path / "script", stdin="a\nb\n")
    assert (outcome.status, outcome.out) == (1, "")
    assert f"`{command}`" in outcome.err
    assert message in outcome.err


def test_an_empty_script_is_a_filter_that_loses_its_lines(run, tmp_path):
    (tmp_path / "script").touch()
    assert "it wrote 0 lines for 2" in run("run-filter", tmp_path / "script", stdin="a\nb\n").err
