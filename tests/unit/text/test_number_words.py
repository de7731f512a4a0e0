import pytest

from mosesprep.text.tokens.number_words import find_number_words


@pytest.mark.parametrize(
    ("language", "line", "wanted"),
    [
        ("en", "forty - one cats and fifty two dogs", [41, 52]),
        ("en", "two hundred and five", [205]),
        ("en", "a million and a half of a cake", [10**6]),
        ("en", "three million six hundred thousand and twelve", [3_600_012]),
        ("en", "between one hundred and two hundred", [100, 200]),
        ("en", "from one million and two million", [10**6, 2 * 10**6]),
        ("en", "five six , nineteen hundred", [5, 6, 1900]),
        ("vi", "hai mươi mốt và mười lăm", [21, 15]),
        ("vi", "ba trăm linh năm", [305]),
        ("vi", "hai nghìn không trăm mười bốn", [2014]),
        ("vi", "mười năm , hai trăm năm , một nghìn năm", [10, 5, 200, 5, 1000, 5]),
        ("vi", "ba trăm năm mươi", [350]),
    ],
)
def test_words_make_their_values(language, line, wanted):
    assert [value for _, value in find_number_words(line.split(), language)] == wanted
