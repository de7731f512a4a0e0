"""Tables of scores, and any table as text, Markdown and LaTeX."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Rows = Sequence[Sequence[str]]
"""A header, then a row for each system. The first column names it; the others are numbers."""

METRIC_TITLES = {"bleu": "BLEU", "chrf": "chrF", "cased_bleu": "Cased BLEU", "ter": "TER"}
CHECK_TITLES = {
    "negation_lost": "Negation lost",
    "negation_invented": "Negation invented",
    "value_lost": "Value lost or changed",
    "passive_invented": "Passive marker added",
}

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # After a row's \\, LaTeX would take [ and * for its arguments.
    | {character: f"{{{character}}}" for character in "[*`"}
    | {"±": r"$\pm$", "\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def result_rows(
    systems: Mapping[str, Mapping[str, Any]], pairs: Sequence[Mapping[str, Any]] = ()
) -> list[list[str]]:
    """Lay out the `systems` of `results.json`, with the columns that any of them has data for."""
    first = next(iter(systems))
    adjusted = {pair["systems"][1]: pair["adjusted_p"] for pair in pairs[: len(systems) - 1]}
    first_seed = ", seed 1" * any("seeds" in system for system in systems.values())

    def column(pattern: str, key: str) -> Callable[[str], str]:
        return lambda name: (
            "" if systems[name].get(key) is None else pattern.format(**systems[name])
        )

    def gain(name: str) -> str:
        return "" if name == first else f"{systems[name]['bleu'] - systems[first]['bleu']:+.2f}"

    columns = [
        ("BLEU", column("{bleu:.2f} ± {bleu_interval:.2f}", "bleu")),
        ("Gain", gain),
        ("p", column("{bleu_p:.4f}", "bleu_p")),
        ("Adjusted p", lambda name: f"{adjusted[name]:.4f}" if name != first and pairs[1:] else ""),
        ("SD of seeds", column("{seeds[deviation]:.2f}", "seeds")),
        ("chrF", column("{chrf:.2f} ± {chrf_interval:.2f}", "chrf")),
        ("chrF p", column("{chrf_p:.4f}", "chrf_p")),
        ("Cased BLEU", column("{cased_bleu:.2f}", "cased_bleu")),
        ("TER", column("{ter:.2f}", "ter")),
        ("Unknown", column("{unknown_rate:.2f}%", "unknown_rate")),
        (f"Monotone BLEU{first_seed}", column("{monotone[bleu]:.2f}", "monotone")),
    ]
    columns = [(title, cell) for title, cell in columns if any(map(cell, systems))]
    return [
        ["System", *(title for title, _ in columns)],
        *([name, *(cell(name) for _, cell in columns)] for name in systems),
    ]


def pair_rows(pairs: Sequence[Mapping[str, Any]]) -> list[list[str]]:
    """Lay out the p of every pair's difference in BLEU as a triangle, with numbered systems."""
    p_values = {tuple(pair["systems"]): pair["adjusted_p"] for pair in pairs}
    names = list(dict.fromkeys(name for pair in p_values for name in pair))
    rows = [["Adjusted p of BLEU", *(f"({number})" for number in range(1, len(names)))]]
    for index, name in enumerate(names):
        cells = [f"{p_values[other, name]:.4f}" for other in names[:index]]
        rows.append([f"({index + 1}) {name}", *cells, *[""] * (len(names) - 1 - index)])
    return rows


def meaning_rows(meaning: Mapping[str, Any]) -> list[list[str]]:
    """Lay out how many sentences of each system fail each check of meaning."""
    systems = meaning["systems"]
    checks = next(iter(systems.values()))["checks"]
    rows = [["Sentences with faults", *(CHECK_TITLES[check] for check in checks), "Any"]]
    for name, system in systems.items():
        counts = [*(len(system["checks"][check]["lines"]) for check in checks), system["faulty"]]
        rows.append([name, *(f"{count:,}" for count in counts)])
    return rows


def meaning_examples(meaning: Mapping[str, Any]) -> list[tuple[str, Mapping[str, Any]]]:
    """For each check, a caption and the shortest example that any system has."""
    examples = []
    for check, title in CHECK_TITLES.items():
        found = [
            (name, example)
            for name, system in meaning["systems"].items()
            for example in system["checks"].get(check, {}).get("examples", ())
        ]
        if found:
            name, example = min(found, key=lambda each: len(each[1]["source"]))
            caption = f"{title} by {name}, line {example['line']} (“{example['words']}”)"
            examples.append((caption, example))
    return examples


def example_text(meaning: Mapping[str, Any]) -> str:
    """The `meaning_examples`, for a terminal."""
    lines = (
        line
        for caption, example in meaning_examples(meaning)
        for line in (f"{caption}:", f"  {example['source']}", f"  {example['output']}")
    )
    return "".join(plain_text(line) + "\n" for line in lines)


def plain_text(text: str) -> str:
    """Keep text on one line, and from steering a terminal."""
    return _CONTROLS.sub(" ", text)


def markdown_text(text: str) -> str:
    """Escape what GitHub's Markdown would read as markup inside a line."""
    return _MARKDOWN.sub(r"\\\g<0>", plain_text(text))


def latex_text(text: str) -> str:
    """Escape what LaTeX would read as a command, or join into a dash."""
    return re.sub("-(?=-)", "-{}", plain_text(text).translate(_LATEX))


def _padded(rows: Rows, escape: Callable[[str], str]) -> list[list[str]]:
    rows = [list(map(escape, row)) for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    return [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]


def text_table(rows: Rows) -> str:
    """For a terminal."""
    return "".join("  ".join(row).rstrip() + "\n" for row in _padded(rows, plain_text))


def markdown_table(rows: Rows) -> str:
    """For GitHub's Markdown."""
    header, *body = _padded(rows, markdown_text)
    rule = ["-" * len(header[0]), *("-" * (len(title) - 1) + ":" for title in header[1:])]
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *body])


def latex_table(rows: Rows) -> str:
    """A `tabular` that needs no package."""
    header, *body = (" & ".join(row) + r" \\" for row in _padded(rows, latex_text))
    start = r"\begin{tabular}{l" + "r" * (len(rows[0]) - 1) + "}"
    return "\n".join([start, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}", ""])
