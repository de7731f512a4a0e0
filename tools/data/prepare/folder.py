"""The data folder: which corpora it holds already, and adding one."""

from collections.abc import Mapping
from pathlib import Path
from types import ModuleType

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import write_together
from mosesprep.text.lines import lines_block, read_lines
from tools.data.prepare import alt, bible, d2l, lexicons, libreoffice, ntrex, tatoeba, vtb, xquad
from tools.data.prepare.sources import Origin, checksum

CORPORA: dict[str, ModuleType] = {
    module.__name__.rpartition(".")[2]: module
    for module in (alt, vtb, ntrex, tatoeba, xquad, lexicons, bible, libreoffice, d2l)
}
CHECKSUMS = Path(__file__).with_name("SHA256SUMS")


def pinned_checksums(corpus: str) -> dict[str, str]:
    """Map the name of each prepared file of a corpus to its SHA-256."""
    entries = (line.split("  ") for line in read_lines(CHECKSUMS))
    return {Path(path).name: sha256 for sha256, path in entries if path.startswith(f"{corpus}/")}


def add_corpus(data: Path, corpus: str, origin: Origin, *, force: bool = False) -> bool:
    """Prepare `data/corpus`, and return False if it was complete already.

    Nothing is written until every source and result has its pinned checksum. A file with other
    content is replaced only with `force`.
    """
    folder, pinned = data / corpus, pinned_checksums(corpus)
    present = {name: (folder / name).read_bytes() for name in pinned if (folder / name).exists()}
    changed = _mismatches(present, pinned)
    if changed and not force:
        raise MosesprepError(
            f"{folder} has other content in {changed}; move it away, or replace it by --force"
        )
    if not changed and len(present) == len(pinned):
        return False

    module = CORPORA[corpus]
    files = module.prepare(*(source.read(origin) for source in module.SOURCES))
    contents = {name: lines_block(lines) for name, lines in files.items()}
    if wrong := _mismatches(contents, pinned):
        raise MosesprepError(
            f"the sources are right, but the result differs from {CHECKSUMS} in {wrong}; "
            "if the preparation was changed on purpose, put those checksums there"
        )
    write_together({folder / name: content for name, content in contents.items()})
    return True


def _mismatches(contents: Mapping[str, bytes], pinned: Mapping[str, str]) -> str:
    """List the files that lack their pinned checksum; empty if there is none."""
    found = {name: checksum(content) for name, content in contents.items()}
    return ", ".join(
        f"{name} (SHA-256 {sha256})" for name, sha256 in found.items() if sha256 != pinned.get(name)
    )
