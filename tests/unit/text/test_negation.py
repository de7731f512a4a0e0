import pytest

from mosesprep.text.tokens.negation import find_negators, find_uses, is_negative


@pytest.mark.parametrize(
    ("language", "line", "wanted"),
    [
        ("en", "she did not go , nor did he", ["not", "nor"]),
        ("en", "we don &apos;t know and ca n't say", ["&apos;t", "n't"]),
        ("en", "it is late , is n't it ?", []),
        ("en", "room no . 5 , no matter what", []),
        ("en", "ask whether or not it fits , ready or not .", []),
        ("en", "rock 't roll", []),
        ("vi", "tôi chưa ăn và chẳng muốn ăn", ["chưa", "chẳng"]),
        ("vi", "hãng hàng không đo không khí , chẳng hạn", []),
        ("vi", "khách hàng không đến", ["không"]),
        ("vi", "máy không kích hoạt", ["không"]),
        ("vi", "anh có đi không ? ăn chưa vậy ?", []),
        ("vi", "lan đi , còn tôi thì không .", ["không"]),
        ("vi", "hàng_không không_thể đo không_khí", ["không_thể"]),
    ],
)
def test_only_what_surely_negates_is_a_negator(language, line, wanted):
    tokens = line.split()
    assert [tokens[place] for place in find_negators(tokens, language)] == wanted


def test_another_sense_names_the_token_that_gives_it():
    tokens = ["hàng", "không", "có", "không", "khí", "không", "?"]
    assert list(find_uses(tokens, "vi")) == [(1, 0, False), (3, 4, False), (5, 6, True)]


def test_negative_words_are_told_from_hints_and_from_lookalikes():
    assert all(is_negative(word, "en") for word in ["unable", "wireless", "failed", "impossible"])
    assert not any(is_negative(word, "en") for word in ["under", "united", "import", "yet"])
    assert is_negative("yet", "en", hints=True)
    assert is_negative("bất_hợp_pháp", "vi")
