"""The words that negate, in English and Vietnamese.

A *negator* surely does, as `not` and `chưa`. A *negative word* can do a negator's work, as `unable`
and `thiếu`. A *hint* only goes with a negation at times, as `yet` and `gì`. All functions read
lower-case tokens, which may be escaped or segmented.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mosesprep.text.lines import word_set

PLAIN_NEGATORS = {
    "en": word_set("not n't cannot never no nothing nobody"),
    "vi": word_set("không chưa chẳng đừng"),
}
"""Those that deny the next word, and seldom mean anything else."""
_CONTRACTED = word_set("n't 't n’t ’t n&apos;t &apos;t")
_RARER = {
    "en": word_set("none no-one noone nowhere neither nor without hardly barely scarcely"),
    "vi": word_set("chả chớ"),
}
NEGATORS = {
    "en": PLAIN_NEGATORS["en"] | _RARER["en"] | _CONTRACTED,
    "vi": PLAIN_NEGATORS["vi"] | _RARER["vi"],
}
NEGATING_ADVERBS = word_set("not n't never hardly barely scarcely rarely seldom")
"""The English words that deny a verb, wholly or nearly."""

_NEGATIVE_WORDS = {
    "en": word_set(
        """until till less few fewer little seldom rather instead otherwise except despite missing
        false empty pending shortly soon constant constantly ban bans banned short"""
    ),
    "vi": word_set(
        """ko hông hổng khong đéo vô bất phi khỏi thiếu cấm sai khó ít hiếm ngừng dừng tránh ngăn
        chối trừ kém miễn kẻo vắng"""
    ),
}
_NEGATIVE_IN_FORM = re.compile(
    r"""(?: un (?! der | i[toqfv] | cles?$ ) | non | not?- | never | anti | irr | ill.
        | mis (?! si ) | dis (?! tr | cus | cov | play | tan | eas | k )
        | im (?: m[aou] | ba | poss | pro[bp] | pat | pol | perf | prac )
        | in (?: a[bcdp] | ca | co[hmnr] | de[cfp] | di[fr] | e[flqvx] | f[aelr] | fin | hum
            | no[cp] | s[aeu] | ta[cn] | tol | va[lr] | vi[sn] | vol )
        | fail | refus | reject | den[yi] | lack | absen | ignor | doubt | prevent | avoid | stop
        | ceas | declin | forb[aio] | prohibit | exclu | omit | withh | neglect | abstain | refrain
        | wrong | zero | rare | anonym
    ) .* | .* (?: less (?: ly | ness )? | free | proof )""",
    re.VERBOSE,
)
_HINTS = {
    "en": word_set(
        """yet only whether if hard difficult poor poorly bad out off beyond ever any anything
        anyone anymore too far"""
    ),
    "vi": word_set(
        """đâu nào gì k mất hết cạn lỗi thôi bỏ tắt ngoài khác thay chỉ mới quá dưới dù trống rỗng
        quên hỏng giấu ẩn thấp"""
    ),
}
VIETNAMESE_NEGATIVES = _RARER["vi"] | _NEGATIVE_WORDS["vi"] | _HINTS["vi"]
"""All but the plain negators that may show a negation."""

# These two are matched against a negator in brackets, with two syllables on each side.
_OTHER_WORD = re.compile(
    r"""\b (?: hàng | phòng | chân | trên | số | bằng | hư | tay | đối ) \[không
    | \b (?: bún | giò ) \[chả
    | \[ (?: không] (?: khí | gian | quân | kích | phận | lực | tặc ) | chẳng]hạn
        | chả] (?: giò | cá | lụa ) ) \b
    | \[không]trung \s (?! \w ) | (?<= soát ) \[không]lưu""",
    re.VERBOSE,
)
_NEGATOR_AFTER_ALL = re.compile(
    r"""\b (?: (?: khách | ngân | cửa | nhà | đơn | mặt ) \s hàng | (?: văn | căn | quốc ) \s phòng
        | (?: đa | tham | hệ | chỉ | trọng | dân | hàm | biến ) \s số | (?: công | cân ) \s bằng
        | (?: phản | tuyệt | tương ) \s đối ) \[
    | ] (?: thể | phải | hề | bao | còn | được | nên | muốn | biết | cần | chỉ | ai
        | kích \s (?: hoạt | thích | động ) ) \b""",
    re.VERBOSE,
)
_QUESTION_PARTICLES = word_set("ạ vậy nhỉ thế hả đấy nào ta anh em")
_BEFORE_SHORT_ANSWER = word_set("thì cũng vẫn đã sẽ nếu nhưng sao như")
_CLAUSE_ENDS = frozenset(["", *".,;:!?)"])
_SUBJECTS = word_set("i you he she it we they there")


class Use(NamedTuple):
    """A token that is spelt as a negator."""

    place: int
    partner: int
    """The place of the token that gives it another sense, as in `không khí`; or else its own."""
    may_negate: bool
    """True also if it seems only to ask, as in `đi không ?` and `or not`."""


def find_uses(tokens: Sequence[str], language: str) -> Iterator[Use]:
    """Yield all that is spelt as a negator."""
    if language == "vi" and "_" in "".join(tokens):
        owners = [place for place, token in enumerate(tokens) for _ in token.split("_")]
        for place, partner, may_negate in find_uses("_".join(tokens).split("_"), language):
            if owners[place] != owners[partner] or place == partner:
                yield Use(owners[place], owners[partner], may_negate)
    elif not (negators := NEGATORS[language]).isdisjoint(tokens):
        judge, padded = _english if language == "en" else _vietnamese, ["", "", *tokens, "", ""]
        for place in [place for place, token in enumerate(tokens) if token in negators]:
            if found := judge(*padded[place : place + 5]):
                yield Use(place, place + found[0], found[1])


def find_negators(tokens: Sequence[str], language: str) -> list[int]:
    """Return the places of the tokens that surely negate."""
    return [use.place for use in find_uses(tokens, language) if use.partner == use.place]


def is_negative(token: str, language: str, *, hints: bool = False) -> bool:
    """Tell whether a token is or holds a negative word, or with `hints` one of those."""
    parts = token.split("_")
    return (
        not _NEGATIVE_WORDS[language].isdisjoint(parts)
        or (hints and not _HINTS[language].isdisjoint(parts))
        or (language == "en" and _NEGATIVE_IN_FORM.fullmatch(token) is not None)
    )


def _is_word(token: str) -> bool:
    return token[:1].isalnum() or token.startswith("@")


def _english(
    earlier: str, before: str, word: str, after: str, later: str
) -> tuple[int, bool] | None:
    """Return the step to the partner, and whether the word may negate."""
    if word in _CONTRACTED:
        is_tag_question = earlier == "," and after in _SUBJECTS and later == "?"
        return (2 * is_tag_question, True) if "n" in (word[0], before[-1:]) else None
    if word == "no":
        number = later if after == "." else after if after in ("1", "@one@") else ""
        is_number = number[:1].isdigit() or number.startswith("@")
        return int(is_number or after == "matter"), not is_number
    is_choice = word == "not" and before == "or" and (earlier == "whether" or not _is_word(after))
    return -is_choice, True


def _vietnamese(earlier: str, before: str, word: str, after: str, later: str) -> tuple[int, bool]:
    window = f"{earlier} {before}[{word}]{after} {later}"
    if (other := _OTHER_WORD.search(window)) and not _NEGATOR_AFTER_ALL.search(window):
        return 1 if other[0].startswith("[") else -1, False
    if not _is_word(before) or before in _BEFORE_SHORT_ANSWER:
        return 0, True
    if after in _CLAUSE_ENDS or (after in _QUESTION_PARTICLES and later == "?"):
        return 1 if after else -1, True
    return -(before == "hay" and word in ("không", "chưa")), True
