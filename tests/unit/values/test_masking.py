import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.text.escaping import escape
from mosesprep.values.corpus import UNPAIRED, links_of_pair, mask_pair
from mosesprep.values.masking import PLACEHOLDERS, mask_for_literal_model, mask_line, mask_text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("In 2031 , 1 of 05 sold 3,500 at -5", "in @year@ , @one@ of @day@ sold @num@ at @num@"),
        ("on 12/05/2031 at 10:30 , 3-0", "on @date@ at @time@ , @range@"),
        ("on 12 / 05 / 2031 at 10 : 30 , 3 @-@ 0", "on @date@ at @time@ , @range@"),
        ("in 2004 : 5 died", "in @year@ : @day@ died"),
        ("the 48th , the 8,359 th , the 1990s", "the @ordinal@ , the @ordinal@ , the @decade@"),
        ("a 25-year-old ran 5km", "a @day@ -year-old ran @day@ km"),
        ("A$1.5bn or AU $ 2 m , 2 m wide", "a$ @num@ billion or a$ @day@ million , @day@ m wide"),
        ("5 mW , 5MW , 5 Men", "@day@ @unit@ , @day@ @unit@ , @day@ men"),
        ("H5N1 3D max&#95;len", "@code@ @code@ @code@"),
        ("a@b.org http://a.org/x&#95;1?a&amp;b %1$s {n} @num@", "@url@ @url@ @var@ @var@ @var@"),
        (escape('<a href="x 1"> Red </a> 😀 :) a < b'), "red a &lt; b"),
        ("&lt; b &gt; a @ b.org or http : / / a.org / x : { n }", "@url@ or @url@ : @var@"),
        ("file%d.txt A1 : B20 10.0.0.1 : 8080", "@code@ @code@ @code@"),
        ("C++ a-&gt;b --all #1 H₂O 3f2a9c 123abc", " ".join(["@code@"] * 7)),
        (
            "1 000 000 , 0912 345 678 , 1 1/2 , May 5 2031",
            "@num@ , @code@ , @code@ , may @day@ @year@",
        ),
        (
            "$ 2.5M , € 3k , 3M , 90km/h",
            "$ @num@ million , € @day@ thousand , @code@ , @num@ @unit@",
        ),
        ("Well @-@ known &#124;", "well @-@ known &#124;"),
    ],
)
def test_english_values_become_placeholders(line, expected):
    assert mask_text(line, "en") == expected


def test_vietnamese_months_and_weekdays_are_words():
    line = "Thứ 2 ngày 9 tháng_3 , thứ 20 , học_sinh"
    assert mask_text(line, "vi") == "thứ 2 ngày @day@ tháng 3 , thứ @day@ , học_sinh"


def test_a_model_without_placeholders_reads_only_its_frequent_numbers():
    masked = mask_for_literal_model("In 2004 , $ 3,500", "en", {"2004"})
    assert masked == "in 2004 , @sign@ @num@"


@given(st.text("aB1 0.,:/-$_@<>&;İ%😀\n"), st.sampled_from(["en", "vi"]))
def test_any_text_keeps_its_lines_and_the_masks_agree_with_the_pieces(text, language):
    lines = [" ".join(escape(line).split()) for line in text.split("\n")]
    masked = mask_text("\n".join(lines), language).split("\n")
    assert [line.split() for line in masked] == [mask_line(x, language).masks for x in lines]


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (  # The links were wrong.
            ("3,500 of 40", "40 có 3.500", "0-0 1-1 2-1"),
            ("@num@ of @num@", "@num@ có @num@", "0-2 1-1 2-0"),
        ),
        (("2 cats", "hai mèo", "0-0 1-1"), ("@unpaired@ cats", "hai mèo", "0-0 1-1")),
        (("two cats", "2 mèo", "0-0 1-1"), ("two cats @unpaired@", "@day@ mèo", "0-0 1-1 2-0")),
        (("March", "tháng 3", "0-0"), ("march", "tháng 3", "0-0 0-1")),
        (("$ 50", "50 đô la", ""), ("$ @num@", "@num@ đô la", "0-1 0-2 1-0")),
        (("$ 50", "50 euro", "0-1"), ("@unpaired@ @num@ @unpaired@", "@num@ euro", "0-1 1-0 2-1")),
        (
            ("&lt;b&gt; ran 5km", "chạy 5 km", "1-0 2-2"),
            ("ran @day@ km", "chạy @day@ km", "0-0 1-1 2-2"),
        ),
    ],
)
def test_values_are_linked_to_their_counterparts_or_to_no_input(pair, expected):
    assert mask_pair(*pair, "en") == expected


@pytest.mark.parametrize(("links", "message"), [("0-5", "lies outside"), ("0:0", "expected links")])
def test_links_that_do_not_fit_are_refused(links, message):
    with pytest.raises(ValueError, match=message):
        mask_pair("5", "5", links, "en")


SENTENCES = st.lists(
    st.sampled_from(["a", "b", "7", "50", "2031", "x.org"]), min_size=1, max_size=6
)


@given(SENTENCES, SENTENCES, st.data())
def test_every_usable_phrase_pair_has_the_same_values_on_both_sides(source, target, data):
    places = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    given_links = " ".join(f"{i}-{j}" for i, j in data.draw(st.sets(places)))
    f, e, line = mask_pair(" ".join(source), " ".join(target), given_links, "en")
    f, e = f.split(), e.split()
    links = links_of_pair(line, len(f), len(e))

    def spans(side):
        return [range(a, b) for b in range(len(side) + 1) for a in range(b)]

    for left in (span for span in spans(f) if UNPAIRED not in f[span.start : span.stop]):
        for right in spans(e):
            if all((i in left) == (j in right) for i, j in links):
                values = sorted(source[i] for i in left if f[i] in PLACEHOLDERS)
                assert values == sorted(target[j] for j in right if e[j] in PLACEHOLDERS)
