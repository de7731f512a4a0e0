from pathlib import Path

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.pipeline.commands import Command
from mosesprep.text.lines import encode_lines, read_lines


@click.command()
@click.argument("script", type=INPUT_FILE)
@click.argument("text", type=INPUT_FILE, required=False)
@click.option(
    "--masked",
    is_flag=True,
    help="TEXT is masked: give SCRIPT each stretch between placeholders as a line, unescaped.",
)
def command(script: Path, text: Path | None, masked: bool) -> None:
    """Run the bash SCRIPT over tokenised TEXT; check that it keeps each line, and escape them.

    \b
    Example:
      echo "sed 's/ the / /g'" > drop.sh
      mosesprep run-filter drop.sh train.en > dropped.en
    """
    own = Command.of_script(script)
    for block in encode_lines((own.between_values if masked else own.on_tokens)(read_lines(text))):
        write_output(block)
