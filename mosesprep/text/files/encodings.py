"""The names of encodings, and the letters of TCVN3, VNI and VISCII, which Python lacks."""

import codecs
import re
import unicodedata
from functools import cache

from mosesprep.errors import MosesprepError
from mosesprep.text.tokens.syllables import TONES

LEGACY_ENCODINGS = ("tcvn3", "vni", "viscii")
"""The 8-bit encodings of Vietnamese before Unicode."""

_LEGACY_NAMES = {"tcvn": "tcvn3", "abc": "tcvn3", "vniwindows": "vni"}
# UTF-32 first: its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}

# From byte 0xA0 on; a space is a byte that the encoding does not use.
_TCVN3_LETTERS = (
    " ĂÂÊÔƠƯĐăâêôơưđ      àảãáạ ằẳẵắ "
    "      ặầẩẫấậè ẻẽéẹềểễếệìỉ   ĩíịò"
    " ỏõóọồổỗốộờởỡớợù ủũúụừửữứựỳỷỹýỵ "
)
# From byte 0x80 on.
_VISCII_LETTERS = (
    "ẠẮẰẶẤẦẨẬẼẸẾỀỂỄỆỐỒỔỖỘỢỚỜỞỊỎỌỈỦŨỤỲ"
    "ÕắằặấầẩậẽẹếềểễệốồổỗỠƠộờởịỰỨỪỬơớƯ"
    "ÀÁÂÃẢĂẳẵÈÉÊẺÌÍĨỳĐứÒÓÔạỷừửÙÚỹỵÝỡư"
    "àáâãảăữẫèéêẻìíĩỉđựòóôõỏọụùúũủýợỮ"
)
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_TCVN3 = dict(enumerate(_WESTERN))
_TCVN3 |= {byte: letter for byte, letter in enumerate(_TCVN3_LETTERS, 0xA0) if letter != " "}
# PDF readers report TCVN3's à and ư as a Greek mu and a minus sign.
_TCVN3[ord("μ")] = "à"
_MINUS_IN_WORD = re.compile(r"(?<=[^\W\d_])\u2212|\u2212(?=[^\W\d_])")
_VISCII = dict(enumerate(_WESTERN)) | dict(enumerate(_VISCII_LETTERS, 0x80))
_VISCII |= {ord(_WESTERN[byte]): _VISCII[byte] for byte in range(0x80, 0xA0)}
_VISCII |= dict(zip(b"\x02\x05\x06\x14\x19\x1e", "ẲẴẪỶỸỴ", strict=True))


def _vni_table() -> dict[str, str]:
    """VNI writes most marks as a second character; the strings follow the order of `TONES`."""
    table = dict(zip("ñôöæóòî", "đơưỉĩịỵ", strict=True))
    for vowels, shape, marks in (
        ("aeouyôö", "", " øùûõï"),
        ("aeo", "\u0302", "âàáåãä"),
        ("a", "\u0306", "êèéúüë"),
    ):
        for vowel in vowels:
            for mark, tone in zip(marks, TONES, strict=True):
                if mark != " ":
                    letter = table.get(vowel, vowel) + shape + tone
                    table[vowel + mark] = unicodedata.normalize("NFC", letter)
    return table


_VNI = _vni_table()
_VNI_LETTER = re.compile("[aeouyôö][øùûõïâàáåãäêèéúüë]|[ñôöæóòî]", re.IGNORECASE)
_WITHOUT_SMALL_ASCII = re.compile(r"(?<![^\W\d_])[^\W\d_a-z]{2,}(?![^\W\d_])")


@cache
def _from_vni(written: str) -> str:
    letter = _VNI.get(written.lower())
    if letter is None:  # A mark that this vowel cannot take.
        return "".join(map(_from_vni, written)) if len(written) > 1 else written
    return letter.upper() if written[0].isupper() else letter


def _restore_capitals(match: re.Match[str]) -> str:
    """TCVN3 has no capitals with tones: a second font draws the small letters large."""
    word = match[0]
    return word.upper() if sum(map(str.isupper, word)) >= 2 else word


def starts_as_unicode(start: bytes) -> bool:
    """Tell whether a file's start overrules the encoding it declares, which editors leave as is."""
    try:
        return not codecs.getincrementaldecoder("utf-8")().decode(start).isascii()
    except UnicodeError:
        return start.startswith(tuple(BYTE_ORDER_MARKS))


def encoding_name(stated: str) -> str:
    """Return Python's own name for a text encoding, or one of `LEGACY_ENCODINGS`."""
    short = re.sub("[-_ ]", "", stated.lower())
    if (legacy := _LEGACY_NAMES.get(short, short)) in LEGACY_ENCODINGS:
        return legacy
    try:
        "a".encode(stated)
    except (LookupError, ValueError):
        raise MosesprepError(f"unknown encoding {stated!r}") from None
    return codecs.lookup(stated).name


def western(content: bytes) -> str:
    """Read bytes as Windows-1252, and the five that it lacks as Latin-1."""
    return codecs.charmap_decode(content, "strict", _WESTERN)[0]


def convert_line(line: str, encoding: str) -> str:
    """Convert a line as it looks when its bytes are read as Latin-1 or Windows-1252."""
    if encoding == "viscii":
        return line.translate(_VISCII)
    if encoding == "vni":
        return _VNI_LETTER.sub(lambda match: _from_vni(match[0]), line.translate(_WESTERN))
    line = line.translate(_TCVN3)
    if "\u2212" in line:
        line = _MINUS_IN_WORD.sub("ư", line)
    if any(map(str.islower, filter(str.isascii, line))) or sum(map(str.isupper, line)) < 2:
        return _WITHOUT_SMALL_ASCII.sub(_restore_capitals, line)
    return line.upper()
