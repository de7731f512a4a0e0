"""TCVN3, VNI and VISCII: the 8-bit encodings of Vietnamese before Unicode.

The functions take such text as it looks when its bytes are read as Latin-1 or Windows-1252.
"""

import re
import unicodedata

from mosesprep.errors import MosesprepError
from mosesprep.vietnamese.syllables import TONES, is_syllable

ENCODINGS = ("tcvn3", "vni", "viscii")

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
# PDF readers report TCVN3's à and ư as a Greek mu and a minus sign.
_TCVN3 = {byte: letter for byte, letter in enumerate(_TCVN3_LETTERS, 0xA0) if letter != " "}
_TCVN3[ord("μ")] = "à"
_MINUS_IN_WORD = re.compile(r"(?<=[^\W\d_])\u2212|\u2212(?=[^\W\d_])")
_WINDOWS_PUNCTUATION = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)
}
_VISCII = dict(enumerate(_VISCII_LETTERS, 0x80))
_VISCII |= {ord(shown): _VISCII[byte] for byte, shown in _WINDOWS_PUNCTUATION.items()}
_VISCII |= dict(zip(b"\x02\x05\x06\x14\x19\x1e", "ẲẴẪỶỸỴ", strict=True))


def _vni_table() -> dict[str, str]:
    """VNI writes most marks as a second character; each string lists them in the order of TONES."""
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
_VNI_LETTER = re.compile("|".join(sorted(_VNI, key=len, reverse=True)), re.IGNORECASE)
UNICODE_ONLY = re.compile("[ăĂđĐĩĨũŨơƠưƯẠ-ỹ\u0300-\u0323]")
_WORD = re.compile(r"[^\W\d_]+")
_EDGES = "!\"'()*,-./:;?[]“”‘’…–—"


def _from_vni(match: re.Match[str]) -> str:
    letter = _VNI[match[0].lower()]
    return letter.upper() if match[0][0].isupper() else letter


def _restore_capitals(match: re.Match[str]) -> str:
    """TCVN3 has no capitals with tones: a second font draws the small letters large."""
    word = match[0]
    capitals = sum(letter.isupper() for letter in word)
    small_ascii = any("a" <= letter <= "z" for letter in word)
    return word.upper() if capitals >= 2 and not small_ascii else word


def _convert(line: str, encoding: str) -> str:
    if encoding == "viscii":
        return line.translate(_VISCII)
    line = line.translate(_WINDOWS_PUNCTUATION)
    if encoding == "vni":
        return _VNI_LETTER.sub(_from_vni, line)
    line = _MINUS_IN_WORD.sub("ư", line.translate(_TCVN3))
    if any(map(str.islower, filter(str.isascii, line))) or sum(map(str.isupper, line)) < 2:
        return _WORD.sub(_restore_capitals, line)
    return line.upper()


def to_unicode(text: str, encoding: str) -> str:
    """Convert one line or many. A line with letters that only Unicode has is left as it is."""
    if encoding.lower() not in ENCODINGS:
        raise MosesprepError(f"unknown encoding {encoding!r}; choose from {', '.join(ENCODINGS)}")
    return "\n".join(
        line if UNICODE_ONLY.search(line) else _convert(line, encoding.lower())
        for line in text.split("\n")
    )


def undo_latin1(line: str) -> str:
    """Mend a line that was read as Latin-1 although it had been saved again as UTF-8."""
    try:
        mended = line.encode("latin-1").decode()
    except UnicodeError:
        return line
    # VISCII's Đắ is valid UTF-8 too, but for a Cyrillic letter.
    return line if re.search("[\u0400-\u1dff]", mended) else mended


def detect(text: str) -> str | None:
    """Name the encoding that turns most of the text into syllables, if it is not that already."""
    pieces = re.split(r"[ \t\r\n\f]+", text)
    words = [piece.strip(_EDGES) for piece in pieces if re.search("[A-Za-z]", piece)]
    marked = [word for word in words if not word.isascii() and not re.fullmatch("[µμ].", word)]
    if len(marked) < max(2, 0.25 * len(words)):
        return None
    if sum(UNICODE_ONLY.search(word) is not None for word in marked) > 0.1 * len(marked):
        return None
    sample = marked[:: 1 + len(marked) // 2000]
    valid = {
        encoding: sum(is_syllable(to_unicode(word, encoding)) for word in sample)
        for encoding in ENCODINGS
    }
    best = max(ENCODINGS, key=valid.__getitem__)
    gain = valid[best] - sum(map(is_syllable, sample))
    return best if valid[best] >= 0.75 * len(sample) and gain >= 0.25 * len(sample) else None
