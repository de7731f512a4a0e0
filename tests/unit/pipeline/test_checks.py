import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.pipeline.shifts import find_shift, line_shape
from mosesprep.pipeline.spelling import unify_spelling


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
