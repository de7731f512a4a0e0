"""Find what no rule may break: markup, brackets, quotations, names, numbers, sentence ends."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mosesprep.kernels.arrays import Longs, Mask
from mosesprep.reorder.analysis.words import (
    ALPHANUMERIC,
    BRACKET,
    CAPITALISED,
    CLOSING_MARKS,
    DIGITS,
    FLAG,
    JOINS_NEXT,
    JOINS_PREVIOUS,
    LOWER_CASE,
    NAME_PART,
    NUMBER_PART,
    PICTURE,
    PROPER,
    SCALED,
    SENTENCE_END,
    UNIT_SYMBOL,
    Words,
)
from mosesprep.reorder.sentence import SEGMENT, UNIT, WALL, ZONE, Sentence
from mosesprep.text.escaping import UNDERSCORE
from mosesprep.text.tokens.amounts import CURRENCY_SIGNS, DOLLAR_COUNTRIES

Spans = Longs

_DIVIDERS = frozenset([";", ":", "—", "--", "...", "…", "i.e.", "e.g.", "viz."])
_STEPS = frozenset([">", "<", "|", "→", "⇒", "»", "->", "=>", "<!--", "-->"])
"""They part the steps of a menu, the cells of a table, or a comment from the text."""
_COUNTRIES = frozenset([*map(str.lower, DOLLAR_COUNTRIES), "u.s.", "aus", "can"])
_CURRENCIES = frozenset([*CURRENCY_SIGNS, "us$", "a$"])
_RUNNING = frozenset(["run", "runs", "running", "ran", "type", "execute"])
_DEPTH_STEPS = {**dict.fromkeys([*"([{", "<!--"], 1), **dict.fromkeys([*")]}", "-->"], -1)}
_OPERATORS = frozenset("/=^+*×")


def protected_spans(
    sentences: Sequence[Sentence], words: Words, classes: Mapping[str, Sequence[str]]
) -> Spans:
    """Rows of (kind, start, end) over the batch's words. Of two that cross, the first wins."""
    if not len(words.forms):
        return np.empty((0, 3), np.int64)
    marked = [
        (span.kind, offset + span.start, offset + span.end)
        for sentence, offset in zip(sentences, words.offsets.tolist(), strict=False)
        for span in sentence.spans
    ]
    marked += [*_formulas(words), *_open_codes(words), *_emphasis(words), *_brackets(words)]

    # Masks over gaps: entry `w` is about the gap between words `w` and `w + 1`.
    open_gaps = np.ones(len(words.forms) + 1, np.bool_)
    open_gaps[words.offsets] = False
    open_gaps = open_gaps[1:-1]
    in_name, in_proper_name = _name_gaps(words, classes, open_gaps)
    in_number, in_dollar_sign = _number_gaps(words, open_gaps), _dollar_gaps(words)
    in_amount = in_number | in_dollar_sign
    in_amount[1:] |= in_dollar_sign[:-1] & words.has_tag("CD")[2:]
    glued = in_proper_name | in_number | in_dollar_sign
    glued |= _hyphen_gaps(words) | _underscore_gaps(words) | _operator_gaps(words, open_gaps)
    glued |= _plural_gaps(words) | _command_gaps(words)
    # `late--it` is one token.
    dashed = {name for name in words.form_names if "--" in name and "--" in name.strip("-")}
    ends = np.flatnonzero(
        words.has_trait(SENTENCE_END | PICTURE) | words.has_form(_DIVIDERS | _STEPS | dashed)
    )
    return np.concatenate(
        [
            np.array(marked, np.int64).reshape(-1, 3),
            _runs(ZONE, in_amount & open_gaps),
            _runs(UNIT, glued & open_gaps),
            _runs(ZONE, in_name),
            np.column_stack([np.full(len(ends), WALL), ends, ends + 1]),
        ]
    )


def _runs(kind: int, gaps: Mask) -> Spans:
    """The spans of words that `gaps` chain together."""
    padded = np.concatenate([[False], gaps, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    return np.column_stack([np.full(len(edges) // 2, kind), edges[::2], edges[1::2] + 1])


def _chained(members: Mask, connectors: Mask, open_gaps: Mask) -> Mask:
    """The gaps between two members, and those around one connector between two members."""
    gaps: Mask = members[:-1] & members[1:]
    bridged = members[:-2] & connectors[1:-1] & members[2:] & open_gaps[:-1] & open_gaps[1:]
    gaps[:-1] |= bridged
    gaps[1:] |= bridged
    return gaps


def _name_gaps(
    words: Words, classes: Mapping[str, Sequence[str]], open_gaps: Mask
) -> tuple[Mask, Mask]:
    """The gaps inside names, and those of them that keep their order.

    Titles and weekdays stand beside a name, not in it. A name can change inside only around its
    generic and field words, and only if one of them heads it: *National* *Weather* *Service*. A
    field word does so after a field or a country, or before a title: US *Defense* Secretary.
    """
    titles, weekdays, nationalities, countries, generic, fields = (
        words.has_form(classes.get(name, ()))
        for name in ("title", "weekday", "nationality", "country", "generic", "field")
    )
    names = words.has_tag("NNP", "NNPS") | (words.has_trait(PROPER) & ~nationalities)
    joins_fields = words.has_form(["and"])  # Food and Drug Administration
    joins_fields[1:-1] &= (fields[:-2] | fields[2:]) & ~generic[:-2]
    connectors = words.has_trait(NAME_PART) | joins_fields
    in_name = _chained(names & ~titles & ~weekdays, connectors, open_gaps)
    in_name &= open_gaps
    particles = words.has_form(["of"])
    name_of = np.cumsum(np.concatenate([[True], ~in_name]))
    ends_name = np.concatenate([~in_name | particles[1:], [True]])
    heads = generic.copy()
    heads[1:] |= (fields | nationalities | countries)[:-1] & fields[1:]
    heads[:-1] |= fields[:-1] & titles[1:]
    has_head = np.bincount(name_of, heads & ends_name)[name_of] > 0
    movable = has_head & (generic | fields | particles)
    ends_origin = has_head & (nationalities | countries)
    fixed = ~(movable | ends_origin)[:-1] & ~movable[1:]
    return in_name, in_name & (fixed | joins_fields[:-1] | joins_fields[1:])


def _number_gaps(words: Words, open_gaps: Mask) -> Mask:
    numbers = words.has_tag("CD") | words.has_trait(DIGITS)
    measures = numbers[:-1] & words.has_trait(UNIT_SYMBOL)[1:]
    measures |= words.has_form(_CURRENCIES)[:-1] & words.has_trait(SCALED)[1:]
    measures[:-1] |= numbers[:-2] & words.has_form(["'clock"])[2:]
    # `Debian 12`, where the parser counts what follows.
    modifies = words.has_label("compound", "nmod", "amod") & words.has_tag("NNP")
    is_version = modifies[:-1] & (words.has_trait(DIGITS) & words.has_label("nummod"))[1:]
    is_version &= words.governors[:-1] == words.governors[1:]
    # `one 500 mg tablet` has two numbers.
    is_apart = words.has_trait(LOWER_CASE | CAPITALISED)[:-1] & words.has_trait(DIGITS)[1:]
    in_number = _chained(numbers, words.has_trait(NUMBER_PART), open_gaps) & ~is_apart
    return in_number | measures | is_version


def _dollar_gaps(words: Words) -> Mask:
    """The gap inside `US $` and `$ US`."""
    countries = words.has_form(_COUNTRIES) & words.has_trait(PROPER)
    signs = words.has_form(["$"])
    return (countries[:-1] & signs[1:]) | (signs[:-1] & countries[1:])


def _hyphen_gaps(words: Words) -> Mask:
    """The gaps inside `well @-@ known`, `well - known` and `don &apos;t`."""
    hyphens = words.has_tag("HYPH")
    after, before = hyphens | words.has_trait(JOINS_NEXT), hyphens | words.has_trait(JOINS_PREVIOUS)
    return after[:-1] | before[1:]


def _underscore_gaps(words: Words) -> Mask:
    """The gaps inside `max _ len` and `a _ _ b`, as the tokeniser leaves such names."""
    underscores = words.has_form(["_", UNDERSCORE])
    parts = underscores | words.has_trait(ALPHANUMERIC)
    return (underscores[:-1] & parts[1:]) | (parts[:-1] & underscores[1:])


def _operator_gaps(words: Words, open_gaps: Mask) -> Mask:
    """The gaps inside `input / output` and `n = 2`."""
    signs = words.has_form(_OPERATORS)
    return _chained(words.has_trait(ALPHANUMERIC), signs, open_gaps) & (signs[:-1] | signs[1:])


def _plural_gaps(words: Words) -> Mask:
    """The gaps inside `column ( s )`."""
    left, ending, right = (words.has_form([form]) for form in "(s)")
    starts = np.flatnonzero(left[1:-2] & ending[2:-1] & right[3:])
    gaps = np.zeros(len(words.forms) - 1, np.bool_)
    gaps[starts[:, None] + np.arange(3)] = True
    return gaps


def _command_gaps(words: Words) -> Mask:
    """The gaps inside `run git push` and `git commit --all`, which parse as compound nouns."""
    flags = words.has_trait(FLAG)
    bare = words.has_trait(LOWER_CASE) & words.has_tag("NN", "NNP", "VB", "VBP", "FW", "JJ") | flags
    runs = np.cumsum(~bare)  # A run of bare words has the number of the word before it.
    follows_verb = words.has_form(_RUNNING) & words.has_tag("VB", "VBP", "VBZ", "VBG", "VBD")
    first_flag_follows = np.append(flags[1:], False) & bare
    commands = np.bincount(runs, first_flag_follows) > 0
    commands[runs[follows_verb]] = True
    inside: Mask = bare & commands[runs] & ~follows_verb
    return inside[:-1] & inside[1:]


def _formulas(words: Words) -> Iterator[tuple[int, int, int]]:
    """A unit for TeX between dollar signs, and for code between backticks."""
    names = words.form_names
    marked = (name for name in names if "$" in name or "`" in name)
    edges = {name: mark for name in marked for mark in "`$" if _is_edge(name, mark)}
    opened: dict[str, tuple[int, int]] = {}
    for position, name, end in _places(words, words.has_form(edges)):
        following = names[words.forms[position + 1]] if position + 1 < end else ""
        is_price = name == "$" and following[:1].isdigit()
        start, sentence_end = opened.pop(edges[name], (0, 0))
        if sentence_end == end and not is_price:
            yield UNIT, start, position + 1
        else:
            opened[edges[name]] = position, end


def _is_edge(name: str, mark: str) -> bool:
    return name.count(mark) == 1 and name != "`" and name not in _CURRENCIES - {"$"}


def _open_codes(words: Words) -> Iterator[tuple[int, int, int]]:
    """A unit from a code that opens a bracket to its end: `f(x , y )`, `{{ a }}`, `] ( a )`."""
    depths = {
        name: depth
        for name in words.form_names
        if not name.isalnum()
        and (depth := sum(step * name.count(mark) for mark, step in _DEPTH_STEPS.items()))
    }
    start = depth = sentence_end = 0
    previous = (-1, "")
    for position, name, end in _places(words, words.has_form(depths)):
        if depth > 0 and end == sentence_end:
            depth += depths[name]
            if depth <= 0:
                yield UNIT, start, position + 1
        elif (len(name) > 1 and depths[name] > 0) or (previous, name) == ((position - 1, "]"), "("):
            start, depth, sentence_end = position, depths[name], end
        previous = position, name


def _emphasis(words: Words) -> Iterator[tuple[int, int, int]]:
    """A zone for `* * very red * *`, with the marks pinned. A lone `*` keeps to the next word."""
    runs: list[tuple[int, int, str, int]] = []
    for position, name, end in _places(words, words.has_form(["*", "_"])):
        start = runs.pop()[0] if runs and runs[-1][1:] == (position, name, end) else position
        runs.append((start, position + 1, name, end))
    opened: dict[tuple[int, str, int], int] = {}
    for start, stop, name, end in runs:
        size = stop - start
        if (first := opened.pop((size, name, end), None)) is None:
            opened[size, name, end] = start
        else:
            yield ZONE, first, stop
            yield from (
                (WALL, at, at + 1) for at in (*range(first, first + size), *range(start, stop))
            )
    for (size, name, end), start in opened.items():
        if name == "*" and start + size < end:
            yield UNIT, start, start + size + 1


def _places(words: Words, chosen: Mask) -> Iterator[tuple[int, str, int]]:
    """The position and the form of each chosen word, and the end of its sentence."""
    places = np.flatnonzero(chosen)
    ends = words.offsets[np.searchsorted(words.offsets, places, "right")].tolist()
    forms = [words.form_names[form] for form in words.forms[places].tolist()]
    return zip(places.tolist(), forms, ends, strict=True)


def _brackets(words: Words) -> Iterator[tuple[int, int, int]]:
    """A zone for each pair of brackets or quotation marks, and a wall for each single mark."""
    is_mark = words.has_trait(BRACKET) & ~words.has_tag("POS")
    opened: list[tuple[int, str]] = []
    awaited: dict[str, int] = {}
    current = 0
    link_texts: dict[int, int] = {}  # From the end of `[ a book ]` to its start.
    for position, form, sentence_end in _places(words, is_mark):
        if sentence_end != current:
            opened, awaited, link_texts, current = [], {}, {}, sentence_end
        if awaited.get(form):
            closing = ""
            while closing != form:
                start, closing = opened.pop()
                awaited[closing] -= 1
            yield ZONE, start, position + 1
            if start in link_texts and form in ")]":  # A link's target stays behind its text.
                yield ZONE, link_texts[start], position + 1
                yield SEGMENT, start, position + 1
            elif form == "]":
                link_texts[position + 1] = start
        elif form in CLOSING_MARKS:
            closing = CLOSING_MARKS[form]
            opened.append((position, closing))
            awaited[closing] = awaited.get(closing, 0) + 1
    # The marks are pinned last, when each has the zone that bounds its effect.
    for position in np.flatnonzero(is_mark).tolist():
        yield WALL, position, position + 1
