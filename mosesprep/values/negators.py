"""A translation keeps its source's negations, and gains none.

In training, each negator is linked to a counterpart, or else marked so that no phrase pair holds
it. A negator that is then unknown, or that another model loses, is put into the translation.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mosesprep.text.language import other_language
from mosesprep.text.tokens.negation import NEGATORS, Use, find_negators, find_uses, is_negative
from mosesprep.values.filling import Word, place_after, replace_translation

Link = tuple[int, int]

_NEGATOR = {"en": "not", "vi": "không"}
_TRANSLATIONS = {
    **dict.fromkeys(["hardly", "barely", "scarcely"], "hầu như không"),
    **dict.fromkeys(["no", "none", "without"], "không có"),
    "cannot": "không thể",
    "never": "không bao giờ",
    "nor": "cũng không",
}
_PRONOUNS = {"nothing": "gì", "nowhere": "nơi nào"} | dict.fromkeys(["nobody", "no-one"], "ai")
_TRANSLATIONS |= {english: f"không có {pronoun}" for english, pronoun in _PRONOUNS.items()}
_INDEFINITES = frozenset(["gì", "ai", "nào", "đâu", "nơi", "người"])
_AFTER_OBJECT = "to from about on in at for with of by than but yet"
_PREPOSITIONS = frozenset(_AFTER_OBJECT.split())
_NO_VERBS = frozenset(f"{_AFTER_OBJECT} be is are was were been a and or that if almost".split())
_PRIVATIVES = frozenset(["không", "chưa", "vô", "bất", "phi", "mất"])
_NEAR = range(-1, 3)
_LONGEST_SEARCH = 8  # Of the negators that lack a counterpart, so many are compared at a time.


class Matching(NamedTuple):
    """What a sentence pair needs so that no phrase pair in it changes polarity."""

    links: list[Link]
    """Those to add."""
    lost: list[int]
    """The source's negators that have no counterpart."""
    invented: list[int]


def needs_matching(english: str, vietnamese: str) -> bool:
    """Tell quickly whether `match_negators` may find anything in lower-case text."""
    return (
        any(map(vietnamese.__contains__, NEGATORS["vi"]))
        or "less " in english
        or not NEGATORS["en"].isdisjoint(english.split(" "))
    )


def match_negators(
    source: Sequence[str], target: Sequence[str], links: Iterable[Link], language: str
) -> Matching:
    """Find counterparts for the negators of a `source` in `language` and of its translation."""
    if language == "en":
        return _match(source, target, links)
    added, invented, lost = _match(target, source, ((j, i) for i, j in links))
    return Matching([(j, i) for i, j in added], lost, invented)


def _match(english: Sequence[str], vietnamese: Sequence[str], links: Iterable[Link]) -> Matching:
    en_uses, vi_uses = list(find_uses(english, "en")), list(find_uses(vietnamese, "vi"))
    privatives = [j for j, token in enumerate(vietnamese) if token in _PRIVATIVES]
    en_places = {place for use in en_uses for place in (use.place, use.partner)}
    vi_places = {j + step for j in (*privatives, *(use.place for use in vi_uses)) for step in _NEAR}
    near = [(i, j) for i, j in links if i in en_places or j in vi_places]
    en_negating = {use.place for use in en_uses if use.may_negate}
    vi_negating = {use.place for use in vi_uses if use.may_negate}
    paired = [(i, j) for i, j in near if i in en_negating and j in vi_negating]
    en_paired, vi_paired = {i for i, _ in paired}, {j for _, j in paired}

    # If `unsafe` were linked to `an toàn` alone, that would translate it.
    added = [
        (i, place)
        for place in privatives
        for i, j in near
        if 0 < j - place < 3 and place not in vi_paired and is_negative(english[i], "en")
    ]
    near += added
    lost = [i for i, partner, _ in en_uses if i == partner and i not in en_paired]
    invented = [
        j
        for j, partner, _ in vi_uses
        if j == partner and j not in vi_paired and not _is_carried(j, english, near)
    ]
    added += _pair_up(lost, invented, len(vietnamese) / max(len(english), 1))
    # Where it is no negator, `không` stays in one phrase with the token that shows so.
    en_ties, vi_ties = _partners(en_uses), _partners(vi_uses)
    added += [(en_ties[i], j) for i, j in near if i in en_ties]
    added += [(i, vi_ties[j]) for i, j in near if j in vi_ties]
    return Matching(added, lost, invented)


def _is_carried(negator: int, english: Sequence[str], links: list[Link]) -> bool:
    """Tell whether an English word that is no negator does the work of a Vietnamese one."""
    return any(
        is_negative(english[i], "en")
        or find_negators([english[i]], "vi")  # Rules may write Vietnamese into the English.
        or ((i, j - 1) in links and (i, j + 1) in links)  # `drone`: `máy bay không người lái`.
        for i, j in links
        if j == negator
    )


def _pair_up(lost: list[int], invented: list[int], slope: float) -> Iterator[Link]:
    """Take the nearest pairs out of both lists, until one is empty."""
    while lost and invented:
        choices = product(lost[:_LONGEST_SEARCH], invented[:_LONGEST_SEARCH])
        i, j = min(choices, key=lambda pair: abs(pair[0] * slope - pair[1]))
        lost.remove(i)
        invented.remove(j)
        yield i, j


def _partners(uses: list[Use]) -> dict[int, int]:
    ties = {use.place: use.partner for use in uses if use.place != use.partner}
    return ties | {partner: place for place, partner in ties.items()}


def keep_negators(
    words: list[Word], source: Sequence[str], plain: Sequence[str], language: str
) -> None:
    """Rewrite `words`, the translation of the masks `source`, once `plain`, to lose no negator."""
    if not (negators := find_negators(plain, language)):
        return
    texts, target = [word.text for word in words], other_language(language)
    is_copied = not NEGATORS[language].isdisjoint(texts)
    if target == "en" and not is_copied and any(is_negative(x, "en", hints=True) for x in texts):
        return  # English has too many ways to do without a negator.
    links = [(i, j) for j, word in enumerate(words) for i in word.sources]
    for index in match_negators(source, texts, links, language).lost:
        own = [word for word in words if index in word.sources]
        new = [Word(x, [index]) for x in _TRANSLATIONS.get(source[index], _NEGATOR[target]).split()]
        if source[index] in _TRANSLATIONS or any(word.text == source[index] for word in own):
            replace_translation(words, [index], new)
        else:
            place = words.index(own[0]) if own else place_after(words, index)
            words[place:place] = new
    for index in (index for index, mask in enumerate(source) if mask in _PRONOUNS):
        _keep_pronoun(words, source, index)
    if NEGATORS[target].isdisjoint(word.text for word in words):  # A rule or command deleted it.
        denied = plain[negators[0] + 1 :][:1]
        places = (p for p, w in enumerate(words) if any(source[i] in denied for i in w.sources))
        words.insert(next(places, 0), Word(_NEGATOR[target]))


def _keep_pronoun(words: list[Word], source: Sequence[str], index: int) -> None:
    """`nothing` is more than `không`, and as an object it goes around its verb: `không biết gì`."""
    before, after = ["", *source][index], [*source, ""][index + 1]
    own = [place for place, word in enumerate(words) if index in word.sources]
    verb = [place for place, word in enumerate(words) if word.sources == [index - 1]]
    pronoun = [Word(syllable, [index]) for syllable in _PRONOUNS[source[index]].split()]
    is_object = before.isalpha() and before not in _NO_VERBS
    is_object &= after in _PREPOSITIONS or not after.isalpha()
    if not own or any(words[place].sources != [index] for place in own):
        return  # A whole phrase was translated.
    is_bare = _INDEFINITES.isdisjoint(word.text for word in words)
    if is_object and verb and (is_bare or verb[-1] < own[0]):
        first, last = words[verb[0]], words[verb[-1]]
        words[:] = [word for word in words if index not in word.sources]
        words.insert(words.index(first), Word("không", [index]))
        words[words.index(last) + 1 : words.index(last) + 1] = pronoun
    elif is_bare:
        replace_translation(words, [index], [Word("không", [index]), Word("có", [index]), *pronoun])
