import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.checks.corpus import check_corpus
from mosesprep.pipeline.checks.shifts import find_shift, line_shape
from mosesprep.pipeline.corpus_style import unify_spelling
from mosesprep.text.lines import write_lines
from mosesprep.text.pairs import Corpus


@given(st.integers(0, 99), st.integers(100, 400), st.integers(1, 20), st.booleans())
def test_a_shift_is_found_where_it_starts(seed, start, distance, down):
    random = np.random.default_rng(seed)
    lengths = random.integers(10, 250, 600)
    source, target = (
        [line_shape("x" * int(n * random.normal(1, 0.1))) for n in lengths] for _ in range(2)
    )
    assert find_shift(source, target) is None
    (target if down else source)[start:start] = [line_shape("")] * distance
    shift = find_shift(source[:600], target[:600])
    assert shift.offset == (distance if down else -distance)
    assert abs(shift.start - start) <= distance + 8


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("xoá Thủy tóan", "xóa Thủy toán", "xoá Thuỷ toán"),
        ("vơ ́ i sô ́ lươ ̣ ng va ̀ anh", "với số lượng và anh", "với số lượng và anh"),
        ("đa ̃ co ́ ca ́ c hoa ̀", "đã có các hòa", "đã có các hoà"),
        ("http://a.vn/xoá café", "http://a.vn/xoá café", "http://a.vn/xoá café"),
    ],
)
def test_tone_marks_have_one_place(text, old, new):
    assert [unify_spelling(text, style) for style in ("old", "new")] == [old, new]


@given(st.lists(st.sampled_from(["xoá", "vơ", "\u0301", "i", ".", "\n", "hòa"])).map(" ".join))
def test_lines_stay_and_tokens_can_be_kept(text):
    assert unify_spelling(text, "old").count("\n") == text.count("\n")
    assert len(unify_spelling(text, "new", keep_tokens=True).split()) == len(text.split())


def test_a_short_slip_is_an_error_only_in_a_set_that_is_scored(tmp_path, caplog):
    lengths = np.random.default_rng(0).integers(1, 30, 2000).tolist()
    slipped = [*lengths[:1000], *lengths[1001:1080], 1, *lengths[1080:]]
    write_lines(tmp_path / "en", ("the cat " * n for n in lengths))
    write_lines(tmp_path / "vi", ("con mèo " * n for n in slipped))
    corpus = Corpus((tmp_path / "en", tmp_path / "vi"))
    check_corpus(corpus, ["en", "vi"], None)
    assert "out of step" in caplog.text
    with pytest.raises(MosesprepError, match="out of step from about line 100"):
        check_corpus(corpus, ["en", "vi"], None, scored=True)
