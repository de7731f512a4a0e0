"""A page's characters and their places, from PDFium, with loose accents put on their letters."""

import ctypes
import math
import re
import unicodedata

import pypdfium2
from pypdfium2 import raw

from mosesprep.books.formats.spans import as_drawn
from mosesprep.books.pdf.segments import ROW_SPREAD, WORD_GAP

_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_BOLD = re.compile(rb"Bold|Demi|-Medi|BX\d")
# Word gives the signs of its formulas private codes, and its bullets those or a letter's.
_MAYBE_SYMBOLS = re.compile("[\uf020-\uf0ff]"), re.compile("\n[l-w§¨Øü](?![a-z])")
_SYMBOL_FONT = re.compile(rb"Symbol|Wingdings|Webdings")
_FARTHEST_LETTER = 120
_LARGEST_SKEW = 5
_AXES = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
_WORD = re.compile(r"[^\s\ufffe\x02]++[\ufffe\x02]?")
_EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)

Box = tuple[float, float, float, float]
"""The left, bottom, right and top edges."""


def _is_between_letters(character: str) -> bool:
    """A letter may have two accents."""
    return character.isspace() or character in _ACCENTS


class Characters:
    """Places are turned so that text at `angle` runs to the right, and are measured from `top`."""

    def __init__(self, page: pypdfium2.PdfTextPage, crop_box: Box) -> None:
        self._page = page.raw
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(128)
        self.angle, self.top = 0, 0.0
        self.text: str = page.get_text_range()
        if len(self.text) != (count := page.count_chars()):
            codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self.text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        if self._count_within(crop_box) < self._count_within(_EVERYWHERE):
            self.text = _WORD.sub(lambda word: self._if_within(word, crop_box), self.text)
        self.written = list(self.text)
        """What to write for each of the characters."""
        for pattern in _MAYBE_SYMBOLS:
            for symbol in pattern.finditer("\n" + self.text):
                self._draw_symbol(symbol.end() - 2)
        placed = {m.start() for m in _ACCENT.finditer(self.text) if self._place_accent(m.start())}
        if placed:
            self.text = "".join(" " if n in placed else c for n, c in enumerate(self.text))

    def spelled(self, start: int, end: int) -> str:
        """Return a stretch of the text as it is to be written."""
        return "".join(self.written[start:end])

    def size_and_angle(self, index: int) -> tuple[float, int | None]:
        """The angle is in degrees and a right one, or None for slanting text."""
        m = self._matrix
        raw.FPDFText_GetMatrix(self._page, index, m)
        size = raw.FPDFText_GetFontSize(self._page, index)
        if m.b == 0 and m.a * size > 0:
            return abs(size * m.d) or 1, 0
        degrees = math.degrees(math.atan2(m.b * size, m.a * size))
        right = round(degrees / 90) * 90
        upright = abs(degrees - right) <= _LARGEST_SKEW
        return abs(size) * math.hypot(m.c, m.d) or 1, right % 360 if upright else None

    def is_bold(self, index: int) -> bool:
        """Go by the font's name, as few files state its weight."""
        return _BOLD.search(self._font_name(index)) is not None

    def edges(self, index: int) -> tuple[float, float]:
        """Return where a character starts and ends along its line."""
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._page, index, box)
        if not self.angle:
            return box.left, box.right
        low, high = (box.left, box.right) if self.angle == 180 else (box.bottom, box.top)
        return (low, high) if self.angle == 90 else (-high, -low)

    def baseline(self, index: int) -> float:
        """Return how far down the page a character stands."""
        raw.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        cos, sin = _AXES[self.angle]
        return self.top + sin * self._x.value - cos * self._y.value

    def _font_name(self, index: int) -> bytes:
        raw.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return self._font.value

    def _draw_symbol(self, index: int) -> None:
        if font := _SYMBOL_FONT.search(self._font_name(index)):
            self.written[index] = as_drawn(self.text[index], font[0].decode()) or "•"

    def _count_within(self, box: Box) -> int:
        left, bottom, right, top = box
        return int(raw.FPDFText_GetBoundedText(self._page, left, top, right, bottom, None, 0))

    def _if_within(self, word: re.Match[str], crop_box: Box) -> str:
        """Blank a word of which no part is shown, as on the other half of a cut spread."""
        (left, bottom, right, top), box = crop_box, self._box
        for index in range(*word.span()):
            raw.FPDFText_GetLooseCharBox(self._page, index, box)
            if left <= box.right and box.left <= right and bottom <= box.top and box.bottom <= top:
                return word[0]
        return " " * len(word[0])

    def _place_accent(self, accent: int) -> bool:
        """An accent that is printed over no letter stays as it is."""
        text, (left, right) = self.text, self.edges(accent)
        centre = (left + right) / 2
        before, after = accent - 1, accent + 1
        while before > 0 and _is_between_letters(text[before]):
            before -= 1
        while after < len(text) - 1 and _is_between_letters(text[after]):
            after += 1
        candidates = [after, before]
        if before >= 0 and self.edges(before)[0] > centre:
            # PDFium puts an accent that was set apart after the whole run that has its letter.
            candidates += range(before - 1, max(-1, before - _FARTHEST_LETTER), -1)
        base = next((n for n in candidates if self._is_under(n, accent, centre)), None)
        if base is None:
            return False
        letter = self.written[base].replace("ı", "i")
        self.written[base] = unicodedata.normalize("NFC", letter + _ACCENTS[text[accent]])
        self.written[accent] = self.written[accent] and " "
        if before >= 0 and after < len(text):
            gap = self.edges(after)[0] - self.edges(before)[1]
            if gap < WORD_GAP * self.size_and_angle(accent)[0]:
                self.written[before + 1 : after] = [""] * (after - before - 1)
        return True

    def _is_under(self, index: int, accent: int, centre: float) -> bool:
        letter = self.text[index : index + 1]
        if index < 0 or not letter.isalpha() or letter in _ACCENTS:
            return False
        left, right = self.edges(index)
        return (
            left < centre < right
            and abs(self.baseline(index) - self.baseline(accent))
            < ROW_SPREAD * self.size_and_angle(index)[0]
        )
