import textwrap
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.books.bilingual import read_bilingual
from mosesprep.books.pdf.order import reading_order
from mosesprep.books.pdf.segments import Segment
from mosesprep.books.reading import read_book
from mosesprep.errors import MosesprepError
from tests.unit.books.samples import lines, write_pdf

PEOPLE = ["teacher", "miller", "widow", "clerk", "sailor", "baker", "doctor"]
PLACES = ["orchard", "bridge", "harbour", "forest", "market", "church"]
SENTENCES = [f"The {who} walked to the {where} before dark." for where in PLACES for who in PEOPLE]
ROWS = 8


@pytest.fixture
def read(tmp_path):
    def sentences(pages, language="en", **options):
        return read_book(write_pdf(tmp_path / "book.pdf", pages), language, **options).sentences

    return sentences


def column(texts, x=60, top=520):
    return [(x, top - 12 * row, text) for row, text in enumerate(texts)]


def chunks(width=60, sentences=SENTENCES):
    wrapped = textwrap.wrap(" ".join(sentences), width)
    return [wrapped[start : start + ROWS] for start in range(0, len(wrapped), ROWS)]


def book(extra):
    """`extra(n)` is printed on page `n`, in the middle of its text."""
    pages = [column(texts) for texts in chunks()]
    return [page[:2] + extra(n) + page[2:] for n, page in enumerate(pages)]


@pytest.mark.parametrize(
    "extra",
    [
        lambda n: [(60, 560, "CHAPTER 2. NEEDS"), (260, 560, f"2.{n}. {PLACES[n].upper()}")],
        lambda n: [(150, 560, "Needs" if n < 4 else "Ends", 8)],
        lambda n: [(200, 575, "*"), (160, 565, "* THE OLD VILLAGE *"), (200, 555, "*")],
        lambda n: [(190, 30, f"* {n + 7} *")],
        lambda n: [(60, 40, "Copyright 2031 Lan.", 7), (60, 32, "All rights reserved.", 7)],
        lambda n: [(40, 520 - 12 * row, ROWS * n + row + 1) for row in range(ROWS) if n < 4],
        lambda n: [(380, 484, 5 * n + 5, 8)] * (n < 4),
        lambda n: [(100, 400, "Sample library", 30, 45)],
        lambda n: [(20, 400, "Downloaded by Lan", 10, 90)],
        lambda n: [(100, 470, "DRAFT", 60)],
        lambda n: [(120, 479, "Sample library", 12)],
    ],
    ids=[
        *("section heads", "last chapter", "ornaments", "folios", "two-line foot", "line numbers"),
        *("fifth lines", "slanting", "sideways", "large watermark", "small watermark"),
    ],
)
def test_what_is_around_and_across_the_text_goes(read, extra):
    assert read(book(extra)) == SENTENCES


@pytest.mark.parametrize("title", ["Chapter {n}", "{n}.1 The {place}", "{n} The {place}"])
def test_titles_at_the_top_of_every_page_stay(read, title):
    titles = [title.format(n=n, place=place.title()) for n, place in enumerate(PLACES, 1)]
    pages = [[(60, 550, text, 14), *column([SENTENCES[n]])] for n, text in enumerate(titles)]
    assert read(pages) == [text for pair in zip(titles, SENTENCES, strict=False) for text in pair]


@pytest.mark.parametrize("order", ["by columns", "by rows", "right first"])
def test_two_columns(read, order):
    texts, pages = [*chunks(30), []], []
    for first, second in zip(texts[::2], texts[1::2], strict=False):
        left, right = column(first, 40), column(second, 220)
        by_rows = sorted(left + right, key=lambda line: -line[1])
        pages.append({"by columns": left + right, "by rows": by_rows}.get(order, right + left))
    pages[0].insert(0, (100, 550, "A Walk Through the Old Village", 16))
    assert read(pages) == ["A Walk Through the Old Village", *SENTENCES]


def test_a_column_for_each_language_goes_on_overleaf(tmp_path):
    vietnamese = [f"Có {n} người đến làng này {n} lần." for n in range(len(SENTENCES))]
    in_vni = [f"Coù {n} ngöôøi ñeán laøng naøy {n} laàn." for n in range(len(SENTENCES))]
    sides = zip_longest(chunks(36), chunks(30, in_vni), fillvalue=[])
    pages = [sorted(column(a, 30) + column(b, 230), key=lambda s: -s[1]) for a, b in sides]
    books = read_bilingual(write_pdf(tmp_path / "both.pdf", pages))
    assert [book.sentences for book in books] == [SENTENCES, vietnamese]


def test_only_the_crop_box_is_read(tmp_path):
    left, right = (chunks(30, part)[0] for part in (SENTENCES[:3], SENTENCES[3:6]))
    spread = sorted(column(left, 30) + column(right, 230), key=lambda line: -line[1])
    spread.append((30, 5, "Proof for the printer"))
    path = write_pdf(tmp_path / "a.pdf", [spread] * 2, ["0 30 210 600", "210 30 420 600"])
    assert read_book(path, "en").sentences == SENTENCES[:6]


def test_raised_digits_are_no_legacy_encoding(read):
    page = [(60, 500, "Xe, T"), (84, 504, "1", 6), (60, 450, "Ao, m"), (87, 454, "2", 6)]
    assert " ".join(read([[*page, (60, 400, "Sân, a²")]], "vi")) == "Xe, T¹ Ao, m² Sân, a²"


def test_a_note_mark_in_a_legacy_encoding_is_no_letter(read):
    page = [(60, 500, "Mét lµng nhá"), (118, 504, "1", 6), (124, 500, "ë ®©y.")]
    assert read([page], "vi") == ["Một làng nhỏ ở đây."]


def test_sideways_text_beside_upright_text_follows_the_last_page(read):
    pages = book(lambda n: [(380, 200, "The barn as it was in May.", 10, 90)] * (n == 1))
    assert read(pages) == [*SENTENCES, "The barn as it was in May."]


def test_titles_that_go_on_over_a_few_slides_stay(read):
    titles = [f"{place.title()} ({n})" for place in PLACES for n in (1, 2)]
    slides = list(zip(titles, SENTENCES, strict=False))
    pages = [[(60, 550, title, 20), (60, 400, text)] for title, text in slides]
    assert read(pages) == [text for slide in slides for text in slide]


def test_a_row_that_opens_a_few_pages_is_no_head(read):
    row = "Who may use it"
    pages = [column([text], top=540) for text in SENTENCES[:6]]
    pages += [[(60, 530, row), (60, 490 - 20 * n, SENTENCES[6 + n])] for n in range(5)]
    assert " ".join(read(pages)).count(row) == 5


def test_a_widely_spaced_sentence_is_no_figure(read):
    last = "The list of all the people who walked there goes on and on"
    first, rest = textwrap.wrap("On Sunday " + " and then ".join(PEOPLE) + " all went home.", 70)
    pages = [column([*chunks(60, SENTENCES[:6])[0], last]), [(60, 520, first), (60, 500, rest)]]
    assert f"{first} {rest}" in " ".join(read(pages))


def test_a_space_that_is_room_between_letters(read):
    spaced = (10, 0, "Helvetica", 2.5)
    page = [(60, 500, "We ha"), (88.5, 500, "db", *spaced), (102, 500, "read.")]
    assert read([[*page, (60, 400, "THE END", *spaced)]]) == ["We had bread.", "THE END"]


def test_symbol_fonts_are_read_as_they_are_drawn(read):
    bullet, sign = (60, 500, "n", 10, 0, "Wingdings"), (97, 500, "oo", 10, 0, "SymbolMT")
    assert read([[bullet, (70, 500, "Let x"), sign]]) == ["• Let x ≤≤"]


def test_pages_without_text_are_reported(read, caplog):
    read([*book(lambda n: []), [], [], []])
    assert "3 of its" in caplog.text


def test_a_sideways_page(read):
    page = [
        (60 + 12 * row, 50, text, 10, 90) for row, text in enumerate(chunks(60, SENTENCES[:5])[0])
    ]
    assert read([page]) == SENTENCES[:5]


def test_footnotes_follow_the_text(read):
    first = [
        (60, 520, "The field by the old bridge has an area of 90 m"),
        (268, 524, "2", 6),
        (60, 508, "and belongs to the miller"),
        (168.5, 512, "1", 6),
        (175, 508, "who lives across the"),
        (60, 64, "1", 6),
        (64, 60, "He died in May.", 8),
    ]
    assert read([first, column(["Red River."])]) == [
        "The field by the old bridge has an area of 90 m² and belongs to the miller who lives "
        "across the Red River.",
        "He died in May.",
    ]


@pytest.mark.parametrize(
    ("before", "x", "raised", "expected"),
    [
        ("It has 90m", 107.5, "2", "It has 90m²"),
        ("It is 10", 91, "-3", "It is 10⁻³"),
        ("It rained.", 99.5, "12", "It rained."),
    ],
)
def test_a_raised_number_is_an_exponent_or_a_mark(read, before, x, raised, expected):
    assert read([[(60, 500, before), (x, 504, raised, 6)]]) == [expected]


def test_a_mark_that_is_raised_in_full_size_goes(read):
    page = [(60, 500, "The guards"), (109.5, 506, "[19]"), (129, 500, "ran up to us.")]
    assert read([page]) == ["The guards ran up to us."]


@pytest.mark.parametrize(
    ("x", "rest", "expected"),
    [
        (88, "Opens a console.", ["shell", "Opens a console."]),
        (88, "opens a Linux console.", ["shell opens a Linux console."]),
        (85.5, "Two is closed.", ["shell Two is closed."]),
    ],
)
def test_a_bold_term_is_parted_from_its_definition(read, x, rest, expected):
    assert read([[(60, 500, "shell", 10, 0, "Helvetica-Bold"), (x, 500, rest)]]) == expected


def test_a_sentence_goes_on_where_an_earlier_edition_turned_the_page(read):
    first, second = textwrap.wrap(" ".join(SENTENCES[:2]), 60)
    start, rest = second.split(" orchard ")
    page = column([first, start]) + column([f"orchard {rest}"], x=75, top=480)
    assert read([page + column(chunks()[1], top=450)])[:2] == SENTENCES[:2]


def test_a_figure_waits_for_the_end_of_the_paragraph(read):
    pages = book(lambda n: [])
    pages[1] = [
        *[(x, y, text) for y in (580, 568) for x, text in ((100, "0.5"), (200, "wheat"))],
        (120, 545, "Table 1: Prices of grain."),
        *pages[1],
    ]
    assert read(pages) == [*SENTENCES, *["0.5", "wheat"] * 2, "Table 1: Prices of grain."]


def test_a_listing_stands_apart(read):
    page = column(SENTENCES[:4])
    page += [(60, 450, "$ make install", 10, 0, "Courier")]
    page += [(60, 420, "Come home at once, my dear.", 10, 0, "Courier")]
    assert read([page]) == [*SENTENCES[:4], "$ make install", "Come home at once, my dear."]


def test_a_typewritten_book_with_wide_spaces_is_whole(read):
    texts = ["'It costs $5,' she said.       'No,", "it costs $4 or 3/4 of that, my dear.'", "$ 4!"]
    page = [(*line, 10, 0, "Courier") for line in column(texts)]
    assert " ".join(read([page])).split() == " ".join(texts).split()


def test_extra_space_ends_no_sentence(read):
    page = column(textwrap.wrap(" ".join(SENTENCES[:20]), 60))
    page = [(x, y - 9 * (row // 3), text) for row, (x, y, text) in enumerate(page)]
    assert read([page]) == SENTENCES[:20]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([(60, "A cafe"), (83.5, "´"), (92, "is open.")], "A café is open."),
        ([(60, "A caf"), (83.5, "´"), (82.5, "e is open.")], "A café is open."),
        ([(60, "A cafe is open."), (83.5, "´")], "A café is open."),
        ([(60, "A cafe is open."), (83.5, "ˆ"), (84, "´")], "A cafế is open."),
        ([(60, "It`s in ~lan, or x^y.")], "It`s in ~lan, or x^y."),
    ],
)
def test_an_accent_joins_the_letter_under_it(read, pieces, expected):
    assert read([[(x, 500, text) for x, text in pieces]]) == [expected]


@pytest.mark.parametrize(("rows", "first"), [(1, True), (3, True), (5, True), (5, False)])
def test_drop_capitals_of_any_size(read, rows, first):
    texts, size = chunks(50, SENTENCES[:7])[0], 8 + 15 * rows
    texts[0] = texts[0][1:]
    page = [(x + 0.65 * size * (n < rows), y, text) for n, (x, y, text) in enumerate(column(texts))]
    initial = [(60, 532 - 12 * rows, "T", size)]
    assert read([initial + page if first else page + initial]) == SENTENCES[:7]


def test_named_lines_go(read):
    pages = book(lambda n: [(60, 400 - 20 * n, f"Copy no. {n} of Lan")] * (n < 2))
    assert read(pages, drop_lines=r"Copy no\. \d+ .*") == SENTENCES


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8), st.integers(1, 4)), max_size=30))
def test_ordering_loses_no_word(places):
    page = [
        Segment(f"w{n} and so", 40 * x, 40 * (x + width) - 15, 12 * y, 10)
        for n, (x, y, width) in enumerate(places)
    ]
    words = sorted(" ".join(segment.text for segment in page).split())
    assert sorted(" ".join(line.text for line in reading_order(page)).split()) == words


@pytest.mark.parametrize(("indent", "space"), [(0, 6), (15, 0)])
def test_pdf_reads_as_its_text(tmp_path, sample, indent, space):
    pages, y = [], 0
    for paragraph in (sample / "story.en.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        for n, line in enumerate(textwrap.wrap(paragraph, 60)):
            if y < 380:
                pages.append([(150, 570, "A Tale"), (200, 30, len(pages) + 1)])
                y = 540
            pages[-1].insert(-1, (50 + indent * (n == 0), y, line))
            y -= 12
        y -= space
    book = read_book(write_pdf(tmp_path / "book.pdf", pages), "en")
    source = read_book(sample / "story.en.txt", "en")
    assert book.sentences == source.sentences
    # One paragraph fills a page's last line, and only an indent can show that it ends there.
    assert len(set(book.paragraph_starts) ^ set(source.paragraph_starts)) == (indent == 0)


def test_pdf_hyphenation(tmp_path):
    page = [(50, 500, "It was a most wonder-"), (50, 488, "ful day.")]
    assert lines(write_pdf(tmp_path / "book.pdf", [page])) == "It was a most wonderful day."


@pytest.mark.parametrize(("initial", "rest", "whole"), [("T", "om", "Tom"), ("I", "too", "I too")])
def test_pdf_drop_capital(tmp_path, initial, rest, whole):
    left = {"T": 70, "I": 60}[initial]
    page = [
        (left, 500, f"{rest} went down to the"),
        (left, 488, "river, and then"),
        (50, 476, "home."),
    ]
    pdf = write_pdf(tmp_path / "book.pdf", [[*page, (50, 488, initial, 30)]])
    assert lines(pdf) == f"{whole} went down to the river, and then home."


def test_a_scan_is_named(tmp_path):
    with pytest.raises(MosesprepError, match=r"scan\.pdf has no text.*OCR"):
        lines(write_pdf(tmp_path / "scan.pdf", [[], [(200, 30, "2")]]))
