"""What the model knows about a word, as fields of one integer."""

LISTED = 1 << 0
"""Its syllables are one word more often than not: the matching methods use no others."""
NAME = 1 << 1
COMMON = 1 << 2
"""A frequent word of one syllable that is hardly ever part of a name."""
SYLLABLE = 1 << 3
FAMILY_NAME = 1 << 4
MIDDLE_NAME = 1 << 5
HONORIFIC = 1 << 6
NUMERAL = 1 << 7
OPENS_PHRASE = 1 << 8
CLOSES_PHRASE = 1 << 9

ROLE_SHIFT, ROLE_MASK = 4, 0b1111
"""FAMILY_NAME to NUMERAL."""
PHRASE_SHIFT, PHRASE_MASK = 8, 0b11
STRENGTH_SHIFT, STRENGTH_MASK = 10, 0b11111
"""Three bits for how often its syllables are this word, and two for how often they occur."""
BOND_SHIFT, BOND_MASK = 15, 0b111111
"""Three bits each for how often a syllable is joined to the next, and to the previous."""
ONSET_SHIFT, RHYME_SHIFT, SOUND_MASK = 24, 32, 0xFF
"""Numbers from 1. Rhymes that alternate in reduplication, as `ach` and `anh` do, share one."""
VOWEL_A = 1 << 40
"""The rhyme is `a` or `ơ`, the filler of `hớt ha hớt hải`."""

# Words that stand for a class; the lexicon's own words are numbered after them.
UNKNOWN_WORD, LINE_END_WORD, NAME_WORD, NUMBER_WORD, CODE_WORD, PUNCTUATION_WORD = range(6)
CLASS_WORDS = 6


# Closed classes of syllables that the rules for names and numbers use. Model-written.
FAMILY_NAMES = """
bùi cao châu chu dương diệp đàm đào đặng đinh đoàn đỗ hà hoàng hồ huỳnh hứa khổng kiều la lâm lê
lương lưu lý mạc mai nghiêm ngô nguyễn phạm phan phùng quách tạ tăng thái tô tôn tống trần triệu
trịnh trương võ vũ vương
"""
MIDDLE_NAMES = """
bá công duy đình đức hồng hữu khắc kim minh ngọc quang quốc sỹ thanh thế thị trọng văn viết xuân
"""
HONORIFICS = """
anh bà bác bé cậu cha cháu chị chú cô cụ dì em mẹ ngài ông sư thầy thím tướng vua
"""
NUMERALS = "một mốt hai ba bốn tư năm lăm sáu bảy tám chín mười mươi phần"
