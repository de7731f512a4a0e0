"""Hides decoder markup from the scanner, so that one definition of markup serves all."""

from mosesprep.text.markup import PLACEHOLDER, split_markup
from mosesprep.vietnamese.characters import MARKUP_REST, PLACEHOLDER_START, TAG_START


def paint_markup(block: bytes) -> bytes:
    """Overwrite tags and placeholders with bytes that UTF-8 never uses, keeping all positions."""
    if b"<" not in block and b"@" not in block:
        return block
    lines = block.split(b"\n")
    return b"\n".join([_paint(line) if b"<" in line or b"@" in line else line for line in lines])


def _paint(line: bytes) -> bytes:
    painted = []
    for index, part in enumerate(split_markup(line.decode())):
        if index % 2:
            painted.append(_cover(part, TAG_START))
            continue
        done = 0
        for found in PLACEHOLDER.finditer(part):
            painted += [part[done : found.start()].encode(), _cover(found[0], PLACEHOLDER_START)]
            done = found.end()
        painted.append(part[done:].encode())
    return b"".join(painted)


def _cover(text: str, start: int) -> bytes:
    return bytes([start]).ljust(len(text.encode()), bytes([MARKUP_REST]))
