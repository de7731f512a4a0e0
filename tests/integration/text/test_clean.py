import pytest


@pytest.fixture
def corpus(tmp_path):
    def write(english, vietnamese):
        (tmp_path / "in.en").write_text(english, "utf-8")
        (tmp_path / "in.vi").write_text(vietnamese, "utf-8")
        return tmp_path / "in"

    return write


def test_a_pair_with_a_blank_side_is_dropped_from_both_and_counted(run, corpus, tmp_path):
    stem = corpus("Hi.\n\nGo.\n", "Chào.\nỪ.\nĐi.\n")
    outcome = run("clean", stem, "en", "vi", tmp_path / "out", 1, 80, tmp_path / "kept")
    assert "kept 2 of 3 pairs; dropped: 1 empty" in outcome.err
    written = [(tmp_path / name).read_text("utf-8") for name in ("out.en", "out.vi", "kept")]
    assert written == ["Hi.\nGo.\n", "Chào.\nĐi.\n", "1\n3\n"]


def test_each_reason_has_its_count(run, corpus, tmp_path):
    english = ["a  b", "a b", "a", "a " * 31, "a " * 19, "a " + "x" * 1001]
    stem = corpus("\n".join(english), "c d\n" * 6)
    outcome = run("clean", "--dedup", stem, "en", "vi", tmp_path / "out", 2, 30)
    for reason in ("duplicate", "too short", "too long", "length ratio", "overlong token"):
        assert f"1 {reason}" in outcome.err
    assert (tmp_path / "out.en").read_text() == "a b\n"


def test_unequal_sides_write_nothing(run, corpus, tmp_path):
    outcome = run("clean", corpus("a\nb\n", "c\n"), "en", "vi", tmp_path / "out", 1, 80)
    assert outcome.status == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.en", "in.vi"]


def test_the_input_is_not_overwritten(run, corpus):
    stem = corpus("a\n\n", "b\nc\n")
    assert "is an input too" in run("clean", stem, "en", "vi", stem, 1, 80).err
    assert stem.with_suffix(".vi").read_text() == "b\nc\n"


@pytest.mark.parametrize("rest", ["", "Go | stay\n"])
def test_a_pipe_in_the_first_line_does_not_make_factors(run, corpus, tmp_path, rest):
    stem = corpus("Home|News\n" + rest, "Nhà|Tin\n" + rest)
    run("clean", stem, "en", "vi", tmp_path / "out", 1, 80)
    assert (tmp_path / "out.en").read_text() == f"Home|News\n{rest}".replace("|", "&#124;")
