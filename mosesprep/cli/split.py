from pathlib import Path

import click

from mosesprep.books.reading import read_book
from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import quiet_option
from mosesprep.text.language import LANGUAGES
from mosesprep.text.lines import lines_block

DOCUMENT = click.Path(exists=True, path_type=Path)
book_encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="Encoding of text that is not Unicode, such as cp1258, tcvn3 or vni. [cp1252]",
)
drop_lines_option = click.option(
    "--drop-line",
    "drop_lines",
    metavar="LINE",
    multiple=True,
    help="Leave out this line, or those that it matches whole as a regular expression. Repeatable.",
)


@click.command()
@click.argument("document", type=DOCUMENT)
@click.option("-l", "--language", type=click.Choice(LANGUAGES), required=True, help="Its language.")
@book_encoding_option
@drop_lines_option
@quiet_option
def command(
    document: Path, language: str, encoding: str | None, drop_lines: tuple[str, ...]
) -> None:
    """Print the sentences of DOCUMENT as `align` sees them.

    Each sentence is a line, and a blank line separates paragraphs. DOCUMENT is plain text, PDF,
    EPUB, DOCX, HTML, Markdown or subtitles, compressed or not, or a folder of these.

    \b
    Example:
      mosesprep split -l vi truyen.epub > truyen.txt
    """
    book = read_book(document, language, encoding=encoding, drop_lines=drop_lines)
    write_output(lines_block(book.presplit_lines()))
