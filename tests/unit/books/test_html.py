import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from mosesprep.books.formats.html import MAX_OPEN, as_html5, html_blocks
from mosesprep.books.reading import read_book
from tests.unit.books.samples import lines


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ('<ul class="docnav"><li>Next</li></ul><div class="navfooter">Up</div>Go.', "Go."),
        ("<title>T</title><nav><p>Home</p></nav><h1>A &amp; B</h1><script>a<b</script>", "A & B"),
        (
            "<p>It <i>ra</i>ined\nhard<a role='doc-noteref'>1</a>.<p>We<br>left.<br>Then more.",
            "It rained hard.||We left.||Then more.",
        ),
        ("<div style='display:flex'><b>Tea</b><i>Rice <u>c</u>ake</i></div>", "Tea||Rice cake"),
        ("<p style='display:grid'>Tea<a>Rice</a>Salt", "Tea||Rice||Salt"),
        ("<b style='display:table-cell'>Tea</b><b style='display:table-cell'>Ice</b>", "Tea||Ice"),
        ("<b style='float:left'>Tides</b><b style='float:left'>T</b>hey rise", "Tides||They rise"),
        ("<p>The tide goes out<i style='float:right'>80</i>", "The tide goes out||80"),
        ("<button>Is it free?</button><noscript>It is.</noscript>", "Is it free?||It is."),
        ("<aside class=footnote role=note hidden>A note.</aside>", "A note."),
        ("<style media='screen and (max-width:9em)'>p { display: none }</style><p>One.", "One."),
        ("<pre><code>x = 1</code></pre><pre>One.\n\nTwo.</pre>", "One.||Two."),
        ("<pre class=screen>$ ls</pre><pre>Now run <code>ls</code>.</pre>", "Now run ls."),
        ("<ul><li hidden>a<li>One.<li>Two.</ul><div hidden><div>a</div>b</div>", "One.||Two."),
        ("<table><tr><td style='DISPLAY : none'>a<td>One.<tr hidden><td>b</table>", "One."),
        ("<dl><dt hidden>a<dd>One.</dl><p hidden>b<div>Two.</div>", "One.||Two."),
        ("<p style='visibility:hidden'>a<b style='visibility:visible'>One.</b>", "One."),
        ("<body style='display:none'><iframe>a</iframe><dialog>b</dialog>One.", "One."),
        ("<p>One.<![CDATA[a]]><!-- <p>b --><![if x]> Two.", "One.|Two."),
        ("<p>Say <q>yes</q>, “<q>no</q>” or <q>‘so’</q>.", "Say “yes”, “no” or ‘so’."),
        ("<p>5 <font face=Symbol>m</font>g, <i style='font-family:\"Symbol\"'>a</i>", "5 µg, α"),
        (
            "20 m<sup>2</sup>, 10<sup>-<i>6</i></sup>, H<sub>2</sub>O, 2<sup>nd</sup>, "
            "30<sup>o</sup>C, 2<sup>n</sup>, M<sup>r</sup> X, 10<sup>2.5</sup>",
            "20 m², 10⁻⁶, H₂O, 2nd, 30°C, 2ⁿ, Mr X, 10^(2.5)",
        ),
        ("<math><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></math>", "x²"),
        (
            '<p>It rained.<sup>1,2</sup> We<a href="n.html#2"><sup>2</sup></a> left.<a href="#3">'
            '[3]</a> See<sup>[<a href="#d">4</a>]</sup> <a href="#c">4</a>, <a href="#e">(5)</a>.',
            "It rained.|We left.|See 4, (5).",
        ),
    ],
)
def test_what_a_page_shows(tmp_path, page, expected):
    (tmp_path / "book.htm").write_text(page, encoding="utf-8")
    assert lines(tmp_path / "book.htm") == expected


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (".a { display: none }", "One three."),
        ("p .a { display: inline } .a { display: none }", "One Two three."),
        ("#b { display: inline } .a { display: none !important }", "One three."),
        (".a { display: none } .a { display: inline }", "One Two three."),
        ("@media print { .a { display: none } } .a:hover { display: none }", "One Two three."),
        ("@media screen { i, .a { display: none } } ?! { display: none }", "One three."),
        *(
            (f".a {{ display: none }} {when} {{ .a {{ display: inline }} }}", "One Two three.")
            for when in ("@media (min-width: 40em)", "@media amzn-kf8", "@supports (color: red)")
        ),
        (".a::before { display: none } /* .a { display: none } */", "One Two three."),
        (".a { display: block }", "One||Two three."),
        (".a { display: block; float: left }", "One Two three."),
    ],
)
def test_style_sheets_cascade(tmp_path, sheet, expected):
    body = '<p>One <span class="a" id="b">Two</span> three.</p>'
    (tmp_path / "own.html").write_text(f"<style>{sheet}</style>{body}")
    (tmp_path / "my style.css").write_text(sheet)
    (tmp_path / "linked.html").write_text(f'<link rel=stylesheet href="my%20style.css?2">{body}')
    assert lines(tmp_path / "own.html") == lines(tmp_path / "linked.html") == expected


def test_a_sheet_for_some_screens_shows_text_and_hides_none(tmp_path):
    (tmp_path / "wide.css").write_text("p i { display: inline } b { display: none }")
    head = '<style>i { display: none }</style><link href=wide.css media="screen and (color)">'
    (tmp_path / "a.html").write_text(f"{head}<p><i>One.</i> <b>Two.</b>")
    assert lines(tmp_path / "a.html") == "One.|Two."


def test_workers_get_the_sheets_for_screens(tmp_path):
    (tmp_path / "a.css").write_text("i { display: none }")
    for name, media in ("1.html", "all"), ("2.html", "print"):
        (tmp_path / name).write_text(f'<link href="a.css" media="{media}">One.<i> Two.</i>')
    assert read_book(tmp_path, "en", workers=2).sentences == ["One.", "One.", "Two."]


def test_a_page_as_word_saves_it(tmp_path):
    page = """<html><head><meta http-equiv=Content-Type content="text/html; charset=windows-1258">
    <xml><w:View>Print</w:View></xml></head><body><p class=MsoToc1>Mưa 3</p>
    <p class=MsoNormal>Trời mưa.<a href="#_ftn1"><span class=MsoFootnoteReference>
    <![if !supportFootnotes]>[1]<![endif]></span></a> Tôi <del>ra</del><ins>đi</ins>.<span
    style='display:none'>Kín</span><a class=msocomanchor href="#_msocom_1">[A1]</a><o:p></o:p></p>
    <p class=MsoFootnoteText>Chú thích.</p><p class=MsoCommentText>Xem lại.</p>"""
    (tmp_path / "book.htm").write_bytes(page.encode("cp1258", "xmlcharrefreplace"))
    assert lines(tmp_path / "book.htm", "vi") == "Trời mưa.|Tôi đi.||Chú thích."


@pytest.mark.parametrize(
    "piece",
    [
        "<div>",
        "<font>",
        "<p><b id={}>",
        "<span><p></p>",
        "<span><div></span></div>",
        "<ul><li>",
        "<tr><span>",
    ],
)
def test_tags_that_never_close_give_a_shallow_tree_and_all_text(piece):
    page = "".join(f"{piece.format(n)}w{n} " for n in range(2000))
    assert html_blocks(page, "page").split() == [f"w{n}" for n in range(2000)]
    node, depth = LexborHTMLParser(as_html5(f"{page}<hr>", xhtml=False)).css_first("hr"), 0
    while node := node.parent:
        depth += 1
    assert depth < 4 * MAX_OPEN


TAGS = ["p", "div", "b", "span", "li", "ul", "table", "tr", "td", "a", "h1", "br", "pre"]


@given(st.lists(st.tuples(st.sampled_from(["<{}>", "</{}>", "<{}/>"]), st.sampled_from(TAGS))))
def test_no_order_of_tags_loses_text(tags):
    page = "".join(f"{form.format(name)}x" for form, name in tags)
    assert "".join(html_blocks(page, "page").split()) == "x" * len(tags)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "---\ntitle: T\n---\n# Rain\nIt *rained* on\n[Hue](hue.md). We left.\n\n"
            "```\ncode()\n```\n\n- One\n- Two\n",
            "Rain||It rained on Hue.|We left.||One||Two",
        ),
        (
            "One.\n\n\tHe went *home*.\n\n    She said:\n\n\t\tNo",
            "One.||He went home.||She said:||No",
        ),
        ("Run:\n\n    $ make all\n\n    x = f(1)\n\nDone.", "Run:||Done."),
        ("One.[^a] Two.[^2]\n\n[^a]: Note.\n[^2]: More.", "One.|Two.||Note.||More."),
        ("--- \ntitle: T \n--- \nOne.", "One."),
        (
            "One.\n\n    He paid $ 5 for the bread and then said to the boy:",
            "One.||He paid $ 5 for the bread and then said to the boy:",
        ),
        ("> " * 30 + "Deep.", "Deep."),
    ],
)
def test_markdown(tmp_path, text, expected):
    (tmp_path / "book.md").write_text(text)
    assert lines(tmp_path / "book.md") == expected
