"""The zip files that EPUB and DOCX documents are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from mosesprep.books.files import MAX_TEXT_BYTES, too_large
from mosesprep.errors import MosesprepError


class Archive:
    """The members of an EPUB or DOCX file."""

    def __init__(self, members: zipfile.ZipFile) -> None:
        self._members = members
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name in self._members.NameToInfo

    def read(self, name: str) -> bytes:
        """Unpack a member. The zip library never gives more than the size that is declared."""
        self._unpacked += self._members.getinfo(name).file_size
        if self._unpacked > MAX_TEXT_BYTES:
            raise too_large(self._members.filename)
        with self._members.open(name) as member:
            return member.read(MAX_TEXT_BYTES)

    def xml(self, name: str) -> ElementTree.Element:
        """Unpack and parse a member."""
        return ElementTree.fromstring(self.read(name))


@contextmanager
def open_archive(path: Path, kind: str) -> Iterator[Archive]:
    """Open a zipped document; whatever is wrong inside it becomes one clear error."""
    faults = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, LookupError)
    try:
        with zipfile.ZipFile(path) as members:
            yield Archive(members)
    except (*faults, RuntimeError, ValueError) as error:
        raise MosesprepError(f"{path} is damaged, or is no {kind} file ({error})") from None
