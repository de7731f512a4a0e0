"""Zip files, such as EPUB and DOCX documents, within the limits on size."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from posixpath import dirname, join, normpath
from urllib.parse import unquote
from xml.etree import ElementTree

from mosesprep.books.files import MAX_TEXT_BYTES, check_tags, too_large
from mosesprep.errors import MosesprepError

MAX_PACKING_RATIO = 100
"""Prose in Word's markup packs up to some 30 times."""
_ANY_RATIO_BYTES = 16 << 20
_UTF8_FLAG = 0x800


class Archive:
    """The members of a zip file, found by name as reading programs find them."""

    def __init__(self, content: bytes, name: str, within: "Archive | None" = None) -> None:
        """An archive `within` another shares its limits."""
        self.name = name
        self._outermost: Archive = within._outermost if within else self
        self._size = len(content)
        self._unpacked = 0
        self._zip = zipfile.ZipFile(BytesIO(content))
        self._exact = {_spelled(member): member for member in self._zip.infolist()}
        self._loose = {_folded(name): member for name, member in self._exact.items()}

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def read(self, name: str) -> bytes:
        """Unpack a member. The zip library never gives more than the size that is declared."""
        if (member := self.find(name)) is None:
            raise LookupError(f"it lacks {unquote(name)}")
        self._outermost._count(member.file_size)
        content = bytearray()
        tags = 0
        with self._zip.open(member) as stream:
            while block := stream.read(1 << 20):
                content += block
                tags += block.count(b"<")
                check_tags(tags, self.name)
        return bytes(content)

    def read_if_present(self, name: str) -> bytes:
        """Unpack a member that may be missing, such as a style sheet."""
        return self.read(name) if name in self else b""

    def names(self) -> list[str]:
        """List the members that are files."""
        return [name for name, member in self._exact.items() if not member.is_dir()]

    def xml(self, name: str) -> ElementTree.Element:
        """Unpack and parse a member."""
        return ElementTree.fromstring(self.read(name).lstrip())

    def find(self, name: str) -> zipfile.ZipInfo | None:
        """Return the member of this name, which may be percent-encoded."""
        return (
            self._exact.get(name)
            or self._exact.get(unquote(name))
            or self._loose.get(_folded(name))
        )

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > MAX_TEXT_BYTES:
            raise too_large(self.name)
        if self._unpacked > max(_ANY_RATIO_BYTES, MAX_PACKING_RATIO * self._size):
            raise MosesprepError(
                f"{self.name} unpacks to {self._unpacked >> 20} MiB, more than the limit of "
                f"{MAX_PACKING_RATIO} times its size; if it is a book, save it as plain text"
            )


def resolve(base: str, address: str) -> str:
    """Return the name of the member that an address in the member `base` points at."""
    return normpath(join("/", dirname(base), address.partition("#")[0])).lstrip("/")


def _spelled(member: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without setting the flag that says so."""
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _folded(name: str) -> str:
    """A book made on Windows or macOS may spell a name in another case or Unicode form."""
    return unicodedata.normalize("NFC", resolve("", unquote(name).replace("\\", "/")).casefold())


@contextmanager
def open_archive(content: bytes, name: str, kind: str) -> Iterator[Archive]:
    """Open a zipped document; whatever is wrong inside it becomes one clear error."""
    faults = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, LookupError)
    try:
        yield Archive(content, name)
    except (*faults, RuntimeError, ValueError, OverflowError) as error:
        raise MosesprepError(f"{name} is damaged, or is no {kind} file ({error})") from None
