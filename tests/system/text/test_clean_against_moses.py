"""`clean` beside clean-corpus-n.perl: its known answers always, and live where Moses is built."""

import subprocess

import pytest

# English, Vietnamese, and what Moses's cleaner keeps with MAX 30 and ratio 1.16.
AWKWARD = [
    (" a \t b\r", "c\xa0d\u3000", ("a b", "c d")),
    ("a\u2028b\x85c", "d\x0be\x0cf", ("a b c", "d e f")),
    ("a\rb", "c\u200b d", ("a b", "c\u200b d")),
    ("\xa0", "a", None),
    ("&#124; [x] <", "<s> & _", ("&#124; [x] <", "<s> & _")),
    ("ệ" * 1000, "a", ("ệ" * 1000, "a")),
    ("a", "ệ" * 1001, None),
    ("a " * 29, "b " * 25, (" ".join("a" * 29), " ".join("b" * 25))),
    ("a " * 25, "b " * 30, None),
    ("a " * 31, "b " * 30, None),
    ("no", "newline", ("no", "newline")),
]
FACTORED = [
    ("a|X b|Y", "c d", ("a|X b|Y", "c d")),
    ("a" * 1000 + "|X", "c", ("a" * 1000 + "|X", "c")),
    ("a|" + "X" * 1001, "c", None),
]


@pytest.fixture(params=["mosesprep", "moses"])
def cleaner(request, run):
    if request.param == "mosesprep":
        return run
    script = request.getfixturevalue("moses") / "scripts/training/clean-corpus-n.perl"
    return lambda _, *arguments: subprocess.run([script, *arguments], check=True)


def check(cleaner, folder, rows):
    for side, language in enumerate(["en", "vi"]):
        (folder / f"in.{language}").write_bytes("\n".join(row[side] for row in rows).encode())
    files = [folder / "in", "en", "vi", folder / "out", "1", "30", folder / "out.kept"]
    outcome = cleaner("clean", "-ratio", "1.16", *files)
    kept = [(*row[2], number) for number, row in enumerate(rows, 1) if row[2]]
    for column, ending in enumerate(["en", "vi", "kept"]):
        expected = "".join(f"{row[column]}\n" for row in kept)
        assert (folder / f"out.{ending}").read_bytes().decode() == expected
    return outcome


@pytest.mark.parametrize("rows", [AWKWARD, FACTORED], ids=["awkward", "factored"])
def test_both_cleaners_write_the_same(cleaner, tmp_path, rows):
    check(cleaner, tmp_path, rows)


def test_a_stray_pipe_in_the_first_line_is_escaped(run, tmp_path):
    rows = [("a |", "c d", ("a &#124;", "c d")), ("e|f", "g", ("e&#124;f", "g"))]
    check(run, tmp_path, rows)


def test_factors_survive_a_blank_first_line_and_a_blank_factor_is_dropped(run, tmp_path):
    outcome = check(run, tmp_path, [("", "", None), *FACTORED, ("a||X", "c", None)])
    assert "1 blank factor" in outcome.err
