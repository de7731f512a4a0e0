"""The options by which `reorder` and `learn-rules` get their trees."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from mosesprep.reorder.reorderer import DependencyParser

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
