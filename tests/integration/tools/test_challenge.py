from collections import Counter

import pytest

from tools.benchmarks.challenge.conditions import holds
from tools.benchmarks.challenge.sentences import DEVELOPMENT, HELD_BACK, read_sentences

FILES = pytest.mark.parametrize("path", [DEVELOPMENT, HELD_BACK], ids=lambda path: path.stem)


def passing_lines(path, translate):
    """Only line numbers reach the assertions, so that a failure shows no held-back sentence."""
    numbered = enumerate(read_sentences(path), 2)
    return {number: not sentence.faults(translate(sentence)) for number, sentence in numbered}


@FILES
def test_every_reference_passes(path):
    passes = passing_lines(path, lambda sentence: sentence.reference)
    assert [number for number in passes if not passes[number]] == []


@FILES
def test_no_empty_translation_passes(path):
    passes = passing_lines(path, lambda _: "")
    assert [number for number in passes if passes[number]] == []


@FILES
def test_untranslated_english_fails_unless_names_are_asked_for(path):
    passes = passing_lines(path, lambda s: "" if s.kind == "name" else s.english)
    assert [number for number in passes if passes[number]] == []


def test_about_a_third_of_each_kind_is_held_back_and_no_sentence_repeats():
    sentences = read_sentences(DEVELOPMENT) + read_sentences(HELD_BACK)
    total, distinct = len(sentences), len({sentence.english for sentence in sentences})
    assert distinct == total >= 360
    kinds = Counter(sentence.kind for sentence in sentences)
    held_back = Counter(sentence.kind for sentence in read_sentences(HELD_BACK))
    assert all(count / 4 < held_back[kind] <= count / 3 for kind, count in kinds.items())


@pytest.mark.parametrize(
    ("pattern", "translation", "expected"),
    [
        ("@not", "Họ KHÔNG đến.", True),
        ("@not", "Hãng hàng không đóng cửa.", False),
        ("ba", "Bao nhiêu?", False),
        ("an", "Lan đến.", False),
        ("hòa", "Hoà bình", True),
        ("hòa", "Hoa nở", False),
        ("6000 người", "6.000 người", True),
        ("7 %", "tăng 0,7%", False),
        ("họ ... (bị|được) ... bắt", "Họ đã bị bắt.", True),
        ("họ ... (bị|được) ... bắt", "Họ bắt được cá.", False),
        ("@asks", "“Anh đi không?”", True),
        ("@asks", "Anh không đi?", False),
        ("^ ai _ $", "Ai đó?", True),
    ],
)
def test_patterns(pattern, translation, expected):
    assert holds(pattern, translation) == expected
