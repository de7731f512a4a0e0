import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.kernels.byte_reading import as_bytes, read_number
from mosesprep.kernels.byte_writing import (
    MAX_NUMBER_BYTES,
    decimals_as_written,
    number_as_written,
    put_decimals,
    put_number,
)
from mosesprep.kernels.hash_table import Numbering, find_slot


def written(put, value, digits):
    out = np.zeros(MAX_NUMBER_BYTES, np.uint8)
    return out[: put(out, 0, value, digits)].tobytes().decode()


def read(text):
    return read_number(as_bytes(f"{text}\n".encode()), 0)[0]


@given(st.floats(-1e30, 1e30), st.sampled_from(["{!r}", "{:f}", "{:+E}", "{:g}"]))
def test_numbers_are_read_as_python_reads_them(value, layout):
    text = layout.format(value)
    assert read(text) == pytest.approx(float(text), 1e-12)


@given(st.floats(-999, 999) | st.floats(0, 1))
def test_rounding_gives_exactly_what_the_text_would(value):
    assert number_as_written(value, 6) == read(written(put_number, value, 6))
    assert decimals_as_written(value, 7) == read(written(put_decimals, value, 7))
    assert decimals_as_written(value, 7) == pytest.approx(value, rel=0, abs=5.1e-8)


def test_decimals_have_a_fixed_width():
    texts = [written(put_decimals, value, 7) for value in (-0.25, -1e-9, 12.0, -np.inf)]
    assert texts == ["-0.2500000", "0", "12.0000000", "-999.0000000"]


@given(st.lists(st.lists(st.integers(1, 40))))
def test_keys_are_numbered_by_first_use(batches):
    numbering, expected = Numbering(), {}
    for keys in batches:
        new = [key for key in dict.fromkeys(keys) if key not in expected]
        numbers, firsts = numbering.number(np.array(keys, np.uint64))
        assert numbers.tolist() == [expected.setdefault(key, len(expected)) for key in keys]
        assert firsts.tolist() == [keys.index(key) for key in new]


@given(st.sets(st.integers(-(2**63), 2**63 - 1).filter(bool)))
def test_a_nearly_full_table_of_signed_keys_keeps_them_apart(keys):
    slots = np.zeros(len(keys) + 1, [("key", np.int64)])
    for key in keys:
        slots[find_slot(slots, key)]["key"] = key
    assert {int(slots[find_slot(slots, key)]["key"]) for key in keys} == keys
