import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.kernels.byte_writing import MAX_NUMBER_BYTES, put_number
from mosesprep.text.escaping import escape, unescape
from mosesprep.text.normalize import normalize
from mosesprep.text.parallel import ordered_map
from mosesprep.text.tokens.markup import split_markup

RESERVED = st.lists(st.sampled_from([*"&|<>'\"[] a;", "amp;", "&lt;", "&#95;"])).map("".join)


@given(RESERVED)
def test_escaping_hides_reserved_characters_once(text):
    escaped = escape(text)
    assert not set(escaped) & set("|<>'\"[]")
    assert escape(escaped) == escaped
    assert unescape(escaped) == unescape(text)


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        ("a<wall/> <zone> b </zone>", ["<wall/>", "<zone>", "</zone>"]),
        ('<n translation="x > y">b</n> </n>', ['<n translation="x > y">', "</n>"]),
        ("<s> a < b > c <b>d</b>", []),
    ],
)
def test_only_what_the_decoder_reads_is_markup(line, tags):
    parts = split_markup(line)
    assert (parts[1::2], "".join(parts)) == (tags, line)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (unicodedata.normalize("NFD", "Việt Nam"), "Việt Nam"),
        ("hóa hoá", "hóa hoá"),
        ("\ufeffti\xadến\u200b bộ\x07", "tiến bộ"),
        ("a\xa0b\rc\u2028d\te", "a b c d\te"),
        ("Ðà Nẵng ði, Guðrún", "Đà Nẵng đi, Guðrún"),
        ("h\u043ec sinh, Москва сор", "hoc sinh, Москва сор"),
        ("a\u200db 👩\u200d🔧", "ab 👩\u200d🔧"),
        ("ﬁne ２０", "fine 20"),
    ],
)
def test_normalize(text, expected):
    assert normalize(text) == expected


@given(st.text() | st.text("aeð\u0301\u0323\u200b\u043e\n Ð"))
def test_normalizing_keeps_lines_and_settles(text):
    normal = normalize(text)
    assert normal.count("\n") == text.count("\n")
    assert unicodedata.is_normalized("NFC", normal)
    assert normalize(normal) == normal


@given(st.integers(1, 999_999), st.integers(-120, 20), st.sampled_from([1, -1]))
def test_numbers_are_written_as_c_writes_them(mantissa, exponent, sign):
    value, out = sign * (mantissa + 0.3) * 10.0**exponent, np.zeros(MAX_NUMBER_BYTES, np.uint8)
    assert out[: put_number(out, 0, value, 6)].tobytes().decode() == f"{value:.6g}"


def test_workers_keep_the_order_and_take_closures():
    offset = 5
    assert list(ordered_map(lambda n: n + offset, range(50), workers=2)) == list(range(5, 55))
