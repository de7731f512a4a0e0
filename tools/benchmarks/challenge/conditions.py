"""What a Vietnamese translation must or must not hold, as patterns over its syllables.

In a pattern `a|b` is either, brackets group, `_` is any syllable, `...` any number of them, `^` the
start, `$` the end and `@name` one of `CLASSES`. Case, punctuation, thousands separators and the
place of the tone mark do not count.
"""

import re
import unicodedata
from functools import cache

CLASSES = {
    "not": "không|chưa|chẳng|chả|đừng|chớ",
    "english_not": "not|cannot|never|no|none|nothing|nobody|nowhere|without|unable",
    "barely": "@not|khó|hiếm|ít",
    "passive": "bị|được",
    "i": "tôi|mình|tớ|em|anh|con|ta",
    "you": "bạn|anh|chị|em|ông|bà|cô|cậu|mày",
    "he": "anh|ông|cậu|hắn|nó|chú|gã",
    "she": "cô|bà|chị|nàng|em|nó",
    "we": "chúng (tôi|ta|mình|em)|(bọn|tụi) (tôi|mình)|ta",
    "they": "họ|chúng|bọn",
    "numeral": "mươi|chục|trăm|nghìn|ngàn|triệu|tỷ|tỉ|mốt|lăm|một|hai|ba|bốn|sáu|bảy|tám|chín",
    "less": "(ít|kém|thấp) ... hơn|kém|giảm|bớt|đỡ|ít đi|càng ít|@not ... (bằng|như)",
    "more_only": "nhiều hơn|cao hơn|thêm|tăng",
    "under": "dưới|(ít|nhỏ) hơn|@not (đến|tới|đầy|đủ)",
    "most": "hầu hết|phần lớn|đa số|đa phần|phần đông|gần hết|(gần|hầu) như|đại bộ phận",
    "to": "đến|tới",
    "formerly": "từng|trước|xưa|đã thường|vốn|(hồi|ngày|dạo) (đó|ấy)|có thời",
    "use": "dùng|sử dụng|use|used",
    "will": "sẽ|sắp|định|chuẩn bị|dự kiến|kế hoạch",
    "ongoing": "đang|hiện|vẫn|còn|trong quá trình",
    "when": "(khi|lúc|ngày|năm|hồi|chừng|thời gian|thời điểm) nào|bao giờ",
    "asks": "(không|chưa|à|ư|hả|chứ|sao|nhỉ|chăng|nhé|ạ) ($|(vậy|thế|nào|đấy) $)"
    "|có phải|phải chăng|^ liệu",
}
# Words with a syllable that is here no negator or passive marker.
_LOOK_ALIKES = re.compile(
    r"\b(?:hàng không|không (?:quân|khí|gian|kích|phận)"
    r"|(?:thiết|trang) bị|bị can|bị cáo(?! buộc))\b"
)
_SYLLABLE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|%")
_THOUSANDS = re.compile(r"(?<=\d)[., ](?=\d{3}\b)")
_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_PART = re.compile(r"[()|]|[^\s()|]+")
_OPERATORS = {"(": "(?:", ")": ")", "|": "|", "^": "^", "$": "$", "_": r"\S+ ", "...": r"(?:\S+ )*"}


def holds(pattern: str, translation: str) -> bool:
    """Tell whether the pattern occurs in the translation."""
    text = _THOUSANDS.sub("", unicodedata.normalize("NFC", translation).lower())
    text = _LOOK_ALIKES.sub(lambda word: word[0].replace(" ", ""), text)
    syllables = "".join(f"{_tone_last(syllable)} " for syllable in _SYLLABLE.findall(text))
    return re.search(rf"(?<!\S)(?:{_expression(pattern)})", syllables) is not None


@cache
def _expression(pattern: str) -> str:
    parts = []
    for part in _PART.findall(pattern):
        if part.startswith("@"):
            parts.append(f"(?:{_expression(CLASSES[part[1:]])})")
        else:
            parts.append(_OPERATORS.get(part) or f"{re.escape(_tone_last(part))} ")
    return "".join(parts)


def _tone_last(syllable: str) -> str:
    """Give `hòa` and `hoà` one spelling."""
    letters = unicodedata.normalize("NFD", syllable)
    return _TONE.sub("", letters) + "".join(_TONE.findall(letters))
