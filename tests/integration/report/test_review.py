import pytest

from mosesprep.align.aligner import align_books
from mosesprep.align.output.alignment import Alignment
from mosesprep.align.output.beads import Bead
from mosesprep.align.output.corrections import fixed_beads, read_corrections
from mosesprep.align.selection import select_pairs
from mosesprep.books.book import Book
from mosesprep.books.reading import read_book
from mosesprep.report.review import review_page

MARKUP = "<b>a < b & c</b></script><script>alert(1)</script><!--"
ENGLISH = Book.from_paragraphs([[MARKUP], [f"Line {n}." for n in range(1, 500)]], "<i>en</i>")
VIETNAMESE = Book.from_paragraphs([[f"Dòng {n}." for n in range(-10, 500)]], "vi.txt")
CONFIDENCES = {20: 0.7, 100: 0.95, 450: 0.35}


@pytest.fixture
def show(tmp_path, open_page):
    def show(selection, corrections=()):
        path = tmp_path / "a.html"
        path.write_text(review_page(selection, "out/a", corrections), encoding="utf-8")
        return open_page(path)

    return show


def numbered(threshold=0.5):
    beads = [Bead((), (n,)) for n in range(10)]
    beads += [Bead((n,), (n + 10,), CONFIDENCES.get(n, 1.0)) for n in range(500)]
    return select_pairs(Alignment(ENGLISH, VIETNAMESE, beads), threshold, filtered=False)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
    return page.locator("[aria-current]").inner_text()


def saved(page):
    with page.expect_download() as download:
        press(page, "Control+s")
    assert download.value.suggested_filename == "a.corrections"
    return read_corrections(download.value.path())


def test_stepping_views_and_layout(show, check_layout):
    page = show(numbered())
    assert page.locator("h1").inner_text() == "<i>en</i> and vi.txt"
    summary = page.locator("#summary").inner_text()
    assert "out/a.en and out/a.vi: 499, of which 1 doubtful" in summary
    assert all(text in press(page, "k") for text in ("Line 20.", "0.70 doubtful", "line 21"))
    hidden = page.locator(".hidden").all_inner_texts()
    assert hidden == [f"⋯ {count} hidden rows ⋯" for count in (28, 427, 49)]
    assert "0.35 below 0.5" in press(page, "j")
    assert "line 451" in press(page, "ArrowDown")
    assert 0 < page.locator("[aria-current]").bounding_box()["y"] < 800

    page.get_by_text("sentences 0 to 9").click()
    assert "Dòng -10." in press(page, "")
    page.select_option("#view", "Unmatched")
    assert page.locator(".unmatched").count() == 10
    assert MARKUP in press(page, "/ < b Enter")
    check_layout(page)


def test_a_row_is_shown_before_a_key_decides_on_it(show):
    page = show(numbered())
    page.set_viewport_size({"width": 1200, "height": 400})
    assert "Line 20." in press(page, "a")
    assert "Line 450." in press(page, "a")


def test_counts_follow_the_threshold(show):
    page = show(numbered(0.99))
    summary = page.locator("#summary").inner_text()
    assert "below 0.99: 3." in summary
    assert "0.9)" not in summary
    assert page.locator("option").first.inner_text() == "Doubtful (3)"


def test_every_kind_of_correction_is_saved_and_outlasts_a_reload(show):
    page = show(numbered())
    assert "Line 450." in press(page, "a")
    press(page, "r ArrowDown m ArrowDown m m u s")
    press(page, "ArrowDown ArrowDown 1 ArrowDown")
    page.get_by_text("Dòng 456.").click()
    press(page, "p")
    assert page.locator(".open").count() == 2
    assert "unsaved" in page.locator("#message").inner_text()
    corrections = saved(page)
    assert [bead[:2] for bead in fixed_beads(corrections, ENGLISH, VIETNAMESE)] == [
        ((20,), (30,)),
        ((450,), ()),
        ((), (460,)),
        ((451, 452), (461, 462)),
        ((453,), (463,)),
        ((454,), (464,)),
        ((455,), (466,)),
    ]
    page.reload()
    assert saved(page) == corrections


def test_a_dropped_pair_comes_back_and_earlier_corrections_stay(show, tmp_path):
    texts = {
        "en": ["The teacher opened the door.", "Press the red button to restart the server."],
        "vi": ["Cô giáo mở cửa.", "Press the red button to restart the server."],
    }
    for language, lines in texts.items():
        (tmp_path / language).mkdir()
        for number, line in enumerate(lines):
            (tmp_path / language / f"{language}{number}.txt").write_text(line, encoding="utf-8")
    books = [read_book(tmp_path / language, language) for language in texts]
    beads = [Bead((0,), (0,)), Bead((1,), (1,))]
    page = show(select_pairs(Alignment(*books, beads)))
    assert "by the filter: 1 untranslated" in page.locator("#summary").inner_text()
    assert all(text in press(page, "j") for text in ("dropped: untranslated", "en1.txt", "vi1.txt"))
    press(page, "a")
    corrections = saved(page)

    selection = select_pairs(align_books(*books, corrections=corrections))
    assert [pair.vietnamese for pair in selection.kept.values()] == texts["vi"]
    page = show(selection, corrections)
    press(page, "r")
    assert [each.accepted for each in saved(page)] == [True, False]
