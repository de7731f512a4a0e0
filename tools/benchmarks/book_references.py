"""For `readers.py`: books as we read them, and as pdftotext, LibreOffice and Chromium show them.

A file with `.vi.` in its name is read as Vietnamese. Chromium needs Playwright, runs no scripts
and opens only local files. cmark-gfm turns Markdown into a page for it.
"""

import shutil
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote
from xml.etree import ElementTree

from mosesprep import read_book
from tools.benchmarks.corpus_references import output
from tools.benchmarks.documents import CHROMIUM_FLAGS


def our_book(path: Path) -> list[str]:
    return read_book(path, "vi" if ".vi" in path.suffixes else "en").sentences


def pdftotext(path: Path) -> list[str]:
    return output("pdftotext", "-cropbox", path, "-").splitlines()


def libreoffice(path: Path) -> list[str]:
    """Print the document, since the export as text has neither notes nor text boxes."""
    with TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        output("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, path)
        return pdftotext(Path(folder, f"{path.stem}.pdf"))


def chromium(*paths: Path) -> list[str]:
    """Return the `innerText` of pages."""
    if not (program := shutil.which("chromium")):
        raise FileNotFoundError("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        context = browser.new_context(java_script_enabled=False, offline=True)
        context.route(lambda url: not url.startswith("file:///"), lambda route: route.abort())
        page, lines = context.new_page(), []
        for path in paths:
            page.goto(path.resolve().as_uri())
            lines += page.evaluate("document.body?.innerText ?? ''").splitlines()
        return lines


def chromium_on_epub(path: Path) -> list[str]:
    """Show every page of the spine."""
    with TemporaryDirectory() as folder, zipfile.ZipFile(path) as epub:
        epub.extractall(folder)
        container = ElementTree.parse(Path(folder, "META-INF/container.xml"))
        root = Path(folder, container.findall(".//{*}rootfile")[0].attrib["full-path"])
        package = ElementTree.parse(root)
        items = {item.get("id"): item.attrib["href"] for item in package.iterfind(".//{*}item")}
        spine = (items[entry.get("idref")] for entry in package.iterfind(".//{*}itemref"))
        pages = (root.parent / unquote(address.partition("#")[0]) for address in spine)
        return chromium(*dict.fromkeys(pages))


def chromium_on_markdown(path: Path) -> list[str]:
    extensions = "-e", "table", "-e", "strikethrough", "-e", "footnotes"
    with TemporaryDirectory() as folder:
        html = output("cmark-gfm", "--unsafe", *extensions, path)
        (page := Path(folder, "page.html")).write_text(html, encoding="utf-8-sig")
        return chromium(page)


def whole_text(path: Path) -> list[str]:
    """Plain text needs no program. Bytes that are not UTF-8 are Windows-1252, as in Notepad."""
    try:
        return path.read_text(encoding="utf-8").splitlines()
    except UnicodeError:
        return path.read_text(encoding="cp1252").splitlines()


READERS: dict[str, tuple[Callable[[Path], Iterable[str]], Callable[[Path], Iterable[str]]]] = {
    ".pdf": (our_book, pdftotext),
    ".docx": (our_book, libreoffice),
    ".epub": (our_book, chromium_on_epub),
    **dict.fromkeys((".html", ".htm"), (our_book, chromium)),
    ".md": (our_book, chromium_on_markdown),
    ".txt": (our_book, whole_text),
}
