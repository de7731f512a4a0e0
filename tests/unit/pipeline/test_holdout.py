from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.pipeline import holdout
from mosesprep.pipeline.holdout import hold_out
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.pairs import read_parallel


def line(language, number):
    """In letters, since sentences that differ only in digits are the same."""
    return f"{language} {''.join('abcdefghij'[int(digit)] for digit in str(number))}"


def corpus(stem, numbers):
    for language in ("en", "vi"):
        write_lines(f"{stem}.{language}", (line(language, number) for number in numbers))
    return stem


def split(folder, *stems, **options):
    hold_out(stems, ["en", "vi"], folder / "rest", [folder / "dev", folder / "test"], **options)
    names = "rest", "dev", "test"
    return [list(read_parallel(folder / f"{name}.en", folder / f"{name}.vi")) for name in names]


@settings(max_examples=15)
@given(st.sets(st.integers(0, 999), min_size=20, max_size=300))
def test_each_pair_goes_to_one_place_even_if_repeated(tmp_path, numbers):
    rest, dev, test = split(tmp_path, *(corpus(tmp_path / name, numbers) for name in "ab"))
    assert min(len(dev), len(test)) >= 2
    assert len(rest) == 2 * len(set(rest))
    assert sorted([*set(rest), *dev, *test]) == sorted(
        (line("en", n), line("vi", n)) for n in numbers
    )


def test_more_data_moves_no_sentence_out_of_its_set(tmp_path):
    first = corpus(tmp_path / "a", range(1000))
    _, dev, test = split(tmp_path, first)
    _, later_dev, later_test = split(tmp_path, corpus(tmp_path / "b", range(1000, 3000)), first)
    assert 35 < len(dev) < 65
    assert set(dev) < set(later_dev)
    assert set(test) < set(later_test)


def test_an_update_keeps_full_sets_as_they_were(tmp_path, monkeypatch):
    monkeypatch.setattr(holdout, "LARGEST_SET", 20)
    first = corpus(tmp_path / "a", range(1000))
    _, *sets = split(tmp_path, first, update=True)
    date = (tmp_path / "test.en").stat().st_mtime_ns
    rest, *later = split(tmp_path, first, corpus(tmp_path / "b", range(1000, 5000)), update=True)
    assert (len(rest), later) == (4960, sets)
    assert (tmp_path / "test.en").stat().st_mtime_ns == date


def test_a_sentence_is_known_in_any_spelling_and_inside_a_paragraph(tmp_path):
    sentence = "Họ xoá “tệp” của anh ấy trong buổi chiều hôm qua."
    copies = [
        normalize("NFD", sentence.upper()),
        "họ xóa &quot; tệp &quot; của anh ấy trong buổi chiều hôm qua .",
        f"Trời mưa. {sentence} Rồi thôi.",
    ]
    write_lines(tmp_path / "test.vi", [sentence, ""])
    write_lines(tmp_path / "lm.vi", [*copies, "Trời mưa.", "..."])
    hold_out([tmp_path / "lm"], ["vi"], tmp_path / "rest", exclude=[("test", tmp_path / "test.vi")])
    assert list(read_lines(tmp_path / "rest.vi")) == ["Trời mưa.", "..."]


def left_in(folder, test, lines):
    write_lines(folder / "test.en", [test])
    write_lines(folder / "lm.en", lines)
    hold_out([folder / "lm"], ["en"], folder / "rest", exclude=[("test", folder / "test.en")])
    return list(read_lines(folder / "rest.en"))


@pytest.mark.parametrize(
    ("test", "copy"),
    [
        ("Prices rose by 3.5% in 2019.", "Prices rose by 12 % in 1987 ."),
        ("He came 1st.", "He came 22nd."),
        ("Write to help@example.org today.", "Write to sales@shop.vn today."),
        ("See example.org/help now.", "See example.org / help now ."),
        ("The A320 landed.", "The B747 landed."),
        ("Open %s first.", "Open {name} first."),
        ("Press Save.", 'Press <a href="x y">Save</a>.'),
        ("Thank you.", "She smiled. Thank you. Then she left."),
        ("Thank you.", "“Thank you,” she said."),
        ("I don't know.", "He said : &apos; I don &apos;t know &apos;"),
        ("Ask Mr. Ba.", "- Who knows? - Ask Mr. Ba!"),
        (
            "The minister resigned on Monday evening.",
            "So the minister resigned on Monday evening too",
        ),
        ("Đi đâu đó?", "di dau do"),
    ],
)
def test_a_line_that_the_engine_would_read_as_holding_a_test_sentence_goes(tmp_path, test, copy):
    assert left_in(tmp_path, test, [copy, "It rains."]) == ["It rains."]


@pytest.mark.parametrize("test", ["No.", "Tom!", "12"])
def test_a_short_test_sentence_does_not_cost_every_line_with_its_words(tmp_path, test):
    lines = ["No one came.", "No, not Tom.", "Tom's here.", "Tom &apos;s gone .", "Page 12.", "7"]
    assert left_in(tmp_path, test, lines) == lines


WORDS = st.lists(st.sampled_from(["a", "be", "sea", "đêm", "every"]), max_size=12).map(" ".join)


@given(WORDS, WORDS, WORDS)
def test_a_quoted_test_sentence_of_any_length_is_found_anywhere(tmp_path, before, test, after):
    assert left_in(tmp_path, f"{test} end.", [f'{before} "{test} end" {after}']) == []


def test_an_update_keeps_a_set_whose_sentences_differ_only_in_numbers(tmp_path):
    stem = corpus(tmp_path / "a", range(100))
    for language in ("en", "vi"):
        pages = [f"Page {number} {language}" for number in range(4)]
        write_lines(f"{stem}.{language}", [*read_lines(f"{stem}.{language}"), *pages])
        write_lines(tmp_path / f"test.{language}", pages[2:])
    rest, dev, test = split(tmp_path, stem, update=True)
    assert (len(rest + dev), [row[0] for row in test]) == (100, ["Page 2 en", "Page 3 en"])


def test_too_few_pairs_are_refused(tmp_path):
    with pytest.raises(MosesprepError, match="only 5 distinct"):
        split(tmp_path, corpus(tmp_path / "a", range(5)))


@pytest.mark.parametrize("update", [False, True])
@pytest.mark.parametrize("sets", [["rest"], ["dev", "dev"]])
def test_one_stem_cannot_take_two_outputs(tmp_path, sets, update):
    stems, held = [corpus(tmp_path / "a", range(200))], [tmp_path / name for name in sets]
    with pytest.raises(MosesprepError, match="named for two outputs"):
        hold_out(stems, ["en", "vi"], tmp_path / "rest", held, update=update)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.en", "a.vi"]
