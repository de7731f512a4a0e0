"""For `readers.py`: subtitles, corpora and compressed text, as we and other programs read them."""

import ast
import html
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from mosesprep import MosesprepError, read_book
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.compression import open_input
from mosesprep.text.formats.delimited import read_rows
from mosesprep.text.formats.xlsx import read_sheets
from mosesprep.text.pairs import find_corpus

_MEMORIES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
_UNPACKERS = {".gz": "gzip", ".xz": "xz", ".bz2": "bzip2", ".zst": "zstd --long=31"}
# translate-toolkit is under the GPL, so it runs in a Python of its own.
_TOOLKIT_SCRIPT = """import json, sys
from translate.storage import tmx, xliff, xliff2
content = open(sys.argv[1], "rb").read()
kind = xliff2.Xliff2File if b"xliff:document:2." in content[:2000] else xliff.xlifffile
store = (tmx.tmxfile if sys.argv[1].endswith("tmx") else kind).parsestring(content)
units = [unit for unit in store.units if unit.xmlelement.get("translate") != "no"]
print(json.dumps([str(text) for unit in units for text in (unit.source, unit.target) if text]))"""


def output(*command: PathLike) -> str:
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def our_subtitles(path: Path) -> list[str]:
    return read_book(path, "en").sentences


def ffmpeg(path: Path) -> list[str]:
    """Its `text` encoder takes out the styles, and leaves ASS's hard space as `\\h`."""
    cues = output("ffmpeg", "-nostdin", "-xerror", "-i", path, "-c:s", "text", "-f", "srt", "-")
    return re.sub(r"(?m)^\d+\n\S+ --> \S+$|\\h", " ", cues).splitlines()


def ffmpeg_once(path: Path) -> list[str]:
    """For ASS, it prints each layer and frame of a line, notes in braces, and drawings."""
    lines = (re.sub(r"\{.*?\}|^ *m [-\d .blmnspc]+$", "", line).strip() for line in ffmpeg(path))
    return list(dict.fromkeys(lines))


def our_pairs(path: Path) -> list[str]:
    """Few public files are English and Vietnamese, so read whichever languages this one has."""
    try:
        rows = list(find_corpus(path, ["en", "vi"]).rows())
    except MosesprepError as error:
        if not (listed := re.search("its languages: (?!none)(.+)", str(error))):
            raise
        rows = list(find_corpus(path, listed[1].split(", ")).rows())
    return [side for row in rows for side in row]


def msgcat(path: Path) -> Iterator[str]:
    """Leave out the header, contexts, fuzzy translations and obsolete entries, as programs do."""
    for entry in output("msgcat", "--no-wrap", "--to-code=UTF-8", path).split("\n\n"):
        is_fuzzy = re.search("(?m)^#,.* fuzzy", entry)
        texts = {
            keyword: "".join(map(ast.literal_eval, strings.strip().split("\n")))
            for keyword, strings in re.findall(r'(?m)^(msg\S+) ((?:".*"\n?)+)', entry)
        }
        for keyword, text in texts.items() if texts.get("msgid") else ():
            if keyword.startswith("msgid") or (keyword.startswith("msgstr") and not is_fuzzy):
                yield text


def translate_toolkit(path: Path) -> list[str]:
    """It gives the markup in inline codes as text."""
    if not (python := os.environ.get("TOOLKIT_PYTHON")):
        raise FileNotFoundError("translate-toolkit (TOOLKIT_PYTHON)")
    texts = json.loads(output(python, "-c", _TOOLKIT_SCRIPT, path))
    return [html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", text)) for text in texts]


def our_cells(path: Path) -> list[str]:
    """Few public tables are corpora, so read every column."""
    tables = (
        [sheet[1] for sheet in read_sheets(path)] if path.suffix == ".xlsx" else [read_rows(path)]
    )
    return [cell for rows in tables for _, cells in rows for cell in cells]


def libreoffice(path: Path) -> list[str]:
    """Export each sheet as it is shown, in UTF-8."""
    separator = ord("\t" if path.suffix == ".tsv" else ",")
    as_text = "/".join(f"{column}/2" for column in range(1, 100))
    opening = [] if path.suffix == ".xlsx" else [f"--infilter=CSV:{separator},34,76,1,{as_text}"]
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        export = "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,true,false,false,-1"
        output("soffice", profile, *opening, "--convert-to", export, "--outdir", folder, path)
        if not (sheets := sorted(Path(folder).glob("*.csv"))):
            raise ValueError(f"LibreOffice cannot read {path}")
        return [cell for sheet in sheets for cell in re.split("[\t\n]", sheet.read_text("utf-8"))]


def our_unpacked(path: Path) -> list[str]:
    with open_input(path) as stream:
        return stream.read().decode(errors="replace").split("\n")


def unpacked(path: Path) -> list[str]:
    command = [*_UNPACKERS[path.suffix.lower()].split(), "-dc", str(path)]
    content = subprocess.run(command, capture_output=True, check=True).stdout
    return content.decode(errors="replace").split("\n")


READERS: dict[str, tuple[Callable[[Path], Iterable[str]], Callable[[Path], Iterable[str]]]] = {
    **dict.fromkeys((".srt", ".vtt"), (our_subtitles, ffmpeg)),
    **dict.fromkeys((".ass", ".ssa"), (our_subtitles, ffmpeg_once)),
    ".po": (our_pairs, msgcat),
    **dict.fromkeys(_MEMORIES, (our_pairs, translate_toolkit)),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), (our_cells, libreoffice)),
    **dict.fromkeys(_UNPACKERS, (our_unpacked, unpacked)),
}
