"""Which system is best and which differences are significant, in plain sentences."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_MOST_NAMED = 4  # A longer list is counted, and left to the tables.


class Difference(NamedTuple):
    """Two systems' difference in BLEU, over seeds if there are several."""

    better: str
    worse: str
    gain: float
    p: float
    """Adjusted for the number of pairs."""
    significant: bool
    pair: Mapping[str, Any]
    """Its entry in `results.json`."""


def ranking(systems: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """Name the systems from the best down."""
    return sorted(systems, key=lambda name: -systems[name]["bleu"])


def differences(scores: Mapping[str, Any]) -> list[Difference]:
    """List every pair of one test set's systems, in the order of their ranks."""
    rank = ranking(scores["systems"]).index
    found = []
    for pair in scores.get("pairs", ()):
        better, worse = sorted(pair["systems"], key=rank)
        gain, p = abs(pair["bleu_gain"]), pair["adjusted_p"]
        found.append(Difference(better, worse, gain, p, pair["significant"], pair))
    return sorted(found, key=lambda each: (rank(each.better), rank(each.worse)))


def verdict(scores: Mapping[str, Any], test_name: str) -> list[str]:
    """Speak of the best system, then of the first one, then of the remaining pairs."""
    systems, pairs = scores["systems"], differences(scores)
    best, first = ranking(systems)[0], next(iter(systems))
    top = systems[best]["bleu"]
    score = f"{top:.2f} BLEU"
    if seeds := systems[best].get("seeds"):
        score = f"a mean of {score} over {len(seeds['bleu'])} seeds"
    if not pairs:
        return [f"On {test_name}, “{best}” scores {score}."]
    tied = [name for name, system in systems.items() if system["bleu"] == top]
    of_best = [pair for pair in pairs if pair.better == best]
    if len(tied) > 1:
        opening = f"{listing([f'“{name}”' for name in tied])} share the highest score"
    elif all(pair.significant for pair in of_best):
        opening = f"“{best}” is best"
    else:
        opening = f"“{best}” scores highest"
    sentences = [f"On {test_name}, {opening}, with {score}."]
    if len(pairs) > 1 and not any(pair.significant for pair in pairs):
        return [*sentences, "No difference between the systems is significant."]
    rest = [pair for pair in pairs if pair.better != best]
    of_first = [pair for pair in rest if first in (pair.better, pair.worse)]
    others = [pair for pair in rest if pair not in of_first]
    return [*sentences, *_leads(best, of_best), *_against(first, of_first), *_remaining(others)]


def meaning_verdict(scores: Mapping[str, Any]) -> list[str]:
    """Say so if the system with the highest BLEU has significantly more faults than another."""
    if "meaning" not in scores:
        return []
    best, systems = ranking(scores["systems"])[0], scores["meaning"]["systems"]
    faulty = systems[best]["faulty"]
    safer = sorted(
        (systems[name]["faulty"], name, pair["adjusted_p"])
        for pair in scores["meaning"]["pairs"]
        for name in pair["systems"]
        if pair["significant"] and best in pair["systems"] and systems[name]["faulty"] < faulty
    )
    if not safer:
        return []
    others = [f"“{name}” ({count:,}, p = {p:.4f})" for count, name, p in safer]
    if len(others) > _MOST_NAMED:
        others = [f"{len(others)} systems, of which the safest is {others[0]}"]
    return [
        f"“{best}” has the highest BLEU but loses meaning in {faulty:,} sentences, "
        f"significantly more than {listing(others)}."
    ]


def listing(items: Sequence[str], word: str = "and") -> str:
    """Write `a, b and c`."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]


def _figures(pair: Difference, sign: int = 1) -> str:
    return f"({sign * pair.gain or 0:+.2f}, p = {pair.p:.4f})"


def _leads(best: str, pairs: Sequence[Difference]) -> list[str]:
    beaten = [f"“{pair.worse}” {_figures(pair)}" for pair in pairs if pair.significant]
    close = [f"“{pair.worse}” {_figures(pair)}" for pair in pairs if not pair.significant]
    if len(beaten) > _MOST_NAMED:
        beaten = [f"{len(beaten)} systems, of which the closest is {beaten[0]}"]
    if len(close) > _MOST_NAMED:
        close = [f"{len(close)} systems, of which the lowest is {close[-1]}"]
    sentences = [f"“{best}” is significantly better than {listing(beaten)}."] if beaten else []
    if close:
        subject = "It" if beaten else f"“{best}”"
        sentences.append(f"{subject} does not differ significantly from {listing(close, 'or')}.")
    return sentences


def _against(first: str, pairs: Sequence[Difference]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for pair in pairs:
        name, sign = (pair.better, 1) if pair.worse == first else (pair.worse, -1)
        kind = "significantly better than" if sign > 0 else "significantly worse than"
        kind = kind if pair.significant else "not significantly different from"
        groups.setdefault(kind, []).append(f"“{name}” {_figures(pair, sign)}")
    sentences = []
    for kind, names in groups.items():
        subject = f"{len(names)} other systems" if len(names) > _MOST_NAMED else listing(names)
        sentences.append(f"{subject} {'are' if len(names) > 1 else 'is'} {kind} “{first}”.")
    return sentences


def _remaining(pairs: Sequence[Difference]) -> list[str]:
    significant = [pair for pair in pairs if pair.significant]
    if len(significant) > _MOST_NAMED:
        return [f"Of the other {len(pairs)} pairs, {len(significant)} differ significantly."]
    sentences = [
        f"“{pair.better}” is significantly better than “{pair.worse}” {_figures(pair)}."
        for pair in significant
    ]
    return sentences + ["No other difference is significant."] * (len(significant) < len(pairs))
