import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from mosesprep.kernels.byte_reading import ends_word
from mosesprep.kernels.jit import kernel, lean_inline_kernel


@lean_inline_kernel
def _share(whole: int, parts: int):
    if parts < 0:
        raise ValueError("negative parts")
    return whole // parts


@kernel
def _shares(whole: int, parts: int):
    shares = np.empty(2, np.int64)
    shares[0] = shares[1] = _share(whole, parts)
    return shares


def test_a_fault_in_a_callee_reaches_python():
    with pytest.raises(ZeroDivisionError):
        _shares(1, 0)
    with pytest.raises(ValueError, match="negative parts"):
        _shares(1, -1)
    assert _shares(np.uint8(200), parts=2).tolist() == [100, 100]


def test_a_kernel_can_be_sent_to_a_new_process():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(ends_word, ord(" ")).result()
