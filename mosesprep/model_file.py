"""Model files: named arrays in a zip, with a kind and a format version, and no pickle."""

import copy
import io
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from tokenize import TokenError
from typing import Any, cast

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes
from mosesprep.text.files.atomic import PathLike, atomic_writes
from mosesprep.text.files.compression import open_input
from mosesprep.text.lines import block_lines, lines_block

Arrays = Mapping[str, NDArray[Any]]

# What a wrong byte raises in zipfile, or in numpy, which reads an array's header as Python.
_DAMAGE = (
    *(zipfile.BadZipFile, cast(type[Exception], isal_zlib.error), EOFError, OSError),
    *(RuntimeError, KeyError, TypeError, ValueError, SyntaxError, TokenError),
)


def shipped_model(name: str) -> Path:
    """Return the path of a file in the package's `data` folder."""
    return Path(__file__).parent / "data" / name


def save_model(path: PathLike, kind: str, version: int, arrays: Arrays) -> None:
    """Write a compressed `.npz` file. Equal arrays give equal bytes."""
    header: Arrays = {"model_kind": np.array(kind), "format_version": np.array(version)}
    content = io.BytesIO()  # Writing a zip seeks back, which a compressed stream cannot.
    with zipfile.ZipFile(content, "w") as archive:
        for name, array in {**header, **arrays}.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)
    with atomic_writes(path, compress=Path(path).suffix.lower() != ".zip") as (stream,):
        stream.write(content.getbuffer())


def load_model(path: PathLike, kind: str, version: int) -> dict[str, NDArray[Any]]:
    """Read a model of this kind, of format `version` or older; `format_version` tells which."""
    with open_input(path, unzip=False) as stream:
        try:
            with zipfile.ZipFile(io.BytesIO(stream.read())) as archive:
                arrays = {
                    entry.filename.removesuffix(".npy"): _read_array(archive, entry)
                    for entry in archive.infolist()
                }
            found_kind, found_version = str(arrays["model_kind"]), int(arrays["format_version"])
        except _DAMAGE:
            raise MosesprepError(f"{path} is damaged, or is no {kind} model") from None
    if found_kind != kind:
        raise MosesprepError(f"{path} is a {found_kind} model, not a {kind} model")
    if found_version > version:
        raise MosesprepError(
            f"{path} has format {found_version}, newer than this mosesprep reads ({version}); "
            "upgrade mosesprep"
        )
    return arrays


def _read_array(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> NDArray[Any]:
    if entry.compress_type == zipfile.ZIP_DEFLATED:  # ISA-L inflates thrice as fast as zipfile.
        packed: Any = copy.copy(entry)
        packed.compress_type, packed.CRC = zipfile.ZIP_STORED, None
        packed.file_size = entry.compress_size
        content = isal_zlib.decompress(archive.read(packed), -isal_zlib.MAX_WBITS)
    else:
        content = archive.read(entry)
    if isal_zlib.crc32(content) != entry.CRC:
        raise ValueError("wrong checksum")
    array: NDArray[Any] = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
    return array


def pack_strings(strings: Iterable[str]) -> Bytes:
    """Store strings without line feeds as one array of UTF-8 lines."""
    return np.frombuffer(lines_block(strings), np.uint8)


def unpack_strings(packed: Bytes) -> list[str]:
    """Undo `pack_strings`."""
    return block_lines(packed.tobytes())
