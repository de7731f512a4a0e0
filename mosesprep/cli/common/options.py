"""Options and argument types that several commands share."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mosesprep.text.files.atomic import Inputs, PathLike, refuse_overwrite, umask_for

if TYPE_CHECKING:
    from mosesprep.reorder.reorderer import DependencyParser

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
trees_option = click.option(
    "--trees",
    "tree_format",
    type=click.Choice(["conllu", "penn", "moses-xml"]),
    help="The English is parsed already, in this format.",
)
spacy_option = click.option(
    "--spacy",
    "spacy_model",
    metavar="MODEL",
    help="Parse with this spaCy model, such as en_core_web_sm, not with the shipped parser.",
)


def chosen_parser(spacy_model: str | None, tree_format: str | None) -> "DependencyParser | None":
    """The parser that the options ask for; None is the shipped one."""
    if spacy_model is None:
        return None
    if tree_format:
        raise click.UsageError("--trees needs no parser; leave out --spacy")
    from mosesprep.english.spacy_parser import SpacyParser

    return SpacyParser(spacy_model)


def guard_outputs(inputs: Inputs, outputs: Iterable[PathLike | None]) -> None:
    """Refuse an output that is an input, and narrow the umask until the command ends.

    Nobody may then read what it writes, or has others write, who may not read all the inputs.
    """
    inputs, paths = list(inputs), [Path(path) for path in outputs if path is not None]
    refuse_overwrite(inputs, paths)
    usual = umask = os.umask(0o077)
    click.get_current_context().call_on_close(lambda: os.umask(usual))
    for path in paths:
        umask |= umask_for(inputs, path.resolve().parent)
    os.umask(umask)
