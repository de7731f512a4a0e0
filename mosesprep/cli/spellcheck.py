import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click

from mosesprep.cli.common.filtering import Streams, filter_options, map_blocks, write_output
from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FILE, guard_outputs, json_option
from mosesprep.text.lines import read_lines

Result = TypeVar("Result")

log = logging.getLogger(__name__)


@click.command()
@filter_options("vi")
@json_option
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is found.")
@click.option("--fix", is_flag=True, help="Print the text with the sure suggestions applied.")
@click.option("--rank", is_flag=True, help="Print the lines by perplexity, the highest first.")
@click.option(
    "--top", type=click.IntRange(1), metavar="N", help="With --rank, hold and print only N lines."
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="CHANCE",
    help="Report only what is this likely to be wrong. [0.5]",
)
@click.option("--words", type=INPUT_FILE, help="Words never to report, one a line.")
@click.option(
    "--learn",
    "corpora",
    type=INPUT_FILE,
    multiple=True,
    help="A corpus to learn words and phrases from; it may be the text itself. Repeatable.",
)
@click.option("--save-model", type=OUTPUT_FILE, help="Keep what --learn learned in this file.")
@click.option("--model", type=INPUT_FILE, help="A model from --save-model.")
def command(
    streams: Streams,
    as_json: bool,
    strict: bool,
    fix: bool,
    rank: bool,
    top: int | None,
    threshold: float | None,
    words: Path | None,
    corpora: tuple[Path, ...],
    save_model: Path | None,
    model: Path | None,
) -> None:
    """Report Vietnamese syllables that are impossible, or wrong where they stand.

    Names, foreign words and both styles of tone marks are left alone. No file is ever changed.

    \b
    Example:
      echo 'Họ sản suất gạo.' | mosesprep spellcheck
      <stdin>:1:8: suất -> xuất (context)
    """
    if rank and (fix or strict or threshold or words or corpora or save_model or model):
        raise click.UsageError("--rank uses the segmenter's model; give it only --top and --json")
    if top and not rank:
        raise click.UsageError("--top needs --rank")
    if fix and as_json:
        raise click.UsageError("give --fix or --json, not both")
    if save_model and not corpora:
        raise click.UsageError("--save-model needs --learn")

    from mosesprep.lexicon.spelling import THRESHOLD, LineScorer, SpellChecker, SpellingModel, learn
    from mosesprep.lexicon.spelling.findings import Finding, fix_text
    from mosesprep.lexicon.spelling.reports import Report
    from mosesprep.segment.lexicon import read_words

    report = Report(as_json, several=len(streams.files) > 1)
    if rank:
        _print(report.ranking(_by_file(streams, LineScorer().scored_lines), top))
        return
    guard_outputs([*streams.files, *corpora, words, model], [save_model])
    spelling = SpellingModel.load(model)
    if corpora:
        lines = (line for path in corpora for line in read_lines(path, streams.encoding))
        spelling = learn(lines, spelling)
    if save_model:
        spelling.save(save_model)
        log.info("wrote %s", save_model)
        if not click.get_current_context().params["files"]:
            return
    own_words = read_words(words) if words else None
    checker = SpellChecker(spelling, words=own_words, threshold=threshold or THRESHOLD)

    def check(text: str) -> tuple[list[Finding], str]:
        findings = checker.check(text)
        return findings, fix_text(text, findings) if fix else ""

    found = fixed = 0
    for file, lines_before, (findings, text) in _by_file(streams, check):
        _print([text] if fix else report.findings(file, lines_before, findings))
        found += len(findings)
        fixed += sum(finding.fix is not None for finding in findings)
    if fix:
        log.info("fixed %d of %d findings", fixed, found)
    if strict and found:
        raise click.exceptions.Exit(1)


def _by_file(
    streams: Streams, function: Callable[[str], Result]
) -> Iterator[tuple[str, int, Result]]:
    """Yield a file's name, the lines before a block of it, and `function` of that block's text."""

    def work(block: bytes) -> tuple[int, Result]:
        return block.count(b"\n"), function(block[:-1].decode())

    for path in streams.files:
        done = 0
        for count, result in map_blocks(replace(streams, files=(path,)), work):
            yield str(path or "<stdin>"), done, result
            done += count


def _print(lines: Iterable[str]) -> None:
    # A file's name need not be UTF-8.
    write_output("\n".join([*lines, ""]).encode(errors="surrogateescape"))
