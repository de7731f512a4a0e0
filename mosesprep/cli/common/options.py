"""Options and argument types that several commands share."""

import logging
from pathlib import Path

import click

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
INPUT_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
OUTPUT_FOLDER = click.Path(file_okay=False, path_type=Path)
STEM = click.Path(path_type=Path)


def _silence(_context: click.Context, _option: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("mosesprep").setLevel(logging.WARNING)


quiet_option = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=_silence,
    help="Print only warnings and errors.",
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="Encoding of the input, such as cp1258, tcvn3, vni or viscii. [UTF-8]",
)
tokenized_option = click.option(
    "--tokenized", is_flag=True, help="The text is already tokens, escaped or not; keep them."
)
escape_option = click.option("--escape", is_flag=True, help="Write Moses's escapes.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
