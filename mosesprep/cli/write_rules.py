from pathlib import Path

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import OUTPUT_FILE, guard_outputs
from mosesprep.text.files.atomic import write_together
from mosesprep.text.lines import lines_block


@click.command()
@click.argument("rules", default="shipped")
@click.option("--constituency", is_flag=True, help="The rules for constituency trees.")
@click.option("-o", "--output", type=OUTPUT_FILE, help="The new rule file. [standard output]")
def command(rules: str, constituency: bool, output: Path | None) -> None:
    """Write a set of transfer rules as one file, to read or edit.

    RULES is shipped (the default), full, baseline or a file. What it includes is spelt out.

    \b
    Example:
      mosesprep write-rules full -o my.rules
    """
    from mosesprep.english.trees import TreeKind
    from mosesprep.reorder.rule_file import load_rules
    from mosesprep.reorder.rule_sources import rule_text

    kind: TreeKind = "constituency" if constituency else "dependency"
    guard_outputs(load_rules(rules, kind).files, [output])
    text = lines_block(rule_text(rules, kind))
    if output is None:
        write_output(text)
    elif output.is_file() and output.stat().st_size and output.read_bytes() != text:
        raise click.UsageError(f"{output} exists, and may hold your edits; choose another name")
    else:
        write_together({output: text})
