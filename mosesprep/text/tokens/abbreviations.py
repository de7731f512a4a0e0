"""The words of each language that decide whether a full stop ends a sentence."""

import re
from typing import NamedTuple

from mosesprep.text.lines import word_set

TITLES_OF_PEOPLE = word_set("Mr Mrs Ms Dr")
"""The English ones that Vietnamese text keeps."""
SHORT_FORMS = TITLES_OF_PEOPLE | word_set(
    "TP Tp tp TX Tx TT GS Gs PGS TS Ts ThS Ths TSKH BS Bs KS KTS LS NXB Nxb St"
)
"""Titles in Vietnamese text that are nothing else, so that their full stop is part of the token."""

_SAYS = (
    "said|says|asked|asks|cried|shouted|called|replied|answered|whispered|exclaimed|added"
    "|demanded|inquired|enquired|murmured|muttered|screamed|yelled|repeated|snapped"
)
_SPEAKER = r"(?:I|(?!(?:He|She|They|We|You|It|The)\b)(?:[A-Z][\w'’-]*\.? ){0,2}[A-Z][\w'’-]*)"
# In `"Why?" Tom said to her, "Because."` the verb brings in the next speech.
_NO_TAG = r" that|(?: \w+){0,3}[,:] [\"“‘](?!I\b)[A-Z]"
_VIETNAMESE_SAYS = (
    "nói|hỏi|đáp|bảo|kêu|reo|hét|quát|gọi|gắt|thốt|tiếp|trả lời|thì thầm|thì thào|lẩm bẩm"
    "|lên tiếng|giải thích|ngắt lời"
)
# Unlike a new line of dialogue, a tag is a short statement that ends soon after its verb.
_VIETNAMESE_TAG = (
    rf"(?!(?:Đừng|Hãy|Cứ|Không)\b)(?:\w+ ){{1,4}}(?:{_VIETNAMESE_SAYS})"
    r"(?: (?!(?:đi|rồi|mà|đấy|nhé|thật|đúng|ạ)\b)\w+){0,3}(?:[.,;]| [-–—]|$)"
)


class Abbreviations(NamedTuple):
    """Words after which a full stop need not end the sentence, written without that stop."""

    titles: frozenset[str]
    """They stand before a name, so never last: `Dr`, `TP`."""
    before_numbers: frozenset[str]
    """They go on only if a number follows: `No`, `tr`. In lower case."""
    closing: frozenset[str]
    """They may stand last, as initials may: `etc`, `v.v`. In lower case."""
    starters: frozenset[str]
    """Words that open a sentence rather than continue a name: `The`, `Nhưng`."""
    speech_tag: re.Pattern[str]
    """Says who spoke, and belongs to the speech before it: `Tom asked`, `Lan hỏi`."""


ENGLISH = Abbreviations(
    titles=TITLES_OF_PEOPLE
    | word_set(
        """Mx Messrs Mme Mlle Prof Rev Fr Hon Pres Gov Sen Rep Gen Col Maj Capt Lt Sgt Cpl Pvt
        Adm Cmdr Supt Insp Det Mt Ft MR MRS DR vs v cf Cf viz e.g E.g i.e I.e"""
    ),
    before_numbers=word_set(
        """no nos art ch chap fig figs eq sec vol vols p pp para op c ca approx est ext pt bk tel
        jan feb mar apr jun jul aug sep sept oct nov dec"""
    ),
    closing=word_set(
        """etc al st jr sr esq inc ltd co corp bros dept univ ave blvd rd ph.d ed eds calif fla
        mon tue tues thu thur thurs fri"""
    ),
    starters=word_set(
        """A After All An And As At Before But By Each Even Every For From He Her Here His How
        However I If In It Its Many Meanwhile Most My No Now On One Our She Since So Some That
        The Their Then There These They This Those Though Thus To We What When Where While Who
        Why With Yet You Your"""
    ),
    speech_tag=re.compile(rf"{_SPEAKER} (?:{_SAYS})\b(?!{_NO_TAG})"),
)
VIETNAMESE = Abbreviations(
    titles=SHORT_FORMS
    | word_set("Th.S DS CN NS NSND NSƯT GS.TS PGS.TS GS.TSKH TS.BS ThS.BS ĐH Cty Ô VD Vd vd"),
    before_numbers=word_set("tr t q p h ch đt sđt no"),
    closing=word_set("v.v vv v jr inc ltd co corp"),
    starters=word_set(
        """Bà Bây Các Chúng Còn Cô Cuối Do Dù Đây Điều Đó Để Hắn Họ Khi Không Mọi Một Nàng Nếu
        Ngoài Người Nhiều Nhưng Những Nó Ông Ở Rồi Sau Ta Tại Tất Theo Thế Tôi Trong Trước Tuy
        Và Vì Với"""
    ),
    speech_tag=re.compile(_VIETNAMESE_TAG),
)
