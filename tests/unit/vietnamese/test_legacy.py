import shutil
import subprocess

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.vietnamese.legacy import detect, to_unicode
from mosesprep.vietnamese.syllables import TONES, Syllable, spell

SAMPLES = [
    ("tcvn3", "mét lµng nhá", "một làng nhỏ"),
    ("tcvn3", "§\xadêng vÒ Hµ Néi", "Đường về Hà Nội"),
    ("tcvn3", "ng\u2212êi lμm v\u2212ên", "người làm vườn"),
    ("tcvn3", "CH¦¥NG MéT: NHµ Cò", "CHƯƠNG MỘT: NHÀ CŨ"),
    ("vni", "moät laøng nhoû", "một làng nhỏ"),
    (
        "vni",
        "Ñöôøng veà VIEÄT NAM, nghæ ôû Myõ, aên saùng",
        "Đường về VIỆT NAM, nghỉ ở Mỹ, ăn sáng",
    ),
    ("viscii", "mµt làng nhö ·\x20ðây", "một làng nhỏ ở đây"),
]


@pytest.mark.parametrize(("encoding", "legacy", "expected"), SAMPLES)
def test_text_is_detected_and_converted(encoding, legacy, expected):
    assert detect(legacy) == encoding
    assert to_unicode(legacy, encoding) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "một làng nhỏ",
        "tôi là cá mè",
        "có 5 µm, có 3 µm",
        "Add ½ cup, ¼ spoon × 2. © The café's naïve résumé.",
        "Où est le café? Il était déjà là, près du thé.",
    ],
)
def test_other_text_is_not_detected(text):
    assert detect(text) is None


@pytest.mark.skipif(not shutil.which("iconv"), reason="needs iconv")
@pytest.mark.parametrize(("encoding", "name"), [("tcvn3", "TCVN"), ("viscii", "VISCII")])
def test_every_letter_agrees_with_iconv(encoding, name):
    text = " ".join(spell(Syllable("đ", vowel, tone)) for vowel in "aăâeêioôơuưy" for tone in TONES)
    text += " " + text.upper() if encoding == "viscii" else " Ăn Ân Êm Ôm Ơn Ưu Đi a"
    done = subprocess.run(
        ["iconv", "-f", "UTF-8", "-t", name], input=text.encode(), capture_output=True
    )
    if done.returncode:
        pytest.skip(f"this iconv lacks {name}")
    assert to_unicode(done.stdout.decode("latin-1"), encoding) == text


def test_unicode_lines_among_legacy_ones_are_kept():
    assert to_unicode("Chương tám\nmét lµng", "tcvn3") == "Chương tám\nmột làng"


def test_unknown_encoding_is_refused():
    with pytest.raises(MosesprepError, match="choose from"):
        to_unicode("a", "viqr")


@pytest.mark.parametrize("saved_as", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_normalize_converts_however_the_file_was_saved(run, saved_as):
    given = "ng\xadêi ë mét lµng nhá\n".encode(saved_as)
    assert run("normalize", "--from", "TCVN3", stdin=given).out == "người ở một làng nhỏ\n"
