import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.reorder import Reorderer
from mosesprep.text.escaping import escape
from mosesprep.text.tokens.atoms import straighten
from tests.examples.codes import CODES, unseen_codes
from tests.unit.reorder.test_reorderer import run, words


@pytest.fixture(scope="module")
def reorderer():
    return Reorderer()


PHRASES = ["She doesn’t like", "Lan’s new hat", "“a red car”", "‘the old house’", "the boys’ toys"]
PHRASES += ["and", "I’m", "«green tea»", "they´re", "wonʼt buy", "O’Brien’s big dog", ","]
texts = st.lists(st.sampled_from(PHRASES), min_size=1, max_size=5).map(" ".join)


@given(texts, st.booleans())
def test_typographic_and_straight_marks_give_one_order(reorderer, text, escaped):
    curly, straight = reorderer.stream([text, straighten(text)], escape=escaped)
    assert curly.order == straight.order


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("She doesn’t like Lan’s new hat.", "She doesn ’t like hat new ’s Lan ."),
        ("She doesn ’ t like Lan ’ s new hat .", "She doesn ’ t like hat new ’ s Lan ."),
        ("She bought a <b>big</b> red car.", "She bought a car red <b> big </b> ."),
        ("She bought <i>a big red car</i>.", "She bought <i> a car red big </i> ."),
        ("She has a red car :)) 🇻🇳", "She has a car red :)) 🇻🇳"),
        ("Send {count} new files to a_b@c.org.", "Send {count} files new to a_b@c.org ."),
    ],
)
def test_raw_text(reorderer, line, expected):
    assert reorderer.reorder(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Select View > Page Layout.", "Select View > Layout Page ."),
        ("Run git pull.", "Run git pull ."),
        ("Use git commit --all now.", "Use git commit --all now ."),
        ("She bought a **red** car.", "She bought a car * * red * * ."),
        ("Read a [red book](a.md).", "Read a [ book red ] ( a.md ) ."),
    ],
)
def test_menus_commands_and_markdown(reorderer, line, expected):
    assert reorderer.reorder(line) == expected


@given(words, words, words, st.sampled_from(["[ notes ]", "( a.md )"]))
def test_a_link_s_target_stays_behind_its_text(before, text, after, target):
    assert f"] {target}" in run(f"{before} [ {text} ] {target} {after}")[0]


@pytest.fixture(scope="module")
def full():
    return Reorderer("full")


SPACED = ["{{ user name }}", "<!-- old note -->", "1 000 000", "$a + b$", "`new red cars`"]


@given(code=st.sampled_from(CODES + SPACED) | unseen_codes)
def test_no_rule_changes_a_code(full, code):
    for frame in ("She sold the new {} cars.", "{} failed.", "He fixed Lan's old {}."):
        assert f" {code} " in f" {full.reorder(frame.format(code))} "


@pytest.mark.parametrize(
    "frame",
    [
        '<seg id="7"> {} </seg>',
        "<SEG id = 7>{}</SEG>",
        "<seg id=7> {}",
        '<dlt type="cbtm" cbtm="a "b" ||| c"/> {}',
        '<passthrough tag1="a b" tag2=""/> {}',
        '<seg id="1"> <dlt type="cblm" cblm="a"/> {} <wall/> </seg>',
        '<weight-overwrite weights="LM0= 0.5"/> {}',
        '<update name="t" source="a b" target="c d" alignment="0-0"/> {}',
        '{} in <n translation="xe \\"đỏ\\"">a big town</n>',
    ],
)
def test_all_that_moses_reads_survives(reorderer, frame):
    reordered = reorderer.reorder(frame.format("I saw a red car"), tokenized=True)
    assert (
        reordered.split()
        == frame.format("I saw a car red").replace("7>I", "7> I").replace("red</", "red </").split()
    )


TORN = ["x ’ s", "http : / / x.org / y _ z", "x @ y.org", "% 1 $ s", "{ x }", "1 / 5 / 2031"]


@given(words, words, st.sampled_from([*TORN, '<img alt="x y z"/>', '<a x="y z">w</a>']))
def test_torn_atoms_move_as_one(before, after, torn):
    for line in (f"{before} {torn} {after}", escape(f"{before} {torn} {after}")):
        text, order = run(line)
        assert text.split() == [line.split()[position] for position in order]
        assert torn.removeprefix("x ") in text or escape(torn) in text


TAGS = ["<b> </b>", "&lt;b&gt; &lt;/b&gt;", "<_b_> <_/_b_>", '<a_href="x_y"> </a>']


@given(words, words, words, st.sampled_from(TAGS))
def test_inline_tags_stay_around_their_words(before, inside, after, tags):
    opening, closing = (tag.replace("_", " ") for tag in tags.split())
    line = f"{before} {opening} {inside.upper()} {closing} {after}"
    text, order = run(line)
    assert sorted(text.split(opening)[1].split(closing)[0].split()) == sorted(
        inside.upper().split()
    )
    assert text.split() == [line.split()[position] for position in order]


PIECES = ["a", "b", "<b>", "</b>", "<i>", "</i>", "<br/>", "<", ">", "/", "’", "s", ":", ")", "."]


@given(st.lists(st.sampled_from([*PIECES, "<zone>", "</zone>", "<wall/>"]), max_size=20))
def test_the_order_counts_every_token_but_markup(tokens):
    text, order = run(" ".join(tokens))
    counted = [token for token in tokens if token in PIECES]
    assert sorted(order) == list(range(len(counted)))
    assert [token for token in text.split() if token in PIECES] == [counted[n] for n in order]


def test_one_line_and_many_are_not_confused(reorderer):
    with pytest.raises(TypeError, match="reorder_lines"):
        reorderer.reorder(["a red car"])
    with pytest.raises(TypeError, match="not one string"):
        reorderer.reorder_lines("a red car")
