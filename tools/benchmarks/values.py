"""Counts the values of raw sentences that stand in their translations.

python -m tools.benchmarks.values SOURCE TRANSLATION

It shares no pattern with the package. A value is any run between spaces that has a digit, or a
symbol that words lack. It must arrive as it is, or, if it is a number with at most a sign, a unit
or some words, with its digits, its power of ten and its unit. Tags, Markdown's marks and the final
mark count too. TRANSLATION may also be what `reorder` wrote.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from mosesprep.text.pairs import read_parallel

_MARKUP = re.compile(
    r"</?[A-Za-z][^<>]*>|&#?\w+;|\*\*|\]\([^()\s]*\)|\]\[[^\[\]]*\]|`+(?!%s')[^`]+`+"
)
_EDGES = ".,;:!?\"'“”‘’«»()[]*_"
_WORDS = re.compile(r"(?:[^\W\d_²³]|[-–'’.,/\"“”]|\(e?s)*")
_DIGITS = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_AMOUNT = re.compile(
    rf"\+?(?:[A-Z]{{0,3}}[$£€¥₫]?{_DIGITS.pattern}[%$€₫°]?|[-–]|[^\W\d_]+|/(?=[^\W\d]))+"
)
_SCALES = {
    "million": r"million|triệu|(?<=[0-9])m\b",
    "billion": r"billion|tỷ|tỉ|(?<=[0-9])bn\b",
    "percent": r"%|per ?cent|phần trăm",
    **{unit: rf"{unit}\b" for unit in ("km", "kg", "cm", "mm", "mg", "ml", "mph", "MB", "GB")},
}
_MEASURES = {
    name: re.compile(rf"({_DIGITS.pattern})[ -]?(?:{pattern})") for name, pattern in _SCALES.items()
}
# These may be translated to and from words.
_CALENDAR = re.compile(r"\b(?:tháng (?:1[0-2]|0?[1-9])|thứ [2-7])(?![\w/]|[.,][0-9])", re.I)
_FINAL_MARK = re.compile(r"([.?!…:]*)[\"'”’)\] ]*$")


def verbatim_runs(line: str) -> Iterator[str]:
    """Yield the markup of a line, and its runs that are neither words nor amounts."""
    yield from _MARKUP.findall(line)
    for run in re.split(r"[\s—…]+", _MARKUP.sub(" ", line)):
        run = re.sub(r"['’]s$", "", run.strip(_EDGES))
        if len(run) > 1 and not _WORDS.fullmatch(run) and not _AMOUNT.fullmatch(run):
            yield run


def numbers_of(line: str) -> Counter[str]:
    """Count a line's numbers without their separators, and again with any magnitude or unit."""
    found = Counter(re.sub("[.,]", "", digits) for digits in _DIGITS.findall(line))
    for name, pattern in _MEASURES.items():
        found.update(f"{re.sub('[.,]', '', digits)} {name}" for digits in pattern.findall(line))
    return found


def faults(given: str, written: str) -> tuple[int, list[str], list[str]]:
    """Return the number of values in a sentence, those that are lost, and invented numbers."""
    runs, numbers, found = Counter(verbatim_runs(given)), numbers_of(given), numbers_of(written)
    lost = [run for run, count in runs.items() for _ in range(count - written.count(run))]
    lost += (numbers_of(_CALENDAR.sub("", given)) - found).elements()
    marks = ["".join(_FINAL_MARK.findall(line[-20:])) for line in (given, written)]
    if marks[0] != marks[1]:
        lost.append(f"final {marks[0]!r}")
    invented = (numbers_of(_CALENDAR.sub("", written)) - numbers).elements()
    total = runs.total() + numbers.total() + bool(marks[0])
    return total, lost, [number for number in invented if " " not in number]


@click.command(help=__doc__)
@click.argument("source", type=Path)
@click.argument("translation", type=Path)
@click.option("--show", is_flag=True, help="Print the sentences with a fault.")
def main(source: Path, translation: Path, show: bool) -> None:
    counts: Counter[str] = Counter()
    for row in read_parallel(source, translation):
        given, written = (" ".join(unicodedata.normalize("NFC", line).split()) for line in row)
        total, lost, invented = faults(given, written)
        marks = sum(value.startswith("final ") for value in lost)
        counts.update(total=total, lost=len(lost) - marks, marks=marks, invented=len(invented))
        if show and (lost or invented):
            print(given, written, f"lost {lost}, invented {invented}\n", sep="\n")
    print(
        "{total} values and final marks: {lost} values lost or changed, {marks} final marks "
        "changed, {invented} numbers invented".format_map(counts)
    )


if __name__ == "__main__":
    main()
