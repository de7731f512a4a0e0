"""The contract that every filter keeps."""

import gzip
import subprocess
import sys
import unicodedata

import pytest

from mosesprep.cli import main
from mosesprep.cli.score import SCORES

FILTERS = [
    "normalize",
    "lowercase",
    "tokenize -l en",
    "tokenize -l vi",
    "detokenize -l en",
    "detokenize -l vi",
    "prepare -l vi",
    "segment",
    "segment --tokenized",
    "desegment",
    "reorder",
    "reorder --tokenized",
]
TEXT = "Học sinh đến thư viện.\n\nShe bought a red car.\n"
PROGRAM = [sys.executable, "-m", "mosesprep"]


@pytest.fixture(params=FILTERS)
def command(request):
    return request.param.split()


def test_one_line_out_for_each_line_in(run, command):
    lines = run(*command, stdin="Trời\rmưa.\n\na\u2028b\x0cc\x85d\r\n \nlast").out.split("\n")
    assert [bool(line.strip()) for line in lines] == [True, False, True, False, True, False]


def test_saved_forms_give_the_same_output(run, command, tmp_path):
    forms = {
        "bom": TEXT.encode("utf-8-sig"),
        "wide": TEXT.replace("\n", "\r\n").encode("utf-16"),
        "packed.gz": gzip.compress(TEXT.encode()),
    }
    expected = run(*command, stdin=TEXT).out
    for name, content in forms.items():
        (tmp_path / name).write_bytes(content)
        assert run(*command, tmp_path / name).out == run(*command, stdin=content).out == expected


def test_a_bad_byte_is_an_error_with_its_line(run, command, tmp_path):
    (tmp_path / "bad.txt").write_bytes(b"a\nb\nc\xff\n")
    status, out, err = run(*command, tmp_path / "bad.txt")
    assert (status, out) == (1, "")
    assert "bad.txt, line 3" in err


def test_workers_and_batching_change_nothing(run, command, tmp_path):
    (tmp_path / "text").write_text(TEXT, "utf-8")
    together = run(*command, "-b", "-q", stdin=TEXT * 3).out
    assert run(*command, "-threads", 2, *[tmp_path / "text"] * 3).out == together


@pytest.mark.parametrize("language", ["en", "vi"])
def test_tokenize_escapes_once_and_composes_accents(run, language):
    text = unicodedata.normalize("NFD", "Lan &amp; Mai | mới [2]\n")
    tokens = run("tokenize", "-l", language, stdin=text).out
    assert tokens == "Lan &amp; Mai &#124; mới &#91; 2 &#93;\n"
    assert run("detokenize", "-l", language, stdin=tokens).out == "Lan & Mai | mới [2]\n"


def test_a_live_pipe_answers_each_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*PROGRAM, "lowercase", "-b", "-threads", "2"], **pipes) as process:
        for word in (b"A\n", b"B\n"):
            process.stdin.write(word)
            assert process.stdout.readline() == word.lower()


def test_a_closed_pipe_ends_a_filter_quietly(tmp_path):
    (tmp_path / "long").write_text("A line\n" * 500_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "lowercase", tmp_path / "long"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_filter_does_not_append_to_its_input(tmp_path):
    path = tmp_path / "text"
    path.write_text("A\n")
    with path.open("ab") as output:
        done = subprocess.run([*PROGRAM, "lowercase", path], stdout=output, stderr=subprocess.PIPE)
    assert (done.returncode, path.read_text()) == (1, "A\n")


@pytest.mark.parametrize("name", [*main.command.commands, *(f"score {kind}" for kind in SCORES)])
def test_help_has_an_example(run, name):
    status, out, _ = run(*name.split(), "--help")
    assert status == 0
    assert "Example" in out
