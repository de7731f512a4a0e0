import pytest

from mosesprep.text.tokens.headings import find_heading


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("Chapter 2", 2),
        ("Chương II", 2),
        ("CHAPTER XIV. The Storm", 14),
        ("Chapter Twenty-One", 21),
        ("Chương hai mươi mốt: Cơn bão", 21),
        ("CHƯƠNG MƯỜI LĂM", 15),
        ("Phần thứ nhất", 1),
        ("Chương 3 Đêm ấy", 3),
        ("IX.", 9),
        ("Part two was dull.", None),
        ("Chương 3 đã nói về việc này.", None),
        ("Chapter", None),
        ("Chapter index", None),
        ("I went home.", None),
        ("", None),
    ],
)
def test_numbers(line, number):
    heading = find_heading(line)
    assert (heading and heading.number) == number
