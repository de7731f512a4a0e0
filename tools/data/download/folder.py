"""A corpus's folder: the publisher's files in `downloads/`, and the three stems beside it."""

import logging
from pathlib import Path
from types import ModuleType

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import atomic_writes, write_together
from mosesprep.text.lines import lines_block
from tools.data.prepare.sources import checksum, download


def fill_folder(corpus: ModuleType, folder: Path, address: str, *, pinned: bool = True) -> None:
    """Download the files that are missing, and write the stems that are.

    A download that lacks its `pinned` checksum is refused. No file is ever replaced.
    """
    downloads = folder / "downloads"
    contents = {
        name: _obtain(f"{address.rstrip('/')}/{name}", downloads / name, sha256 if pinned else None)
        for name, sha256 in corpus.FILES.items()
    }
    try:
        files = {
            folder / name: lines_block(text) for name, text in corpus.prepare(contents).items()
        }
    except (MosesprepError, UnicodeDecodeError) as error:
        raise MosesprepError(f"{error}; delete {downloads} to download it again") from None
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise MosesprepError(f"{path} has other content; move it away, and run this again")
    write_together({path: content for path, content in files.items() if not path.exists()})


def _obtain(address: str, path: Path, sha256: str | None) -> bytes:
    present = path.exists()
    if not present:
        logging.getLogger(__name__).info("downloading %s", address)
    try:
        content = path.read_bytes() if present else download(address)
    except MosesprepError as error:
        raise MosesprepError(f"{error}; try again, or put a copy at {path}") from None
    if sha256 and checksum(content) != sha256:
        raise MosesprepError(
            f"{path if present else address} has SHA-256 {checksum(content)}, not the pinned "
            f"{sha256}; {'delete it' if present else 'try again'}, or accept it with --unpinned "
            "(make UNPINNED=1)"
        )
    if not present:
        with atomic_writes(path, compress=False) as (stream,):  # An archive is packed already.
            stream.write(content)
    return content
