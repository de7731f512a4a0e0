"""Measure `spellcheck` on seeded and on real errors, beside Hunspell.

python -m tools.benchmarks.spelling [--part dev] [accuracy] [prose] [speed]

HUNSPELL names a hunspell program that finds the dictionary vi_VN, from Debian's hunspell-vi.
CLONES names the folder of clones for `prose`, which needs heraclex12/Viwiki-spelling too.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np

from mosesprep.lexicon.spelling import Finding, LineScorer, SpellChecker, learn
from mosesprep.text.lines import lines_block
from tools.benchmarks.measuring import MOSESPREP, measure_on, peer_setting, show, show_call
from tools.data.corpora import read_normalized, read_vtb_syllables
from tools.data.open_text import TEST_BOOKS, read_literature
from tools.data.options import part_option
from tools.data.prepare.sources import Commit
from tools.models.lexicon.seeding import Report, Seed, score_reports, seed_errors, syllables_in_use

_OURS = [*MOSESPREP, "spellcheck"]
_MARKED_ERRORS = Commit("heraclex12/Viwiki-spelling", "6c8ebc9a874a4316b4660ea2bf9dd7cff50fdabb")


def hunspell_command(mode: str) -> list[str]:
    return [os.environ["HUNSPELL"], "-d", "vi_VN", "-i", "utf-8", mode]


def hunspell_reports(lines: list[str], seeds: list[Seed]) -> list[Report]:
    """Suggesting is slow, so Hunspell is asked for suggestions only where they are scored."""

    def ask(mode: str, given: Iterable[str]) -> str:
        return subprocess.check_output(hunspell_command(mode), input=lines_block(given)).decode()

    unknown = set(ask("-l", lines).split())
    seeded = unknown & {lines[seed.line - 1][seed.start : seed.end] for seed in seeds}
    advice = dict(re.findall(r"^& (\S+) \d+ \d+: ([^,\n]+)", ask("-a", seeded), re.MULTILINE))
    return [
        (number, word.start(), [advice.get(word[0], "")])
        for number, line in enumerate(lines, 1)
        for word in re.finditer(r"[^\W\d_]+", line)
        if word[0] in unknown
    ]


def as_reports(findings: list[Finding]) -> list[Report]:
    return [(each.line, each.start, each.suggestions) for each in findings]


def measure_accuracy(name: str, clean: list[str], checker: SpellChecker, peer: bool) -> None:
    lines, seeds = seed_errors(clean, syllables_in_use(), seed=1)
    text = "\n".join(lines)
    findings = checker.check(text)
    systems = {
        "spellcheck": as_reports(findings),
        "--learn": as_reports(SpellChecker(learn(lines, checker.model)).check(text)),
        "--fix": as_reports([each for each in findings if each.fix]),
    }
    if peer:
        systems["hunspell"] = reports = hunspell_reports(lines, seeds)
        systems["  lower case"] = [
            each for each in reports if lines[each[0] - 1][each[1]].islower()
        ]
    print(f"{name}, {len(seeds)} errors: precision, recall, F1, first; recall of impossible, real")
    for system, reports in systems.items():
        halves = ([seed for seed in seeds if seed.real == real] for real in (False, True))
        figures = [
            *score_reports(reports, seeds),
            *(score_reports(reports, h).recall for h in halves),
        ]
        print(f"  {system:14}", *(f"{figure:5.1f}" for figure in figures))
    unseeded, size = checker.check("\n".join(clean)), len(text.split())
    fixes = sum(bool(each.fix) for each in unseeded)
    print(f"  without seeds: {len(unseeded)} findings and {fixes} fixes in {size:,} tokens")
    worst = np.argsort(-LineScorer().perplexities(text))[: len(lines) // 10] + 1
    share = np.isin(worst, [seed.line for seed in seeds]).mean()
    print(f"  --rank: {share:.0%} of the worst tenth of the lines have a seed")


def measure_marked_errors(clones: Path, checker: SpellChecker) -> None:
    """Score on the Wikipedia articles whose errors Tran, Dinh, Phan and Nguyen (2021) marked."""
    marked = findings = hits = fixes = right = 0
    for record in _MARKED_ERRORS.read_clone(clones, "spelling_test.json").splitlines():
        article = json.loads(record)
        errors = {int(each["start_offset"]): each["suggest"] for each in article["mistakes"]}
        starts = np.cumsum([0, *(len(line) + 1 for line in article["text"].split("\n"))])
        marked += len(errors)
        for finding in checker.check(article["text"]):
            meant = errors.get(starts[finding.line - 1] + finding.start)
            findings, hits = findings + 1, hits + (meant is not None)
            if finding.fix:
                fixes, right = (
                    fixes + 1,
                    right + (finding.fix.lower() in map(str.lower, meant or ())),
                )
    print(f"Viwiki-Spelling: {hits} of {findings} findings are among the {marked} marked errors")
    print(f"  {right} of {fixes} fixes are as marked")


def list_findings(name: str, lines: list[str], checker: SpellChecker) -> None:
    """No one has marked the errors of these books, so the findings are printed for reading."""
    findings = checker.check("\n".join(lines))
    print(f"{name}: {len(findings)} findings, {sum(bool(each.fix) for each in findings)} fixes")
    for number, start, end, text, suggestions, _, _, fix in findings:
        before, after = lines[number - 1][:start][-25:], lines[number - 1][end:][:25]
        print(f"  {'fix' if fix else '':4}{before}[{text} -> {''.join(suggestions[:1])}]{after}")


def measure_speed(clean: list[str], checker: SpellChecker, peer: bool) -> None:
    in_use = syllables_in_use()
    lines = [line for seed in range(17) for line in seed_errors(clean, in_use, seed)[0]]
    checker.check(lines[0])
    show_call("check(), 1,000 single lines", lambda: list(map(checker.check, lines[:1000])))
    show_call(f"check(), {len(lines):,} lines", lambda: checker.check("\n".join(lines)))
    runs = [("spellcheck", _OURS, text) for text in (lines[:1], lines, lines * 10)]
    if peer:
        runs += [("hunspell -l", hunspell_command("-l"), text) for text in (lines[:1], lines)]
        runs += [("hunspell -a", hunspell_command("-a"), lines[:100])]
    for name, command, text in runs:
        cost, size = measure_on(command, text), sum(line.count(" ") + 1 for line in text)
        show(name, cost, f"{size:,} tokens, {size / cost.cpu:,.0f} a second")


@click.command(help=__doc__)
@part_option
@click.argument("topics", nargs=-1, type=click.Choice(["accuracy", "prose", "speed"]))
def main(part: str, topics: tuple[str, ...]) -> None:
    peer = bool(peer_setting("HUNSPELL", "Hunspell"))
    texts = {"ntrex": read_normalized("ntrex/all.vi")} if part == "test" else {}
    texts[f"alt/{part}"] = read_normalized(f"alt/{part}.vi")
    texts[f"vtb/{part}"] = read_vtb_syllables(part)
    checker = SpellChecker()
    if not topics or "speed" in topics:
        measure_speed(next(iter(texts.values())), checker, peer)
    if not topics or "accuracy" in topics:
        for index, (name, lines) in enumerate(texts.items()):
            measure_accuracy(name, lines, checker, peer and index == 0)
    wanted = part == "test" and (not topics or "prose" in topics)
    if wanted and (clones := peer_setting("CLONES", "real prose")):
        measure_marked_errors(Path(clones), checker)
        for name in TEST_BOOKS:
            list_findings(name, read_literature(Path(clones), name), checker)


if __name__ == "__main__":
    main()
