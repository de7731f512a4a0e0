"""The Vietnamese words that transfer rules wrote for a question, aspect, voice or degree are kept.

Most are rare in a corpus, so a phrase table knows them badly, and lets the decoder drop them.
"""

from collections.abc import Sequence

from mosesprep.values.filling import Word, place_after, replace_translation

_QUESTION_ENDS = ("không", "chưa", "à")
# Each word, and the syllables of which any shows that a translation has its meaning.
_SIGNS = {
    **dict.fromkeys(["ai", "của_ai"], "ai"),
    **dict.fromkeys(["gì", "điều_gì", "nào"], "gì nào"),
    **dict.fromkeys(["đâu", "ở_đâu"], "đâu"),
    "khi_nào": "nào",
    "bao_nhiêu": "nhiêu mấy",
    "bao_lâu": "lâu",
    "phải": "phải đúng",
    "hay": "hay",
    "đừng": "đừng không",
    "chưa": "chưa không",
    "từng": "từng",
    "sắp": "sắp sẽ",
    "vừa": "vừa mới",
    "lẽ_ra": "lẽ",
    "đang": "đang hiện vẫn còn sẽ sắp",
    "bị": "bị được",
    "như": "như bằng",
    "ít": "ít",
    **dict.fromkeys(["gấp", "tăng_gấp_ba"], "gấp"),
    "giảm_một_nửa": "giảm",
    "tối_đa": "đa",
    "nữa": "nữa còn",
    "quen": "quen",
    "ngừng": "ngừng dừng ngưng thôi",
    "định": "định",
    "chắc_hẳn": "chắc hẳn",
}


def keep_particles(words: list[Word], source: Sequence[str], plain: Sequence[str]) -> None:
    """Rewrite `words`, the translation of the masks `source`, which were `plain` before rules."""
    for index, mask in enumerate(source):
        if mask in plain:
            continue
        if mask in _QUESTION_ENDS and "?" in source[index + 1 : index + 2]:
            _end_question(words, index, mask)
        elif mask == "chưa" and (place := _place_of(words, "không", index)) is not None:
            words[place] = Word(mask, [index])
            _drop_past_beside(words, place)
        elif mask in _SIGNS and {word.text for word in words}.isdisjoint(_SIGNS[mask].split()):
            new = [Word(x, [index]) for x in mask.split("_")]
            replace_translation(words, [index], new)
            if mask == "đang":
                _drop_past_beside(words, words.index(new[0]))


def _place_of(words: list[Word], text: str, index: int) -> int | None:
    places = (p for p, word in enumerate(words) if word.text == text and index in word.sources)
    return next(places, None)


def _drop_past_beside(words: list[Word], place: int) -> None:
    """The verb's translation may have brought its own `đã`."""
    words[:] = [word for p, word in enumerate(words) if word.text != "đã" or abs(p - place) != 1]


def _end_question(words: list[Word], index: int, particle: str) -> None:
    """Put the particle right before its question mark, and nowhere else."""
    words[:] = [word for word in words if word.sources != [index] or word.text == "?"]
    marks = (p for p, word in enumerate(words) if word.text == "?" and index + 1 in word.sources)
    place = next(marks, None)
    place = place_after(words, index) if place is None else place
    if not place or words[place - 1].text not in _QUESTION_ENDS:
        words.insert(place, Word(particle, [index]))
