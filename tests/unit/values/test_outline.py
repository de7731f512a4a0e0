import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.preparation import make_readable, prepare
from mosesprep.values.outline import translate_outlines

WORDS = {"red": "đỏ", "car": "xe", "cars": "xe", "one": "một", "other": "khác", "The": "Cái"}


def word_for_word(lines):
    tokens = (prepare(line, "en", source=True).split() for line in lines)
    return [make_readable(" ".join(WORDS.get(t, t) for t in line), "vi") for line in tokens]


def translate(line):
    return translate_outlines([line], word_for_word)[0]


@pytest.mark.parametrize(
    "frame",
    [
        *["a **{}** b", "*{}*, _{}_ or ~~{}~~", "***a {}***", "__[{}](a.md)__", "**a *{}***"],
        *["## {} ##", "  - [x] {}", "> 1. {}  ", "| {} | {} |", "{}\t{}", "{} > {}", "{}\\n"],
        *['[{}](http://a.org/red_(car) "red car")', "[![{}](red.png)][car]", "{}[^1] a"],
        *[
            "&lt;script&gt; {}",
            "&lt;b&gt;{}&lt;/b&gt;",
            "{}&nbsp;{}",
            "{}&mdash;{}",
            "&#60;b&#62; {}",
        ],
        *[
            "a &amp; {}",
            "&quot;{}&quot;",
            "{} &amp;lt; a &lt; b",
            "a & {} &amp; b",
            "caf&eacute; {}",
        ],
        *["{} <!-- red car -->", "`red, car` {}", "<code>red car</code> {}", "$red + car$ {}"],
        *["{{{{ red car }}}} {}", "{{% if red %}} {}", "f(red, car) {}", "{} *args", "{} red/car"],
        *['<a title="*red* &amp; car">{}</a><br>{}', "{} zq0q <zq1>", "{} (028) 3822 1234"],
        "{{n, plural, other {{# [{}](a.md#b)}}}}",
        "{{n, plural, =0 {{{}}} one {{# {}}} other {{{{who}} {}}}}}",
        "a {{g, select, red {{{{n, plural, other {{# {}}}}}}} other {{{}}}}} {{n, number, red}}.",
    ],
)
def test_only_the_words_are_translated(frame):
    assert translate(frame.format(*["red"] * 3)) == frame.format(*["đỏ"] * 3)


def passages(line):
    seen = []
    translate_outlines([line], lambda lines: seen.extend(lines) or lines)
    return seen


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Pick File > Save as", ["Pick File", "Save as"]),
        ("a red <wall/> car", ["a red", "car"]),
        ("the %s of the '%d' file", ["the %s of the", "'%d' file"]),
        ("no `%s' in `%s'", ["no `%s' in", "`%s'"]),
        ("red f(%s, 1) for %d cars", ["red Zq0q for", "%d cars"]),
        ("the %1$s of %2$s, 5% of 6%", ["the %1$s of %2$s, 5% of 6%"]),
        ("I don&rsquo;t pay $5 or $6 * 2", ["I don't pay $5 or $6 * 2"]),
        ("|---|---|", []),
    ],
)
def test_what_must_keep_its_order_is_translated_apart(line, expected):
    assert passages(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('a <x translation="máy chủ">red car</x>.', "a máy chủ."),
        ('<n translation="máy">Cars</n> red', "Máy đỏ"),
        ('<n english="a||b" prob="0.2||0.8"> car </n>', "b"),
        ('<n translation="a &amp; \\"b\\"">car</n>', 'a & "b"'),
        ('<n translation="">car</n>', "xe"),
        ('<ne translation="@num@" entity="12">@num@</ne> cars', "12 xe"),
        ("a <zone> red car </zone> <wall/> cars", "a đỏ xe xe"),
    ],
)
def test_moses_s_markup_is_obeyed(line, expected):
    assert translate(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        '<x translation="a">car',
        '<x translation="a" span="0-1"/> red car',
        '<x translation="a||b" prob="1">car</x>',
    ],
)
def test_markup_that_cannot_be_obeyed_is_refused(line):
    with pytest.raises(MosesprepError, match="<x translation"):
        translate(line)


MARKS = [*"*_`[](){}<>|#$\\\t ", " ", "a", "b c", "**", "](", "<b>", "</b>", "<!--", "-->", "&lt;"]
MARKS += ["&amp;", "&nbsp;", "{n, plural,", "zq1q", "%s", "98765", "~~"]


@given(st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
def test_a_line_whose_passages_stay_stays(line):
    assert translate_outlines([line], list) == [line]
