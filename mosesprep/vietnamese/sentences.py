"""Where Vietnamese sentences end."""

import re

from mosesprep.text.tokens.sentences import Abbreviations, split_paragraph

_TITLES = """GS PGS TS TSKH ThS Ths Th.S BS Bs KS KTS LS DS CN NS NSND NSƯT GS.TS PGS.TS GS.TSKH
TS.BS ThS.BS Gs Ts TP Tp tp TX Tx TT NXB Nxb ĐH Cty Mr Mrs Ms Dr St Ô VD Vd vd"""
_BEFORE_NUMBERS = "tr t q p h ch đt sđt no"
_CLOSING = "v.v vv v jr inc ltd co corp"
_STARTERS = """Bà Bây Các Chúng Còn Cô Cuối Do Dù Đây Điều Đó Để Hắn Họ Khi Không Mọi Một Nàng Nếu
Ngoài Người Nhiều Nhưng Những Nó Ông Ở Rồi Sau Ta Tại Tất Theo Thế Tôi Trong Trước Tuy Và Vì Với"""
_SPEECH_VERBS = """nói|hỏi|đáp|bảo|kêu|reo|hét|quát|gọi|gắt|thốt|tiếp|trả lời|thì thầm|thì thào|
lẩm bẩm|lên tiếng|giải thích|ngắt lời"""
# Unlike a new line of dialogue, a tag is a short statement that ends soon after its verb.
_SPEECH_TAG = (
    rf"(?!(?:Đừng|Hãy|Cứ|Không)\b)(?:\w+ ){{1,4}}(?:{_SPEECH_VERBS.replace(chr(10), '')})"
    r"(?: (?!(?:đi|rồi|mà|đấy|nhé|thật|đúng|ạ)\b)\w+){0,3}(?:[.,;]| [-–—]|$)"
)

_KNOWN = Abbreviations(
    titles=frozenset(_TITLES.split()),
    before_numbers=frozenset(_BEFORE_NUMBERS.split()),
    closing=frozenset(_CLOSING.split()),
    starters=frozenset(_STARTERS.split()),
    speech_tag=re.compile(_SPEECH_TAG),
)


def split_sentences(paragraph: str) -> list[str]:
    """Split a Vietnamese paragraph. `- Chào chị! - Lan nói.` is one sentence."""
    return split_paragraph(paragraph, _KNOWN)
