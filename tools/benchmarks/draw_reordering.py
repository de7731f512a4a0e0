"""Draw the README's picture from the order that the shipped rules give.

    python -m tools.benchmarks.draw_reordering docs/reordering.svg

The translation and its links are model-written. The colours suit a light or a dark page.
"""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

import click

from mosesprep.cli.common.options import OUTPUT_FILE
from mosesprep.reorder import Reorderer

ENGLISH = ["She", "bought", "my", "old", "red", "bicycle"]
# The Vietnamese in order, each part with the position of its English word.
VIETNAMESE = {"Cô ấy": 0, "đã mua": 1, "chiếc xe đạp": 5, "đỏ": 4, "cũ": 3, "của tôi": 2}
COLOURS = ["#6e7781", "#6e7781", "#8250df", "#1a7f37", "#cf222e", "#0969da"]
ROWS = {"English": 8, "Reordered": 108, "Vietnamese": 172}
LEFT, COLUMN, WORD_WIDTH, WORD_HEIGHT = 100, 112, 104, 30


def reordered_positions() -> list[int]:
    """Return the source positions in output order, without the full stop."""
    ((_, order),) = Reorderer().stream([" ".join(ENGLISH) + "."])
    return list(order)[:-1]


def _middle(column: int) -> int:
    return LEFT + COLUMN * column + COLUMN // 2


def draw_words(name: str, words: Sequence[str], sources: Sequence[int]) -> Iterator[str]:
    top = ROWS[name]
    yield f'<text x="{LEFT - 8}" y="{top + 20}" text-anchor="end" fill="#768390">{name}</text>'
    for column, (word, source) in enumerate(zip(words, sources, strict=True)):
        x, size = _middle(column), f'width="{WORD_WIDTH}" height="{WORD_HEIGHT}" rx="6"'
        yield f'<rect x="{x - WORD_WIDTH // 2}" y="{top}" {size} fill="{COLOURS[source]}"/>'
        yield f'<text x="{x}" y="{top + 20}" fill="#fff">{escape(word)}</text>'


def draw_links(upper: list[int], lower: list[int], top: int, bottom: int) -> Iterator[str]:
    top += WORD_HEIGHT
    for column, source in enumerate(upper):
        path = f"M{_middle(column)} {top}L{_middle(lower.index(source))} {bottom}"
        yield f'<path d="{path}" stroke="{COLOURS[source]}" stroke-width="2.5"/>'


@click.command(help=__doc__)
@click.argument("output", type=OUTPUT_FILE)
def main(output: Path) -> None:
    source, order = list(range(len(ENGLISH))), reordered_positions()
    reordered, translated = [ENGLISH[place] for place in order], list(VIETNAMESE.values())
    width, height = LEFT + COLUMN * len(ENGLISH), ROWS["Vietnamese"] + WORD_HEIGHT + 8
    sentences = (" ".join(words) for words in (ENGLISH, reordered, VIETNAMESE))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        'font-size="15" text-anchor="middle" role="img">',
        f"<title>{escape(' → '.join(sentences))}</title>",
        *draw_links(source, order, ROWS["English"], ROWS["Reordered"]),
        *draw_links(order, translated, ROWS["Reordered"], ROWS["Vietnamese"]),
        *draw_words("English", ENGLISH, source),
        *draw_words("Reordered", reordered, order),
        *draw_words("Vietnamese", list(VIETNAMESE), translated),
        "</svg>\n",
    ]
    output.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
