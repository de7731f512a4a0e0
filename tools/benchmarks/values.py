"""Counts the values of raw sentences that stand in their translations as often as in them.

python -m tools.benchmarks.values SOURCE TRANSLATION
"""

import re
from collections import Counter
from pathlib import Path

import click

from mosesprep.text.atoms import Kind, find_atoms, number_parts
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import read_parallel

_DIGITS = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
# These may be translated to and from words.
_CALENDAR = re.compile(
    r"\b(?:tháng (?:1[0-2]|0?[1-9])|thứ [2-7])(?![\w/]|[.,][0-9])", re.IGNORECASE
)


def values_of(line: str) -> Counter[tuple[str, str]]:
    """Count a line's atoms, and all digits outside them. Separators are left out of numbers."""
    line = normalize(line)
    values: Counter[tuple[str, str]] = Counter()
    rest, done = [], 0
    for kind, start, end in find_atoms(line):
        if kind != Kind.NUMBER:
            values[kind, line[start:end]] += 1
            rest.append(line[done:start])
            done = end
        elif sign := number_parts(line[start:end]).sign:
            values["sign", sign] += 1
    for digits in _DIGITS.findall(" ".join([*rest, line[done:]])):
        values[Kind.NUMBER, re.sub("[.,]", "", digits)] += 1
    return values


@click.command()
@click.argument("source", type=Path)
@click.argument("translation", type=Path)
@click.option("--show", is_flag=True, help="Print the sentences with a fault.")
def main(source: Path, translation: Path, show: bool) -> None:
    """Print how many values arrive, and how many are invented."""
    total = lost = invented = 0
    for given, written in read_parallel(source, translation):
        wanted, found = values_of(given), values_of(written)
        missing = values_of(_CALENDAR.sub("", given)) - found
        extra = values_of(_CALENDAR.sub("", written)) - wanted
        total += wanted.total()
        lost += missing.total()
        invented += extra.total()
        if show and (missing or extra):
            print(given, written, f"lost {[*missing]}, invented {[*extra]}\n", sep="\n")
    print(f"{total} values: {lost} lost or changed, {invented} invented or repeated")


if __name__ == "__main__":
    main()
