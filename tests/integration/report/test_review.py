import pytest

from mosesprep.align.alignment import Alignment
from mosesprep.align.beads import Bead
from mosesprep.books.book import Book
from mosesprep.report.review import review_page

MARKUP = "<b>a < b & c</b>\x0b<script>alert(1)</script>"


@pytest.fixture
def page(tmp_path, open_page):
    english = Book.from_paragraphs([[MARKUP], [f"Line {n}." for n in range(1, 500)]], "<i>en</i>")
    vietnamese = Book.from_paragraphs([[f"Dòng {n}." for n in range(510)]], "vi.txt")
    confidences = {450: 0.35, 20: 0.7}
    beads = [Bead((), (n,)) for n in range(10)]
    beads += [Bead((n,), (n + 10,), confidences.get(n, 1.0)) for n in range(500)]
    path = tmp_path / "review.html"
    path.write_text(review_page(Alignment(english, vietnamese, beads)), encoding="utf-8")
    return open_page(path)


def test_doubtful_pairs_come_first_and_lead_to_their_context(page):
    rows = page.locator("#doubtful tbody tr")
    assert rows.locator("td:first-child").all_inner_texts() == ["Line 450.", "Line 20."]
    assert "dropped" in rows.first.inner_text()
    assert rows.first.bounding_box()["y"] < page.locator("#b0").bounding_box()["y"]
    rows.first.get_by_text("in context").click()
    page.wait_for_function(
        "() => { const y = document.querySelector(':target').getBoundingClientRect().y;"
        " return y >= 0 && y < innerHeight }"
    )
    assert "Dòng 460." in page.locator(":target").inner_text()


def test_texts_stand_side_by_side_and_stay_text(page):
    english, vietnamese = (page.locator("#b10 td").nth(n) for n in (0, 1))
    assert english.text_content() == MARKUP.replace("\x0b", " ")
    assert page.locator("h1").inner_text() == "<i>en</i> and vi.txt"
    left, right = english.bounding_box(), vietnamese.bounding_box()
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"] + 1


def test_path_gaps_and_filter(page):
    assert page.locator("polyline").bounding_box()["width"] > 300
    assert page.locator("circle").count() == 2
    assert "sentences 0 to 9" in page.locator("#gaps").inner_text()
    assert page.locator("#summary").inner_text().startswith("499 pairs")
    page.get_by_label("Hide the sure pairs").check()
    assert page.locator("#b10").is_hidden()
    assert page.locator("#b30").is_visible()


def test_the_page_fits_a_phone(page, check_layout):
    check_layout(page)
    page.set_viewport_size({"width": 390, "height": 800})
    cells = page.locator("#doubtful tbody tr").first.locator("td").all()
    english, vietnamese, confidence = (cell.bounding_box() for cell in cells)
    assert min(english["width"], vietnamese["width"]) > 170
    assert english["y"] == vietnamese["y"] < confidence["y"]
