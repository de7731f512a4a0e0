"""How much of a test set's source text the training data lacks."""

from collections import Counter
from collections.abc import Iterable, Mapping

from mosesprep.text.escaping import unescape
from mosesprep.text.lines import split_tokens
from mosesprep.text.tokens.atoms import atom_pattern


def unknown_word_rates(
    training: Iterable[str], tests: Mapping[str, Iterable[str]]
) -> dict[str, float]:
    """For each test set, the percentage of tokens that are words which `training` lacks.

    Case does not count. Numbers, addresses and the like need no translation, and are never unknown.
    """
    counts = {
        name: Counter(token for line in lines for token in split_tokens(line))
        for name, lines in tests.items()
    }
    is_atom = atom_pattern().fullmatch
    unknown = {
        token.lower()
        for tokens in counts.values()
        for token in tokens
        if not is_atom(unescape(token))
    }
    for line in training:
        unknown.difference_update(split_tokens(line.lower()))
    missed = {
        name: sum(count for token, count in tokens.items() if token.lower() in unknown)
        for name, tokens in counts.items()
    }
    return {name: round(100 * missed[name] / max(1, counts[name].total()), 2) for name in tests}
