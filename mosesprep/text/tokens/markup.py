"""The tags and placeholders that Moses's decoder reads in its input."""

import re
from collections.abc import Callable

from mosesprep.text.escaping import escape

# As in Moses, `\"` does not end a value, and a `dlt` tag ends only at `/>`.
_VALUE = r"""(?:"(?:[^"\n]|(?<=\\)")*"|'[^'\n]*+'|(?:[^\s"'<>/]|/(?!>))++)"""
_ATTRIBUTE = rf"[ \t]++[\w:-]++ ?= ?{_VALUE}"
_FLAGS = r"(?:[ \t]++[\w-]++(?! ?=))*+"
TAG = re.compile(
    r"<(?P<closing>/?)(?P<name>[A-Za-z][\w.:-]*+)"
    r"(?P<attributes>(?<=<(?i:dlt)) (?:(?!<dlt|/>).)*+(?=/>)"
    rf"|(?:{_FLAGS}(?:{_ATTRIBUTE}{_FLAGS})++)?)[ \t]*+(?P<empty>/?)>"
)
"""Anything shaped like a tag; `split_markup` decides whether the decoder would read it."""

PLACEHOLDER = re.compile(r"@(?:[-/,.]|[A-Za-z]\w*)@")
"""A split mark such as `@-@`, or a placeholder such as `@num@`."""

LINE_TAGS = frozenset(["seg", "dlt", "passthrough"])
"""They speak of the whole line, need no closing tag, and Moses reads their names in any case."""

_DECODER_ATTRIBUTE = re.compile(r"[ \t](?:translation|english|span|entity|weights|coord)=")


def split_markup(line: str) -> list[str]:
    """Return text, tag, text, ..., text: the tags are at the odd places, and all join to `line`.

    Markup is a wall, a zone, one of `LINE_TAGS`, or an element that tells the decoder something,
    such as a translation. Anything else in angle brackets, such as `<s>` or `<b>`, is text.
    """
    if "<" not in line:
        return [line]
    parts = []
    open_elements: list[str] = []
    done = 0
    for tag in TAG.finditer(line):
        name = tag["name"]
        if name not in ("wall", "zone") and name.lower() not in LINE_TAGS:
            if tag["closing"] and open_elements[-1:] == [name]:
                open_elements.pop()
            elif tag["closing"] or not _instructs(name, tag["attributes"]):
                continue
            elif not tag["empty"]:
                open_elements.append(name)
        parts += [line[done : tag.start()], tag[0]]
        done = tag.end()
    return [*parts, line[done:]]


def _instructs(name: str, attributes: str) -> bool:
    updates_table = name == "update" and " source=" in attributes
    return updates_table or _DECODER_ATTRIBUTE.search(attributes) is not None


def map_around_markup(function: Callable[[str], str], line: str) -> str:
    """Rewrite the text between a line's markup. Tags touch their neighbours where they did."""
    parts = split_markup(line)
    for index in range(0, len(parts), 2):
        part = parts[index]
        before, after = " " * part[:1].isspace(), " " * part[-1:].isspace()
        text = function(part)
        parts[index] = before + text + after if text else before
    return "".join(parts).strip(" ")


def escape_around_markup(text: str) -> str:
    """Write Moses's escapes in one line or many, but leave markup for the decoder to read."""
    if "<" not in text:
        return escape(text)
    return "\n".join(map(_escape_line, text.split("\n")))


def _escape_line(line: str) -> str:
    parts = split_markup(line)
    parts[::2] = map(escape, parts[::2])
    return "".join(parts)
