import bz2
import gzip
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import open_input

PACKERS = pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
TEXT = b"".join(b"line %d\n" % number for number in range(300))


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(content):
        (tmp_path / "text").write_bytes(content)
        with open_input(tmp_path / "text") as stream:
            return stream.read()

    return unpacked


@PACKERS
def test_all_streams_are_read_whatever_their_padding(unpacked, pack):
    streams = (
        pack(TEXT * 99),
        bytes(4),
        pack(b""),
        pack(TEXT),
        bytes(200_000),
        pack(b"end"),
        bytes(8),
    )
    assert unpacked(b"".join(streams)) == TEXT * 100 + b"end"


@PACKERS
@given(place=st.floats(0, 0.999), is_cut=st.booleans())
def test_damage_in_a_later_stream_never_shortens_the_text(unpacked, pack, place, is_cut):
    stream = pack(TEXT)
    at = int(place * len(stream))
    damaged = (
        stream[: at + 1] if is_cut else stream[:at] + bytes([stream[at] ^ 16]) + stream[at + 1 :]
    )
    try:
        assert unpacked(stream + damaged) == TEXT * 2
    except MosesprepError as error:
        assert "damaged" in str(error)


def test_zstd_may_use_its_longest_window(unpacked):
    # A frame with a window of 2 GiB, and one last block that is stored as it is.
    frame = b"\x28\xb5\x2f\xfd\0" + bytes([(31 - 10) << 3]) + (3 << 3 | 1).to_bytes(3, "little")
    assert unpacked(frame + b"Go\n") == b"Go\n"
