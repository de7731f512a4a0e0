"""A translation ends with the marks that its source ends with, whatever the decoder wrote."""

from collections.abc import Sequence

from mosesprep.text.language import CLOSING_QUOTES, PUNCTUATION
from mosesprep.values.filling import Word

_CLOSERS = frozenset([")", "&#93;", "&quot;", "&apos;", "&apos;&apos;", *CLOSING_QUOTES, "-rrb-"])


def keep_final_marks(words: list[Word], source: Sequence[str], plain: Sequence[str]) -> None:
    """Rewrite `words`, the translation of the pieces `source`, which were `plain` before transfer.

    A source that ends in an abbreviation, as in `6 a.m.`, ends in a full stop too.
    """
    wanted = [plain[place] for place in _final_stops(plain)]
    if not wanted and plain and plain[-1].endswith("."):
        wanted = ["."]
    # An older experiment's words may be SentencePiece's, which mark their starts.
    texts = [word.text.lstrip("▁") or word.text for word in words]
    found = _final_stops(texts)
    is_doubled = found and found[0] > 0 and texts[found[0] - 1].endswith(".")
    if "".join(texts[place] for place in found) == "".join(wanted) and not is_doubled:
        return
    own = _final_stops(source)
    words[:] = [
        word
        for place, word in enumerate(words)
        if place not in found
        and not (_is_stop(word.text) and word.sources and {*word.sources} <= {*own})
    ]
    place = len(words)
    if plain and plain[-1] in _CLOSERS and words and words[-1].text in _CLOSERS:
        place -= 1
    if wanted != ["."] or not (place and words[place - 1].text.endswith(".")):
        words[place:place] = [Word(mark, list(own)) for mark in wanted]


def _final_stops(tokens: Sequence[str]) -> list[int]:
    """The places of the stops at a sentence's end, which may stand among brackets and quotes."""
    places = []
    for place in reversed(range(len(tokens))):
        if _is_stop(tokens[place]):
            places.append(place)
        elif tokens[place] not in _CLOSERS:
            break
    return places[::-1]


def _is_stop(token: str) -> bool:
    return not token.strip(PUNCTUATION)
