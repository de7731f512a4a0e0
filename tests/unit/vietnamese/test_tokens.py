import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.text.escaping import escape
from mosesprep.vietnamese.tokens import LONG_LINE_BYTES, detokenize, tokenize

CASES = [
    ("giáo viên đến.", "giáo viên đến ."),
    ('"Chào chị!", anh nói...', '" Chào chị ! " , anh nói ...'),
    ("Hãy hỏi ho.tro@example.org.", "Hãy hỏi ho.tro@example.org ."),
    ("(xem https://example.org/a_(b)?x=1&y=2).", "( xem https://example.org/a_(b)?x=1&y=2 ) ."),
    ("23/11/2031, 07:45, 1.250.000,5 và -5.", "23/11/2031 , 07:45 , 1.250.000,5 và -5 ."),
    ("<b>-0,5</b>", "<b> -0,5 </b>"),
    ("QZ-58, 00A-0000, 15/2020/NĐ-CP", "QZ-58 , 00A-0000 , 15/2020/NĐ-CP"),
    ("GS. Lan ở TP.HCM, v.v. và vitamin C.", "GS. Lan ở TP.HCM , v.v. và vitamin C ."),
    ("50% giá $5/kg", "50 % giá $ 5 / kg"),
    ("người H'Mông, R&D, “ra-đi-ô”", "người H'Mông , R&D , “ ra-đi-ô ”"),
    ("học_sinh, max_len và __init__.", "học_sinh , max_len và __init__ ."),
    (
        'xem <x translation="a b">cái này</x> <wall/> nhé.',
        'xem <x translation="a b">cái này</x> <wall/> nhé .',
    ),
    ("", ""),
]


@pytest.mark.parametrize(("text", "tokens"), CASES)
def test_round_trip(text, tokens):
    assert tokenize(text) == tokens
    assert detokenize(tokens) == text


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("xong.Sau đó,về", "xong . Sau đó , về"),
        ("Hà Nội-Hải Phòng, TP.Huế", "Hà Nội - Hải Phòng , TP. Huế"),
        ("Lan &amp; Mai don&apos;t", "Lan &amp; Mai don&apos;t"),
        ("a@-@b @num@, <s>", "a @-@ b @num@ , <s>"),
        (" a\tb\u00a0c\r\u2028d \n\n e", "a b c d\n\ne"),
        ("vui😀\ufe0f 漢字", "vui 😀\ufe0f 漢字"),
    ],
)
def test_tokenize(text, tokens):
    assert tokenize(text) == tokens


def test_decomposed_text_is_not_torn_or_composed():
    text = unicodedata.normalize("NFD", "Việt Nam đẹp")
    assert tokenize(text + ".") == text + " ."


def test_detokenize_unescapes_and_rejoins():
    assert detokenize("&quot; ki @-@ lô &quot; &#91; 2 &#93;\n") == '"ki-lô" [2]\n'


FRAGMENTS = [*"aAĐế1 .,-/:'\"&_()[<@\n\u0301😀", "TP", "www.", "http://", "Nội", "..."]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


@given(texts | st.text())
def test_only_spaces_change_and_only_once(text):
    tokens = tokenize(text)
    assert ["".join(line.split()) for line in text.split("\n")] == tokens.replace(" ", "").split(
        "\n"
    )
    assert tokenize(tokens) == tokens
    assert detokenize(tokens).count("\n") == text.count("\n")


@given(texts)
def test_escaping_changes_no_boundary(text):
    assert tokenize(escape(text)) == escape(tokenize(text))


def test_a_very_long_line_stays_one_line():
    sentence = 'Trời mưa, <x translation="a, b">tôi</x> về. '
    count = 3 * LONG_LINE_BYTES // len(sentence)
    expected = " ".join([tokenize(sentence)] * count)
    assert tokenize(f"a.\n{sentence * count}\nb") == f"a .\n{expected}\nb"
