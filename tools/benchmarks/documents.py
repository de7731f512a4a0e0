"""Writing paragraphs as an EPUB or a PDF, for the readers of books to be measured on."""

import os
import subprocess
import tempfile
import zipfile
from html import escape
from pathlib import Path

_PRINT_STYLE = """@page { size: A5; margin: 2cm 1.5cm;
@top-center { content: "Dive into Deep Learning" } @bottom-center { content: counter(page) } }
p { font: 10pt/1.3 serif; margin: 0 0 6pt; text-align: justify; overflow-wrap: anywhere }"""
_COLUMNS_STYLE = """@page { size: A4 } main { columns: 2 }
p { margin: 0; text-indent: 1.5em; text-align: left }"""
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
_PARAGRAPHS_PER_FILE = 300


def _page(paragraphs: list[str], style: str = "") -> str:
    body = "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    head = f'<head><meta charset="utf-8"/><title>Book</title><style>{style}</style></head>'
    return (
        f'<html xmlns="http://www.w3.org/1999/xhtml">{head}<body><main>{body}</main></body></html>'
    )


def write_epub(path: Path, paragraphs: list[str]) -> None:
    starts = range(0, len(paragraphs), _PARAGRAPHS_PER_FILE)
    items = "".join(f'<item id="c{start}" href="{start}.xhtml"/>' for start in starts)
    spine = "".join(f'<itemref idref="c{start}"/>' for start in starts)
    with zipfile.ZipFile(path, "w") as epub:
        epub.writestr("mimetype", "application/epub+zip")
        epub.writestr(
            "META-INF/container.xml",
            '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
        )
        epub.writestr(
            "book.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
        )
        for start in starts:
            epub.writestr(f"{start}.xhtml", _page(paragraphs[start : start + _PARAGRAPHS_PER_FILE]))


def write_pdf(path: Path, paragraphs: list[str], columns: int = 1) -> None:
    """Print the paragraphs with Chromium in one column or two, with a head and page numbers."""
    style = _PRINT_STYLE + _COLUMNS_STYLE * (columns == 2)
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "book.html")
        page.write_text(_page(paragraphs, style), encoding="utf-8")
        command = ["chromium", "--headless", "--no-pdf-header-footer", *CHROMIUM_FLAGS]
        command.append(f"--user-data-dir={scratch}/profile")
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        command += [f"--print-to-pdf={path}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)
