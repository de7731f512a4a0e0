"""Placeholders in training text, linked so that no phrase pair gains, loses or changes a value.

A phrase pair holds both ends of a link or neither. So each value is linked to its counterpart,
and to nothing else. A value or a negator without one is tied to a source token that no input
ever has.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike, atomic_writes
from mosesprep.text.language import other_language
from mosesprep.text.lines import lines_block, split_tokens
from mosesprep.text.pairs import read_parallel
from mosesprep.text.parallel import ordered_map
from mosesprep.values.masking import NUMERIC, PLACEHOLDERS, Masked, has_values, is_sign, mask_line
from mosesprep.values.names import find_names
from mosesprep.values.negators import Link, match_negators, needs_matching
from mosesprep.values.numbers import QUANTITIES, number_key

UNPAIRED = "@unpaired@"
_BATCH_PAIRS = 5000


class _Mention(NamedTuple):
    """A value or a name among a sentence's pieces. Counterparts have the same `key`."""

    places: range
    key: str
    needs_counterpart: bool


def mask_corpus(
    source: PathLike,
    target: PathLike,
    links: PathLike,
    language: str,
    stem: PathLike,
    workers: int = 1,
    scheduler: str | None = None,
) -> None:
    """Write `STEM.en`, `STEM.vi` and `STEM.links` for a corpus whose source is in `language`."""
    outputs = [f"{stem}.{ending}" for ending in (language, other_language(language), "links")]
    rows = enumerate(read_parallel(source, target, links), 1)
    batches = iter(lambda: list(islice(rows, _BATCH_PAIRS)), [])
    mask = partial(_mask_batch, language=language, name=str(links))
    with atomic_writes(*outputs, inputs=[source, target, links]) as streams:
        for blocks in ordered_map(mask, batches, workers, scheduler):
            for stream, block in zip(streams, blocks, strict=True):
                stream.write(block)


def _mask_batch(rows: list[tuple[int, tuple[str, ...]]], language: str, name: str) -> list[bytes]:
    masked = []
    for number, (source, target, links) in rows:
        try:
            masked.append(mask_pair(source, target, links, language))
        except ValueError as error:
            raise MosesprepError(f"{name}, line {number}: {error}") from None
    return list(map(lines_block, zip(*masked, strict=True)))


def mask_pair(source: str, target: str, links: str, language: str) -> tuple[str, str, str]:
    """Mask a sentence pair whose source is in `language`, and rewrite its line of links.

    Raises ValueError if a pair with values or negators has links that do not fit it.
    """
    lower = source.lower(), target.lower()
    negates = needs_matching(*lower[:: 1 if language == "en" else -1])
    if not (has_values(source) or has_values(target)):
        if not negates:
            return *lower, links
        f_masks, e_masks = map(split_tokens, lower)
        given = links_of_pair(links, len(f_masks), len(e_masks))
        added, lost, strays = match_negators(f_masks, e_masks, given, language)
        if not (lost or strays) and all(map(given.__contains__, added)):
            return *lower, links
        return _written(f_masks, e_masks, given + added, lost, strays)
    f, e = mask_line(source, language), mask_line(target, other_language(language))
    lengths = len(split_tokens(source)), len(split_tokens(target))
    linked = links_of_pair(links, *lengths)
    if not (f.origins == [*range(lengths[0])] and e.origins == [*range(lengths[1])]):
        f_places, e_places = _places(f), _places(e)
        linked = [(i, j) for a, b in linked for i in f_places[a] for j in e_places[b]]

    f_mentions, e_mentions = list(_mentions(f)), list(_mentions(e))
    pairs = _pair_up(f_mentions, e_mentions, linked, len(e.masks) / max(len(f.masks), 1))
    f_paired = {i for mention, _ in pairs for i in mention.places}
    e_paired = {j for _, mention in pairs for j in mention.places}
    linked = [link for link in linked if link[0] not in f_paired and link[1] not in e_paired]
    linked += [(i, j) for one, other in pairs for i in one.places for j in other.places]

    lost, strays = _unpaired(f_mentions, f_paired), _unpaired(e_mentions, e_paired)
    if negates:
        negators = match_negators(f.masks, e.masks, linked, language)
        linked += negators.links
        lost, strays = lost + negators.lost, strays + negators.invented
    return _written(f.masks, e.masks, linked, lost, strays)


def _written(
    f: list[str], e: list[str], linked: list[Link], lost: list[int], strays: list[int]
) -> tuple[str, str, str]:
    """Write a pair so that no usable phrase holds the source's `lost` or the target's `strays`."""
    for i in lost:
        f[i] = UNPAIRED
    if strays:
        linked += [(len(f), j) for j in strays]
        f.append(UNPAIRED)
    return " ".join(f), " ".join(e), " ".join(dict.fromkeys(map(_format_link, sorted(linked))))


def links_of_pair(line: str, source_length: int, target_length: int) -> list[Link]:
    """Read a line such as `0-0 1-2`. Raises ValueError unless it fits these numbers of tokens."""
    try:
        links = list(map(_parse_link, line.split()))
    except ValueError:
        raise ValueError(f"expected links such as '0-0 1-2', not {line.strip()[:40]!r}") from None
    for f, e in links:
        if f >= source_length or e >= target_length:
            raise ValueError(
                f"link {f}-{e} lies outside a pair of {source_length} and {target_length} tokens; "
                "links count from 0, source first, on the same tokens"
            )
    return links


@lru_cache(1 << 14)
def _parse_link(text: str) -> Link:
    f, e = text.split("-")
    return int(f), int(e)


@lru_cache(1 << 14)
def _format_link(link: Link) -> str:
    return f"{link[0]}-{link[1]}"


def _places(sentence: Masked) -> dict[int, list[int]]:
    places = defaultdict(list)
    for place, origin in enumerate(sentence.origins):
        places[origin].append(place)
    return places


def _mentions(sentence: Masked) -> Iterator[_Mention]:
    texts, masks = sentence.texts, sentence.masks
    for place in [place for place, mask in enumerate(masks) if mask in PLACEHOLDERS]:
        numeric = masks[place] in NUMERIC
        key = number_key(texts[place]) if numeric else texts[place].lower()
        yield _Mention(range(place, place + 1), f"{numeric} {key}", True)
    amount_end = -1
    for places, meaning in find_names(masks):
        # Away from a number, `pound`, `đồng` and `may` are mostly other words.
        in_amount = places.start == amount_end or (
            places.start > 0 and masks[places.start - 1] in QUANTITIES
        )
        in_amount &= not meaning[-1].isdigit()
        last = texts[places[-1]]
        yield _Mention(places, meaning, in_amount or last.isdigit() or is_sign(last))
        amount_end = places.stop if in_amount else -1


def _pair_up(
    sources: list[_Mention], targets: list[_Mention], linked: list[Link], slope: float
) -> list[tuple[_Mention, _Mention]]:
    """Of mentions with one key, pair first those that need it, the linked, and the nearest."""

    def cost(pair: tuple[_Mention, _Mention]) -> tuple[int, bool, float]:
        f, e = pair
        is_linked = any((i, j) in linked for i in f.places for j in e.places)
        distance = abs(f.places.start * slope - e.places.start)
        return -f.needs_counterpart - e.needs_counterpart, not is_linked, distance

    candidates = [
        (f, e)
        for f in sources
        for e in targets
        if f.key == e.key and (f.needs_counterpart or e.needs_counterpart)
    ]
    pairs, f_taken, e_taken = [], set(), set()
    for f, e in sorted(candidates, key=cost):
        if f not in f_taken and e not in e_taken:
            pairs.append((f, e))
            f_taken.add(f)
            e_taken.add(e)
    return pairs


def _unpaired(mentions: list[_Mention], paired: set[int]) -> list[int]:
    needy = (mention for mention in mentions if mention.needs_counterpart)
    return [place for mention in needy for place in mention.places if place not in paired]
