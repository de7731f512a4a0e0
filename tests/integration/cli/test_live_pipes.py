"""With -b, a filter answers each line while its input stays open, as a translation server needs."""

import select
import subprocess
import sys

import pytest

# Command: a line and its answer.
FILTERS = {
    "normalize": ("me\u0300o", "mèo"),
    "tokenize -l en": ("It's red.", "It &apos;s red ."),
    "tokenize -l vi": ("Xe đỏ.", "Xe đỏ ."),
    "detokenize -l vi": ("Xe đỏ .", "Xe đỏ."),
    "segment --tokenized": ("Học sinh &amp; _ .", "Học_sinh &amp; &#95; ."),
    "desegment": ("Học_sinh &amp; &#95; .", "Học sinh &amp; _ ."),
    "reorder --tokenized": ("She bought a red car .", "She bought a car red ."),
    "reorder --trees moses-xml": ('<tree label="NN"> car </tree>', "car"),
}
# Only a filter that hangs meets this limit; a first run compiles.
PATIENCE_SECONDS = 300


@pytest.mark.parametrize("command", FILTERS)
def test_each_line_is_answered_before_the_next_is_sent(command):
    program = [sys.executable, "-m", "mosesprep", *command.split(), "-b"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(program, **pipes) as process:
        # A blank line comes first: it is shorter than any byte-order mark.
        for line, answer in [("", ""), FILTERS[command]] * 2:
            process.stdin.write(f"{line}\n".encode())
            assert select.select([process.stdout], [], [], PATIENCE_SECONDS)[0]
            assert process.stdout.readline().decode() == f"{answer}\n"
        process.stdin.close()
        assert (process.stdout.read(), process.wait()) == (b"", 0)
