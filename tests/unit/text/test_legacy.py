import shutil
import subprocess

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.text.files.legacy import detect, to_unicode
from mosesprep.text.lines import read_lines
from mosesprep.text.tokens.syllables import TONES, Syllable, spell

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
        "hoóc môn",
        "Ðây là ðâu?",
        "Nhà có 50 m², và 9 m³",
        "Xe T¹, T² x¹ V³",
        "Lan® ©Minh ®a £x «Ba» n×m",
        "Så står båten på land, på vintern.",
        "Chi può, può.",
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


def test_a_formula_in_a_partly_legacy_text_is_kept():
    rest = "mét lµng nhá\n" + "một làng nhỏ\n" * 9
    assert to_unicode(f"L¹ + x¹\n{rest}", "tcvn3").startswith("L¹ + x¹\nmột")


def test_unknown_encoding_is_refused():
    with pytest.raises(MosesprepError, match="unknown encoding"):
        to_unicode("a", "viqr")


@pytest.fixture
def read(tmp_path):
    def lines(content, encoding=None):
        (tmp_path / "c").write_bytes(content)
        return list(read_lines(tmp_path / "c", encoding))

    return lines


@pytest.mark.parametrize("saved_as", ["latin-1", "utf-8", "utf-16"])
@pytest.mark.parametrize(("encoding", "legacy", "expected"), [SAMPLES[n] for n in (1, 5, 6)])
def test_a_file_is_converted_or_refused_by_name(read, saved_as, encoding, legacy, expected):
    content = f"{legacy}\r\n".encode(saved_as)
    assert read(content, encoding.upper()) == [expected]
    for stated in {None, "tcvn3", "vni"} - {encoding}:
        with pytest.raises(MosesprepError, match=f"give --encoding {encoding}"):
            read(content, stated)


@pytest.mark.parametrize("encoding", ["tcvn3", "vni", "viscii"])
@pytest.mark.parametrize("saved_as", ["cp1252", "utf-8"])
def test_english_stays_as_it_is(read, encoding, saved_as):
    lines = ["Zoë’s café in São Paulo", "© 2031", "“I” paid £5 for 3 µm at 20 °C."]
    assert read("\n".join(lines).encode(saved_as), encoding) == lines


@pytest.mark.parametrize("saved_as", ["latin-1", "utf-8"])
def test_unicode_lines_without_a_letter_of_their_own_are_kept(read, saved_as):
    kept = ["Xin chào", "Tôi có cá.", "Cô có nhà không?"]
    content = "mét lµng nhá\n".encode(saved_as) + "\n".join(kept).encode()
    assert read(content, "tcvn3") == ["một làng nhỏ", *kept]


def test_a_line_that_reads_both_ways_follows_its_neighbours():
    assert to_unicode("nhá\n" + "mét lµng nhá\n" * 20, "tcvn3").startswith("nhỏ\n")
    assert to_unicode("mét\n" + "một làng nhỏ\n" * 20, "tcvn3").startswith("mét\n")


def test_bytes_that_are_utf8_by_chance_are_converted(read):
    assert read(b"n\xdf\xbec", "viscii") == ["nước"]


def test_a_few_garbled_lines_pass_and_so_do_all_when_utf8_is_stated(read):
    garbled = "mét lµng nhá\n".encode()
    assert len(read(garbled + "một làng nhỏ\n".encode() * 9)) == 10
    assert read(garbled, "utf-8") == ["mét lµng nhá"]
