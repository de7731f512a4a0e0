"""What the fonts Symbol and Wingdings draw in place of letters."""

# The characters from 0x20 and from 0xA0. The pieces of tall brackets have no text.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫"
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0))
# Those that Word's AutoCorrect and check lists put in sentences. The rest are ornaments.
_WINGDINGS = dict(
    zip(b" JKL\xdf\xe0\xe7\xe8\xf0\xf3\xfb\xfc\xfd\xfe", " ☺😐☹←→←→⇨⇔✗✓☒☑", strict=True)
)
_PRIVATE_USE = 0xF000
"""Word stores a symbol's code as it is, or with this added."""


def _table(drawn: dict[int, str]) -> dict[int, str]:
    codes = range(0x20, 0x100)
    return {start + code: drawn.get(code, "") for code in codes for start in (0, _PRIVATE_USE)}


_FONTS = {
    "symbol": _table(_SYMBOL) | {0xA0: " "},
    "wingdings": _table(_WINGDINGS),
    **dict.fromkeys(("wingdings 2", "wingdings 3", "webdings"), _table({0x20: " "})),
}


def as_drawn(text: str, font: str) -> str:
    """Return the characters that a font shows for the text: `m` in Symbol is `µ`."""
    table = _FONTS.get(font.lower())
    return text.translate(table) if table else text
