"""Writing text as a corpus is written: with its tone marks, `xoá` or `xóa`, and with its tokens."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_blocks, split_tokens
from mosesprep.text.streaming import Memo
from mosesprep.text.tokens.atoms import split_tags
from mosesprep.text.tokens.syllables import TONES, ToneStyle, is_syllable, place_tone_marks
from mosesprep.values.masking import is_copied

_MARKS = "".join(TONES)
_ANY_TORN_MARK = re.compile(f" [{_MARKS}]")
_TORN_MARK = re.compile(rf"(?<!\S)([^\W\d_]++) ([{_MARKS}])(?= ([^\W\d_]++)(?!\S)( [{_MARKS}])?)?")
_OPEN_RHYME = re.compile("\\b\\w*?(?:[òóỏõọ][ae]|[ùúủũụ]y|o[àáảãạèéẻẽẹ]|u[ỳýỷỹỵ])\\b")
_STYLE_BYTES = 1 << 20

_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W_])")
_NEGATION = re.compile(r"(?<=\w)(n) (&apos;t)(?!\S)", re.IGNORECASE)
_TREEBANK_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "&#91;": "-LSB-", "&#93;": "-RSB-"}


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


@cache
def _respelling(style: ToneStyle) -> Memo[str]:
    def respell(token: str) -> str:
        # Anything but letters and hyphens may be an address or a code, which must stay as it is.
        is_word = not token.isascii() and token.replace("-", "").isalpha()
        return place_tone_marks(token, style) if is_word else token

    return Memo(respell)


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


@dataclass(frozen=True)
class TokenStyle:
    """Where a corpus that came tokenised departs from the conventions of `prepare`."""

    treebank_negation: bool
    treebank_brackets: bool
    treebank_quotes: bool
    hyphen: str

    @classmethod
    def of(cls, prepared_lines: Iterable[str]) -> "TokenStyle":
        """Read the style off the corpus."""
        seen = Counter(token for line in prepared_lines for token in split_tokens(line.lower()))
        joined = sum(count for token, count in seen.items() if _INNER_HYPHEN.search(token))
        # A lone hyphen is also a dash, so it must far outnumber the joined ones to count.
        hyphens = {"-": joined, " @-@ ": seen["@-@"], " - ": seen["-"] // 20}
        return cls(
            treebank_negation=seen["n&apos;t"] > seen["&apos;t"],
            treebank_brackets=seen["-lrb-"] > seen["("],
            treebank_quotes=seen["``"] > seen["&quot;"],
            hyphen=max(hyphens, key=hyphens.__getitem__),
        )

    def apply(self, line: str) -> str:
        """Rewrite a line from `prepare` in this style."""
        parts = split_tags(line)
        parts[::2] = (" ".join(map(self._with_hyphens, split_tokens(text))) for text in parts[::2])
        line = " ".join(filter(None, parts))
        if self.treebank_negation:
            line = _NEGATION.sub(r" \1\2", line)
        tokens = split_tokens(line)
        if self.treebank_brackets:
            tokens = [_TREEBANK_BRACKETS.get(token, token) for token in tokens]
        if self.treebank_quotes:
            quotes = [index for index, token in enumerate(tokens) if token == "&quot;"]
            for rank, index in enumerate(quotes):
                tokens[index] = "&apos;&apos;" if rank % 2 else "``"
        return " ".join(tokens)

    def _with_hyphens(self, token: str) -> str:
        return token if is_copied(token) else _INNER_HYPHEN.sub(self.hyphen, token)
