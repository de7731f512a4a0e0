from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.lm.kneser_ney import build_lm
from mosesprep.smt.config import DISTORTION, LANGUAGE_MODEL, default_config
from mosesprep.smt.decoder import Decoder, options
from mosesprep.smt.decoder.decoder import MAX_SENTENCE_WORDS
from mosesprep.smt.decoder.shortlist import shortlist
from mosesprep.text.lines import read_lines, write_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
INI = RECORDED / "moses.ini"
WORDS = sorted({word for line in read_lines(RECORDED / "input.en") for word in line.split()})

sentences = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)


@pytest.fixture(scope="module")
def decoder():
    return Decoder.load(INI)


def tiny_decoder(folder, phrases, reordering=None):
    build_lm(["xe đỏ", "xe"], folder / "lm", 3)
    write_lines(folder / "phrases", phrases)
    write_lines(folder / "reordering", reordering or [])
    reordering_path = None if reordering is None else folder / "reordering"
    return Decoder(default_config(folder / "phrases", folder / "lm", reordering_path))


def test_the_language_model_reorders_unless_monotone(tmp_path):
    decoder = tiny_decoder(tmp_path, ["red ||| đỏ ||| 1 1 1 1", "car ||| xe ||| 1 1 1 1"])
    assert decoder.translate(["red car"]) == ["xe đỏ"]
    assert decoder.with_settings(distortion_limit=0).translate(["red car"]) == ["đỏ xe"]


def test_tables_may_be_unsorted_incomplete_and_oddly_spaced(tmp_path):
    phrases = ["red  car\t|||  xe  đỏ ||| 0.5 1 1 0", "", "the |||  ||| 1 1 1 1 ||| 0-0 ||| |||"]
    reordering = ["other ||| pair ||| 1 1 1 1 1 1", "red car ||| xe đỏ ||| 0.25 1 1 1 1 1"]
    decoder = tiny_decoder(tmp_path, phrases, reordering)
    both, alone = decoder.n_best(["the red car", "red"], 1)
    assert both.texts == ["xe đỏ"]
    assert both.features[0, -4:] == pytest.approx([np.log(0.5), 0, 0, -100])
    assert alone.texts == ["red"]
    monotone = next(decoder.with_settings(distortion_limit=0).n_best(["the red car"], 1))
    assert monotone.features[0, :6] == pytest.approx([np.log(0.25), 0, 0, 0, 0, 0])


def test_an_empty_or_foreign_table_is_refused(tmp_path):
    with pytest.raises(MosesprepError, match="phrases has no phrase pairs"):
        tiny_decoder(tmp_path, [""])
    with pytest.raises(MosesprepError, match="reordering has none of"):
        tiny_decoder(tmp_path, ["a ||| b ||| 1 1 1 1"], ["b ||| a ||| 1 1 1 1 1 1"])


@pytest.mark.parametrize(
    "line",
    ["a", "a ||| b", "a ||| b |||", "a ||| b ||| 1 1 1", "a ||| b ||| 1 1 1 1 1"]
    + ["a ||| b ||| 1 1 1 1 ||| 0-0\rc ||| d ||| 1 1 1 1 ||| 0-0"]
    + [f"a ||| b ||| 1 1 1 {score}" for score in ["-1", "0,5", "nan", "1e999"]],
)
def test_a_malformed_table_line_is_named(tmp_path, line):
    with pytest.raises(MosesprepError, match="phrases, line 2"):
        tiny_decoder(tmp_path, ["a ||| b ||| 1 1 1 1", line])


@pytest.mark.parametrize(
    "token", ["<s>", "</s>", "<unk>", "|||", "a|b", "[x]", "&#124;", "a\u00a0b", "a\rb", "\0"]
)
def test_odd_tokens_are_copied(decoder, token):
    assert token in decoder.translate([f"my mother {token} ."])[0].split(" ")


@given(st.lists(sentences, max_size=6), st.integers(1, 3))
def test_a_translation_depends_on_no_other_line(decoder, lines, threads):
    alone = [decoder.translate([line])[0] for line in lines]
    assert decoder.translate(lines, threads) == alone
    assert [bool(line) for line in lines] == [bool(line) for line in alone]


@given(sentences, st.sampled_from([-1, 0, 1, 2, 6]), st.sampled_from([1, 7, 400]))
def test_lists_are_distinct_sorted_and_led_by_the_translation(decoder, line, limit, pop_limit):
    decoder = decoder.with_settings(distortion_limit=limit, pop_limit=pop_limit)
    (best,) = decoder.n_best([line], 30)
    assert best.texts[:1] == decoder.translate([line])
    assert len(set(best.texts)) == len(best.texts) <= 30
    # The scores are worked out anew from the features, so this checks the search's own sums.
    assert (np.diff(best.scores) < 1e-4).all()


@given(st.integers(1, 150), st.integers(-1, 70))
def test_jumps_keep_the_limit_even_when_rewarded(decoder, length, limit):
    weights = {**decoder.config.weights, DISTORTION: (-1.0,)}
    eager = decoder.with_settings(weights=weights, distortion_limit=limit, pop_limit=20)
    (output,) = eager.translate([" ".join(f"w{position}" for position in range(length))])
    order = np.array([int(word[1:]) for word in output.split()])
    assert sorted(order) == list(range(length))
    assert limit < 0 or np.abs(np.diff(order, prepend=-1) - 1).max() <= limit


def test_an_overlong_line_is_cut_at_sentence_ends_and_loses_nothing(decoder):
    words = [f"w{position}" if position % 7 else "." for position in range(5 * MAX_SENTENCE_WORDS)]
    best, short = decoder.n_best([" ".join(words), "my mother"], 5)
    assert len(best.texts) == 1
    assert sorted(best.texts[0].split()) == sorted(words)
    assert short.texts[0] == decoder.translate(["my mother"])[0]


def test_segmentation_gives_each_phrase_its_source_span(tmp_path):
    phrases = ["very red ||| rất đỏ", "car ||| xe", "the ||| "]
    decoder = tiny_decoder(tmp_path, [f"{pair} ||| 1 1 1 1" for pair in phrases])
    monotone = decoder.with_settings(distortion_limit=0)
    lines = ["the car very red Lan", "", "car " * (MAX_SENTENCE_WORDS + 1)]
    short, empty, long = monotone.translate(lines, report_segmentation=True)
    assert (short, empty) == ("xe |1-1| rất đỏ |2-3| Lan |4-4|", "")
    assert long.endswith(f"xe |{MAX_SENTENCE_WORDS}-{MAX_SENTENCE_WORDS}|")


def test_word_links_count_from_the_start_of_the_line(tmp_path):
    phrases = [
        "red car ||| xe đỏ ||| 1 1 1 1 ||| 1-0 0-1 ||| 1 1 1",
        "the |||  ||| 1 1 1 1 |||",
        "a ||| một chiếc ||| 1 1 1 1",
        "b ||| bê ||| 1 1 1 1 ||| 0-0 0-1",
    ]
    decoder = tiny_decoder(tmp_path, phrases).with_settings(distortion_limit=0)
    lines = ["the a red car Lan b", "", "a " * MAX_SENTENCE_WORDS + "Lan"]
    short, empty, long = decoder.translate(lines, print_alignment_info=True)
    assert (short, empty) == ("một chiếc xe đỏ Lan bê ||| 2-3 3-2 4-4 5-5", " ||| ")
    assert long.endswith(f"Lan ||| {MAX_SENTENCE_WORDS}-{2 * MAX_SENTENCE_WORDS}")


@pytest.mark.parametrize(
    "line",
    [
        '<seg id="7"> my mother </seg>',
        "  <SEG id=7>my mother</SEG> dropped",
        "<seg> my mother",
        'my <dlt type="cbtm" cbtm="a|||b"/> mother<dlt type="x"/>',
    ],
)
def test_seg_and_dlt_tags_are_stripped(decoder, line):
    assert decoder.translate([line]) == decoder.translate(["my mother"])


@given(sentences, st.integers(1, 4), st.sampled_from([0.5, 0, -0.5]))
def test_the_shortlist_changes_no_translation(decoder, line, table_limit, lm_weight):
    weights = {**decoder.config.weights, LANGUAGE_MODEL: (lm_weight,)}
    decoder = decoder.with_settings(table_limit=table_limit, weights=weights)
    (pruned,) = decoder.n_best([line], 10)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(options, "shortlist", lambda *given: shortlist(*given[:-1], 0))
        assert next(decoder.n_best([line], 10)).texts == pruned.texts


def test_one_string_is_not_taken_for_its_characters(decoder):
    with pytest.raises(TypeError, match="not one string"):
        decoder.translate("my mother")
    with pytest.raises(TypeError, match="not one string"):
        decoder.n_best("my mother", 2)
