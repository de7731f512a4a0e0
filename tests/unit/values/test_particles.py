import pytest

from mosesprep.values.filling import Word
from mosesprep.values.particles import keep_particles


@pytest.mark.parametrize(
    ("source", "decoded", "expected"),
    [
        ("you swim không ?", "bạn:0 bơi:1 ?:3", "bạn bơi không ?"),
        ("you swim không ?", "bạn:0 không:2 bơi:1 ?:3", "bạn bơi không ?"),
        ("you eat chưa ?", "bạn:0 ăn:1 chưa:2 ?:3", "bạn ăn chưa ?"),
        ("you go khi_nào ?", "bạn:0 đi:1 khi:2 ?:3", "bạn đi khi nào ?"),
        ("he từng smoke", "ông:0 hút:2", "ông từng hút"),
        ("he sắp go", "ông:0 sẽ:1 đi:2", "ông sẽ đi"),
        ("he đang die", "ông:0 đã:2 chết:2", "ông đang chết"),
        ("he chưa go", "ông:0 đã:1 không:1 đi:2", "ông chưa đi"),
        ("he chưa go", "ông:0 đi:2", "ông chưa đi"),
        ("ít expensive nhất", "đắt:1 nhất:2", "ít đắt nhất"),
        ("dry hay", "cỏ:1 khô:0", "cỏ khô"),
    ],
)
def test_the_words_that_rules_wrote_are_kept(source, decoded, expected):
    pairs = (word.split(":") for word in decoded.split())
    words = [Word(text, [int(index)]) for text, index in pairs]
    keep_particles(words, source.split(), ["dry", "hay"])
    assert " ".join(word.text for word in words) == expected
