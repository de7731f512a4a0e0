"""Checks of what BLEU cannot see: a negation, a value or a clause's voice that came out wrong.

A fault is counted only where the source and every reference agree against the output.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

from mosesprep.metrics.significance import LEVEL, sign_test
from mosesprep.metrics.voice import (
    count_passives,
    find_marked_verbs,
    follows_auxiliary,
    has_marker,
    is_active_in,
)
from mosesprep.text.escaping import unescape_all
from mosesprep.text.language import other_language
from mosesprep.text.tokens.amounts import CURRENCY_SIGNS, DIGITS, SCALES, SHORT_SCALES
from mosesprep.text.tokens.atoms import straighten
from mosesprep.text.tokens.negation import find_negators, find_uses, is_negative
from mosesprep.text.tokens.number_words import find_number_words, implied_values

_EXAMPLES = 5
_TOKEN = re.compile(rf"n't\b|[^\W\d_]++|{DIGITS}|'(?:s|d|m|re|ve)\b|[^\s_]")
_SPACED_CONTRACTION = re.compile(r"n ?' ?t\b")
_LONGEST_NUMBER = 40
_ALSO_OTHER_WORDS = ("zero", "one", "một", "năm")  # `không`; an article; a year.

_Readings = frozenset[Decimal]
"""What a number may mean: `1.500` is read in two ways, since writers mix the conventions."""


class _Sentence:
    """A line, raw or tokenised, and what the checks ask about it."""

    def __init__(self, line: str, language: str) -> None:
        self.language = language
        text = unicodedata.normalize("NFC", straighten(unescape_all(line))).lower()
        text = _SPACED_CONTRACTION.sub(" n't", text) if "'" in text else text
        self.words: list[str] = _TOKEN.findall(text)
        self.negators = [self.words[place] for place in find_negators(self.words, language)]

    @cached_property
    def may_negate(self) -> bool:
        return any(use.may_negate for use in find_uses(self.words, self.language))

    def negative_words(self, *, hints: bool = False) -> set[str]:
        return {word for word in self.words if is_negative(word, self.language, hints=hints)}

    @cached_property
    def numbers(self) -> list[tuple[str, _Readings]]:
        words = self.words
        found = [
            (" ".join(words[places.start : places.stop]), frozenset([Decimal(value)]))
            for places, value in find_number_words(words, self.language)
        ]
        return found + [
            _in_digits(words, place)
            for place, word in enumerate(words)
            if "0" <= word[0] <= "9" and len(word) <= _LONGEST_NUMBER
        ]

    @cached_property
    def values(self) -> set[Decimal]:
        return {value for _, readings in self.numbers for value in readings}


def _in_digits(words: Sequence[str], place: int) -> tuple[str, _Readings]:
    text, scale, end = words[place], 1, place + 1
    for word in words[end : end + 2]:
        is_money = place and words[place - 1] in CURRENCY_SIGNS and end == place + 1
        factor = SCALES.get(SHORT_SCALES.get(word, word) if is_money else word, 0)
        if factor <= scale:
            break
        scale, end = scale * factor, end + 1
    readings = set()
    for point, comma in (".,", ",."):
        whole, _, fraction = text.partition(point)
        groups = whole.split(comma)
        if all(len(group) == 3 for group in groups[1:]) and (fraction or "0").isdigit():
            readings.add(Decimal(f"{''.join(groups)}.{fraction}") * scale)
    return " ".join(words[place:end]), frozenset(readings or [Decimal(re.sub("[.,]", "", text))])


def _lost_negation(source: _Sentence, references: list[_Sentence], output: _Sentence) -> str:
    if not source.negators or output.may_negate or not all(each.negators for each in references):
        return ""
    if ("yet", "to") in pairwise(output.words):
        return ""
    shared = (each.negative_words() for each in references)
    return "" if output.negative_words().difference(*shared) else source.negators[0]


def _invented_negation(source: _Sentence, references: list[_Sentence], output: _Sentence) -> str:
    if not output.negators or any(each.may_negate for each in (source, *references)):
        return ""
    return "" if source.negative_words(hints=True) else output.negators[0]


def _lost_value(source: _Sentence, references: list[_Sentence], output: _Sentence) -> str:
    for text, readings in source.numbers:
        agreed = readings.intersection(*(each.values for each in references))
        if agreed and output.values.isdisjoint(readings) and text not in _ALSO_OTHER_WORDS:
            implied = implied_values(output.words, output.language)
            if implied.isdisjoint(readings):
                return text
    return ""


def _invented_passive(source: _Sentence, references: list[_Sentence], output: _Sentence) -> str:
    marked = find_marked_verbs(output.words)
    if not marked or len(marked) <= (passives := count_passives(source.words)):
        return ""
    is_all_active = not passives and not any(has_marker(each.words) for each in references)
    for place in marked:
        if (is_all_active and follows_auxiliary(output.words, place)) or all(
            is_active_in(each.words, output.words, place) for each in references
        ):
            return " ".join(output.words[place : place + 2])
    return ""


_CHECKS: dict[str, Callable[[_Sentence, list[_Sentence], _Sentence], str]] = {
    "negation_lost": _lost_negation,
    "negation_invented": _invented_negation,
    "value_lost": _lost_value,
    "passive_invented": _invented_passive,
}
"""Each gives the words at fault, if there are any."""


def check_meaning(
    sources: Sequence[str],
    references: Sequence[Sequence[str]],
    outputs: Mapping[str, Sequence[str]],
    language: str,
) -> dict[str, Any]:
    """Check named outputs in `language`, and test whether any has more faulty lines than another.

    Returns `{"negated", "systems": {name: {"faulty", "checks": {check: {"lines", "examples"}}}},
    "pairs": [{"systems", "adjusted_p", "significant"}]}`.
    """
    checks = {k: check for k, check in _CHECKS.items() if language == "vi" or "passive" not in k}
    found: dict[str, dict[str, Any]] = {
        name: {check: {"lines": [], "examples": []} for check in checks} for name in outputs
    }
    negated = 0
    for index, line in enumerate(sources):
        source = _Sentence(line, other_language(language))
        wanted = [_Sentence(lines[index], language) for lines in references]
        negated += all(each.negators for each in (source, *wanted))
        for name, lines in outputs.items():
            output = _Sentence(lines[index], language)
            for check, entry in found[name].items():
                if words := checks[check](source, wanted, output):
                    entry["lines"].append(index + 1)
                    texts = {"source": line, "reference": references[0][index]}
                    entry["examples"].append(
                        {"line": index + 1, "words": words, **texts, "output": lines[index]}
                    )
    faulty = {}
    for name, entries in found.items():
        faulty[name] = {line for entry in entries.values() for line in entry["lines"]}
        for entry in entries.values():  # The shortest are the easiest to read.
            entry["examples"].sort(key=lambda example: len(example["source"]))
            del entry["examples"][_EXAMPLES:]
    return {
        "negated": negated,
        "systems": {name: {"faulty": len(faulty[name]), "checks": found[name]} for name in found},
        "pairs": list(_tested_pairs(faulty)),
    }


def _tested_pairs(faulty: Mapping[str, set[int]]) -> Iterator[dict[str, Any]]:
    """The verdict holds one system against each other one, so p is adjusted for that many."""
    for one, other in combinations(faulty, 2):
        p = sign_test(len(faulty[one] - faulty[other]), len(faulty[other] - faulty[one]))
        adjusted = min(1, p * (len(faulty) - 1))
        yield {
            "systems": [one, other],
            "adjusted_p": max(0.0001, round(adjusted, 4)),
            "significant": round(adjusted, 4) < LEVEL,
        }
