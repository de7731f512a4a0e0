"""Every step keeps the same things whole, in both languages."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.english import tokens as english
from mosesprep.segment import desegment
from mosesprep.text.escaping import escape
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.atoms import Kind, find_atoms, straighten
from mosesprep.text.tokens.torn import mend_atoms
from mosesprep.vietnamese import tokens as vietnamese

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
SAMPLES = {
    Kind.TAG: ["<br/>", '<img alt="học sinh" src=a_b.png>', "<x id='1'/>"],
    Kind.PLACEHOLDER: ["@num_1@"],
    Kind.EMAIL: ["help@example.org", "lan_anh+tin@thu.example.vn"],
    Kind.URL: [
        "https://example.org/tin_tuc/a-b_(c)?x=1&y=%20#top",
        "www.example.vn/",
        "example.org/học_sinh",
    ],
    Kind.FORMAT: ["%s", "%1$s", "%.2f", "%(user_name)s", "{count}", "{0:.2f}", "${x}", "{{a_b}}"],
    Kind.DATE: ["12/05/2031", "2031-05-12", "5/2031", "12.05.2031"],
    Kind.TIME: ["10:30", "7:05:59"],
    Kind.NUMBER: ["-5", "−5", "+3.5", "1,250.50", "5°C", "5 °C", "40 m²", "1.234 kg", "50%", "$5"],
    Kind.EMOTICON: [":))", ":-(", ";)", "=))", ":D", "<3", "^_^", "-_-", "T_T"],
    Kind.EMOJI: ["🇻🇳", "👍🏽", "👩\u200d👩\u200d👧", "❤\ufe0f", "1\ufe0f\u20e3", SCOTLAND],
}
ATOMS = [*(atom for atoms in SAMPLES.values() for atom in atoms), "max_len"]
FRAMES = ["Xem {} nhé.", "{}", "Xem {}.", "Xem {}, nhé!", "Xem “nó {}” nhé."]
LANGUAGES = pytest.mark.parametrize("language", [english, vietnamese], ids=["en", "vi"])


@pytest.mark.parametrize(("kind", "atoms"), SAMPLES.items())
def test_each_kind_is_found(kind, atoms):
    for text in (frame.format(atom) for atom in atoms for frame in FRAMES):
        ((found, start, end),) = find_atoms(text)
        assert (found, text[start:end] in atoms) == (kind, True)


@pytest.mark.parametrize("text", ["B-52, 3rd, 1990s", "a < b and c > d", "(see: it)", "Mr.Com"])
def test_ordinary_words_are_no_atoms(text):
    assert list(find_atoms(text)) == []


@LANGUAGES
@pytest.mark.parametrize("atom", ATOMS)
def test_an_atom_stays_whole_and_comes_back(language, atom):
    for text in (frame.format(atom) for frame in FRAMES):
        tokens = language.tokenize(normalize(text))
        expected = {"50%": "50 %", "$5": "$ 5"}.get(atom, atom)
        assert f" {expected} " in f" {tokens} "
        assert language.tokenize(escape(tokens)) == escape(tokens)
        if atom != "<br/>":  # It takes the place of a space.
            assert language.detokenize(escape(tokens)) == text


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("atom", ATOMS)
def test_segmenting_keeps_an_atom(segment, atom, escaped):
    tokens = vietnamese.tokenize(f"học sinh {atom} thư viện.")
    segmented = segment(f"học sinh {atom} thư viện.", escape=escaped)
    assert segmented.startswith("học_sinh ")
    assert segment(segmented, tokenized=True) == segmented
    assert desegment(segmented) == (escape(tokens) if escaped else tokens)


@pytest.mark.parametrize("atom", [atom for atom in ATOMS if "_" in atom and atom != "max_len"])
def test_desegmenting_spares_the_underscores_of_an_atom(atom):
    assert desegment(f"học_sinh {atom} thư_viện") == f"học sinh {atom} thư viện"


PROSE = [
    "“Look at the mess!” he shouted. “I didn’t.”",
    "‘It’s Lan’s,’ said O’Brien, ‘not the boys’.’",
    "She was goin’ to tell ’em—but in ’85 nobody asked…",
    'and that was all," he said. "Go home.',
    "He said, \"Call it 'luck', not the players' skill.\"",
    "It cost US$5.3 million (-$2, or 4%) at AT&T, 3–4 km/h.",
    'Use <b>big</b>, <i><u>red</u></i> cars<br/>and <a href="x y">this</a>.',
    'Go <zone> there </zone> <wall/> by <n translation="xe \\"đỏ\\"">car</n>.',
    'The “Lan–Mai" test, f(n), at 28°E.[3] It is new.',
    'It is "new”—he said—"and old"—too.',
    "Read [the notes](docs/notes.md) and [1] (twice).",
    "I _never_ said **that**, see file(s) and/or #tags.",
]


@pytest.mark.parametrize("text", PROSE)
def test_english_prose_comes_back(text):
    assert english.detokenize(escape(english.tokenize(text))) == text


@pytest.mark.parametrize(
    "text",
    [
        "“Đi đâu?” – Lan hỏi. ‘Về’ thôi…",
        'thế là hết", ông nói. "Về đi.',
        "Nhấn <b>Lưu</b> lúc 10:30, giá 5 $ hay $5 (giảm 20%).",
    ],
)
def test_vietnamese_prose_comes_back(text):
    assert vietnamese.detokenize(escape(vietnamese.tokenize(text))) == text


WORDS = st.sampled_from(["the", "Lan", "doesn’t", "cat’s", "red", "3,500", *ATOMS[3:25]])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
FRAMED = st.builds(str.format, st.sampled_from(["{}", "“{}”", "‘{}’", '"{}"', "({})"]), PHRASES)


@LANGUAGES
@given(phrases=st.lists(FRAMED, min_size=1, max_size=4))
def test_any_such_prose_comes_back(language, phrases):
    text = "Then " + ", then ".join(phrases) + "!"
    assert language.detokenize(escape(language.tokenize(text))) == text


@LANGUAGES
@given(text=st.lists(st.sampled_from([*"as1 .,‘’“”«", "re", "don’t"]), max_size=15).map("".join))
def test_typographic_marks_are_cut_as_straight_ones(language, text):
    text = text.replace("«", " « ")
    assert straighten(language.tokenize(text)) == language.tokenize(straighten(text))


# Written as tokenizer.perl cuts them.
TORN = [
    ("She doesn ’ t like Lan ’ s hat", "She doesn ’t like Lan ’s hat"),
    ("see http : / / a.org / x _ y ? q = 1 , or", "see http://a.org/x_y?q=1 , or"),
    ("see http : / / a.org / for more ?", "see http://a.org/ for more ?"),
    ("at -5 ° C , 90 km / h or 4 m ²", "at -5°C , 90 km/h or 4 m²"),
    ("ask lan _ anh @ a.org .", "ask lan_anh@a.org ."),
    ("% 1 $ s has { count } , $ { x } and % ( name ) s", "%1$s has {count} , ${x} and %(name)s"),
    ("on 12 / 05 / 2031 at 10 : 30 : ) ) 🇻 🇳", "on 12/05/2031 at 10:30 :)) 🇻🇳"),
    ('< a href = " / x " > it < / a > < br / >', '<a href="/x"> it </a> <br/>'),
    ("50 % s , ( see : ) ‘ no ’ said he @ home", "50 % s , ( see : ) ‘ no ’ said he @ home"),
]


@pytest.mark.parametrize(("torn", "whole"), TORN)
def test_what_moses_tore_is_mended(torn, whole):
    assert mend_atoms(torn) == whole
    assert mend_atoms(escape(torn)) == escape(whole)
    assert english.detokenize(escape(torn)) == english.detokenize(whole)


@pytest.mark.parametrize("text", ["“-5”", '"-5"', "[-5]"])
def test_a_number_keeps_its_sign_after_an_opening_mark(text):
    assert "-5" in vietnamese.tokenize(text).split()
