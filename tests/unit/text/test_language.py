import unicodedata

import pytest

from mosesprep.text.language import ACCENTED_SMALL, ONLY_VIETNAMESE, evident_language
from mosesprep.text.tokens.syllables import TONES


def test_the_accented_letters_are_those_of_the_alphabet():
    vowels = {unicodedata.normalize("NFC", v + tone) for v in "aăâeêioôơuưy" for tone in TONES}
    assert set(ACCENTED_SMALL) == vowels - set("aeiouy") | {"đ"}
    assert not ONLY_VIETNAMESE.encode("cp1252", "ignore")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Lan said that the heavy rain in Huế was not going to stop.", "en"),
        ("Bill Young nói rằng mưa ở London sẽ không tạnh.", "vi"),
        ("Elle a dit que la pluie ne cesserait jamais à Paris.", None),
        ("The rain was not going to stop. Mưa sẽ không tạnh đâu.", None),
        ("", None),
    ],
)
def test_a_language_is_evident_only_beyond_doubt(text, language):
    assert evident_language([text]) == language
