"""One spelling for Vietnamese tokens, so that `xoá` and `xóa` are counted as one word."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from pathlib import Path

from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_blocks
from mosesprep.text.tokens.syllables import TONES, ToneStyle, is_syllable, place_tone_marks

_MARKS = "".join(TONES)
_ANY_TORN_MARK = re.compile(f" [{_MARKS}]")
_TORN_MARK = re.compile(rf"(?<!\S)([^\W\d_]++) ([{_MARKS}])(?= ([^\W\d_]++)(?!\S)( [{_MARKS}])?)?")
_OPEN_RHYME = re.compile("\\b\\w*?(?:[òóỏõọ][ae]|[ùúủũụ]y|o[àáảãạèéẻẽẹ]|u[ỳýỷỹỵ])\\b")
_STYLE_BYTES = 1 << 20


def usual_style(corpus: PathLike) -> ToneStyle:
    """Tell where a corpus mostly puts the tone mark, from the start of each of its blocks."""
    votes = Counter[ToneStyle]()
    stride = Path(corpus).stat().st_size // _STYLE_BYTES + 1
    starts = (block[: len(block) // stride] for block in read_blocks(corpus))
    text = unicodedata.normalize("NFC", b"\n".join(starts).decode(errors="ignore")).lower()
    for word, count in Counter(_OPEN_RHYME.findall(text)).items():
        for style in ("old", "new"):
            votes[style] += count * (place_tone_marks(word, style) == word)
    return "new" if votes["new"] > votes["old"] else "old"


def unify_spelling(text: str, style: ToneStyle, *, keep_tokens: bool = False) -> str:
    """Put the tone marks of tokenised text where `style` has them.

    A mark that a tokeniser tore off, as in `vơ ́ i`, is joined again unless `keep_tokens`.
    """
    lines = text.split("\n")
    if not keep_tokens and _ANY_TORN_MARK.search(text):
        lines = [_mend(line) if _ANY_TORN_MARK.search(line) else line for line in lines]
    respell = _respelling(style).__getitem__
    return "\n".join([" ".join(map(respell, line.split(" "))) for line in lines])


class _Respelling(dict[str, str]):
    _MOST_TOKENS = 1 << 18

    def __init__(self, style: ToneStyle) -> None:
        self.style = style

    def __missing__(self, token: str) -> str:
        if len(self) >= self._MOST_TOKENS:
            self.clear()
        # Anything but letters and hyphens may be an address or a code, which must stay as it is.
        is_word = not token.isascii() and token.replace("-", "").isalpha()
        self[token] = spelt = place_tone_marks(token, self.style) if is_word else token
        return spelt


_respelling = lru_cache(_Respelling)


def _mend(line: str) -> str:
    pieces: list[str] = []
    done = 0
    for torn in _TORN_MARK.finditer(line):
        start, mark, rest, rest_is_torn = torn.groups()
        # The letters after the mark end this syllable, unless they begin the next one.
        whole = rest and not rest_is_torn and rest.isascii() and is_syllable(start + mark + rest)
        syllable = unicodedata.normalize("NFC", start + mark + (rest if whole else ""))
        pieces += line[done : torn.start()], syllable
        done = torn.end(3 if whole else 2)
    return "".join([*pieces, line[done:]])
