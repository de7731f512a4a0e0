"""What the review page shows is what the next `align` does, however the decisions travel."""

import json
import random
import re
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from mosesprep.align.output.beads import read_beads

RELEASE = Path(__file__).parents[2] / "recorded/release-0.2"
WARNING = re.compile("put back|disagree|no longer")
PAIRS = [
    ("The teacher opened the door.", "Cô giáo mở cửa."),
    ("The students came into the classroom.", "Học sinh đi vào lớp học."),
    ("It rained all day.", "Trời mưa cả ngày."),
    ("…", "…"),
    ("My mother bought some fish at the market.", "Mẹ tôi mua cá ở chợ."),
    ("Yes.", "Vâng."),
    ("The cat slept under the table.", "Con mèo ngủ dưới gầm bàn."),
    ("Yes.", "Vâng."),
    ("* * *", "* * *"),
    ("We left the old house in winter.", "Chúng tôi rời ngôi nhà cũ vào mùa đông."),
    ("My father works in a hospital.", "Cha tôi làm việc trong bệnh viện."),
    ("The river is very wide here.", "Ở đây dòng sông rất rộng."),
    *((f"Room {n} has {n + 20} chairs.", f"Phòng {n} có {n + 20} cái ghế.") for n in range(12, 30)),
]
ROWS = """() => [...document.querySelectorAll("#rows tr:not(.hidden)")].map(row => [
  row.className,
  ...[0, 1].map(side => [...row.cells[side].querySelectorAll("p")].map(p => p.dataset.pick >> 1)),
])"""
ON_SCREEN = """() => [...document.querySelectorAll("[aria-current] p")].every(text => {
  const box = text.getBoundingClientRect();
  return [box.top + 2, box.bottom - 2].every(y =>
    text.contains(document.elementFromPoint(box.x + 9, y)));
})"""


class Desk:
    """A user's books, corpus and browser."""

    def __init__(self, folder, run, open_page):
        self.folder, self.run, self.open_page = folder, run, open_page
        self.file, self.downloads = folder / "out/a.corrections", count()
        self.write_books(PAIRS)
        self.align()

    def write_books(self, pairs):
        self.books = list(zip(*pairs, strict=True))
        for language, sentences in zip(("en", "vi"), self.books, strict=True):
            (self.folder / language).write_text("\n".join(sentences), encoding="utf-8")

    def align(self, *options):
        books, stem = (self.folder / "en", self.folder / "vi"), self.folder / "out/a"
        outcome = self.run(
            "align", *books, "-o", stem, "--presplit", "--review", "--no-filter", *options
        )
        assert outcome.status == 0, outcome.err
        return outcome.err

    def open(self):
        page = self.open_page(self.folder / "out/a.html")
        page.select_option("#view", "All")
        return page

    def download(self, page):
        path = self.folder / f"download{next(self.downloads)}"
        with page.expect_download() as download:
            page.keyboard.press("w")
        download.value.save_as(path)
        return path

    def hand_in(self, download, way, *options):
        if way == "option":
            return self.align("--corrections", download, *options)
        shutil.copy(download, self.file)
        return self.align(*options)

    def apply(self, page, way="move"):
        return self.hand_in(self.download(page), way)

    def beads(self):
        return [(list(en), list(vi)) for en, vi, _ in read_beads(self.folder / "out/a.beads")]

    def unmatched(self):
        return [en[0] for en, vi in self.beads() if not vi]

    def corpus(self):
        sides = ((self.folder / f"out/a.{e}").read_text("utf-8").splitlines() for e in ("en", "vi"))
        return list(zip(*sides, strict=True))


@pytest.fixture
def desk(tmp_path, run, open_page):
    return Desk(tmp_path, run, open_page)


@pytest.fixture(params=["move", "option"])
def way(request):
    return request.param


@pytest.fixture
def other_browser(browser, desk):
    """Opens the page with storage of its own."""

    @contextmanager
    def opened(script=""):
        with browser.new_context() as context:
            context.add_init_script(script)
            page = context.new_page()
            page.goto((desk.folder / "out/a.html").as_uri())
            page.select_option("#view", "All")
            yield page

    return opened


def sentence(page, number, side=0):
    return page.locator(f'[data-pick="{2 * number + side}"]')


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
    return page.locator("#message").inner_text()


def at(page, number, keys):
    """Select the row of an English sentence, in the middle of the screen, and press keys."""
    row = page.locator("tr", has=sentence(page, number))
    row.evaluate("row => row.scrollIntoView({block: 'center'})")
    row.locator(".number").click()
    return press(page, keys)


def decided(page):
    return [tuple(row) for row in page.evaluate(ROWS) if row[0] in ("accepted", "rejected")]


def picks(page):
    return page.locator("#picks:visible span").all_inner_texts()


def test_unsaved_decisions_follow_their_text_into_a_changed_book(desk):
    page = desk.open()
    at(page, 1, "r")
    at(page, 7, "r")
    at(page, 9, "m")
    assert "teacher" not in page.evaluate("JSON.stringify(localStorage)")
    page.close()
    changed = [("Yes.", "Vâng."), ("A new preface.", "Lời nói đầu mới."), *PAIRS]
    changed[3] = ("“The students came into the classroom!”", PAIRS[1][1])
    desk.write_books(changed)
    desk.align()

    page = desk.open_page(desk.folder / "out/a.html")
    assert "not in the corpus yet: 3. You have unsaved" in press(page, "")
    page.select_option("#view", "All")
    shown = [("rejected", [3], [3]), ("rejected", [9], [9]), ("accepted", [11, 12], [11, 12])]
    assert decided(page) == shown
    desk.apply(page)
    assert desk.unmatched() == [3, 9]
    assert ([11, 12], [11, 12]) in desk.beads()
    page.reload()
    assert (press(page, ""), page.evaluate("localStorage.length")) == ("", 0)


def test_downloads_from_before_and_after_a_change_hold_the_same_decisions(desk, way):
    page = desk.open()
    at(page, 9, "m m s")
    early = desk.download(page)
    desk.write_books([("A new preface.", "Lời nói đầu mới."), *PAIRS])
    desk.align()
    desk.apply(desk.open(), way)
    said = desk.hand_in(early, way)
    assert "pairs accepted: 2, sentences rejected: 0" in said
    assert not WARNING.search(said)
    assert ([11, 12], [11, 12]) in desk.beads()


def test_an_unsaved_decision_on_rewritten_text_is_listed_until_it_is_dismissed(desk, check_layout):
    page = desk.open()
    at(page, 4, "r")
    page.close()
    desk.write_books([*PAIRS[:4], (PAIRS[4][0], "Mẹ tôi ra chợ mua ít cá."), *PAIRS[5:]])
    desk.align()
    for _ in range(2):
        page = desk.open()
        assert "Decisions on changed text, listed above: 1" in press(page, "")
    assert decided(page) == []
    page.locator("#unplaced a").click()
    assert "My mother" in page.locator("[aria-current]").inner_text()
    check_layout(page)
    page.get_by_text("Forget them").click()
    assert desk.open().locator("#unplaced").is_hidden()


def test_unsaved_decisions_move_with_the_page_and_stay_out_of_other_pages(desk):
    page = desk.open()
    at(page, 1, "r")
    page.close()
    desk.run(
        "align", desk.folder / "en", desk.folder / "vi", "--review", "-o", desk.folder / "out/b"
    )
    assert press(desk.open_page(desk.folder / "out/b.html"), "") == ""
    (desk.folder / "out").rename(desk.folder / "moved")
    assert "unsaved" in press(desk.open_page(desk.folder / "moved/a.html"), "")


def test_two_tabs_share_their_decisions_and_undo_their_own(desk, way):
    first, second = desk.open(), desk.open()
    at(first, 1, "r")
    at(first, 2, "r")
    at(second, 4, "r")
    first.locator(".rejected").nth(2).wait_for()
    assert "another tab" in press(first, "")
    assert "It rained" in press(first, "u")
    second.locator(".rejected").nth(2).wait_for(state="detached")
    for page in first, second:
        desk.apply(page, way)
        assert desk.unmatched() == [1, 4]


def test_a_tab_that_outlives_a_run_keeps_up(desk, way):
    stale = desk.open()
    at(stale, 1, "r")
    desk.apply(stale, way)
    fresh = desk.open()
    at(fresh, 4, "r")
    stale.locator(".rejected").nth(1).wait_for()
    desk.apply(fresh, way)
    desk.open()
    at(stale, 6, "r")
    desk.apply(stale, way)
    assert desk.unmatched() == [row[1][0] for row in decided(stale)] == [1, 4, 6]


def test_a_stale_download_neither_removes_nor_overrules_later_decisions(desk, other_browser, way):
    page = desk.open()
    at(page, 1, "r")
    early = desk.download(page)
    with other_browser() as elsewhere:
        at(page, 1, "a")
        at(page, 2, "r")
        desk.apply(page, way)
        at(elsewhere, 4, "r")
        said = desk.apply(elsewhere, way)
    assert ("put back" in said) == (way == "move")
    assert desk.unmatched() == [2, 4]
    for _ in range(2):
        desk.hand_in(early, way)
        assert desk.unmatched() == [2, 4]
    assert not WARNING.search(desk.align())
    assert desk.unmatched() == [2, 4]


def test_of_two_browsers_that_disagree_the_later_wins_and_align_says_so(desk, other_browser, way):
    with other_browser() as elsewhere:
        at(elsewhere, 1, "a")
        at(elsewhere, 2, "r")
        early = desk.download(elsewhere)
    page = desk.open()
    at(page, 1, "r")
    at(page, 2, "r")
    desk.apply(page, way)
    said = desk.hand_in(early, way)
    assert f"overruled: '{' / '.join(PAIRS[1])}'\n" in said
    assert desk.unmatched() == [1, 2]


def test_a_browser_without_storage_says_so_and_still_saves(desk, other_browser):
    full = "Storage.prototype.setItem = () => { throw new DOMException('full'); }"
    with other_browser(full) as page:
        assert "this browser cannot keep" in at(page, 1, "r")
        desk.apply(page)
    assert desk.unmatched() == [1]


def test_undo_after_a_download(desk, way):
    page = desk.open()
    at(page, 1, "r")
    at(page, 1, "a")
    at(page, 9, "m")
    early = desk.download(page)
    desk.hand_in(early, way)
    assert "Undid the last decision on “The students" in press(page, "u u")
    assert decided(page) == [("rejected", [1], [1])]
    for download in desk.download(page), early:
        desk.hand_in(download, way)
        assert desk.corpus() == [PAIRS[0], *PAIRS[2:]]


def test_decisions_of_an_earlier_sitting_are_withdrawn_or_undone(desk, way):
    by_hand = {"decision": "reject", "en": [PAIRS[6][0]], "vi": [PAIRS[6][1]]}
    desk.file.write_text(json.dumps(by_hand))
    desk.align()
    page = desk.open()
    at(page, 1, "r")
    at(page, 9, "m")
    at(page, 20, "r")
    desk.apply(page, way)
    assert desk.unmatched() == [1, 6, 20]

    page = desk.open()
    assert "Nothing has changed yet" in press(page, "u")
    assert "Undid the last decision on “Room 20" in press(page, "u")
    assert "no decision" in at(page, 0, "x")
    for number in 1, 6, 9:
        assert "Withdrew" in at(page, number, "x")
    assert decided(page) == []
    assert "corrected:" not in desk.apply(page, way)
    assert desk.corpus() == PAIRS


@pytest.mark.parametrize(("first", "last"), [(2, 3), (3, 4), (2, 4), (7, 8), (8, 9)])
def test_a_merge_keeps_a_sentence_without_letters(desk, first, last):
    page = desk.open()
    at(page, first, "m " * (last - first))
    merged = tuple(map(" ".join, zip(*PAIRS[first : last + 1], strict=True)))
    assert not WARNING.search(desk.apply(page))
    assert desk.corpus() == [*PAIRS[:first], merged, *PAIRS[last + 1 :]]


@pytest.mark.parametrize("width", [390, 1200])
def test_a_row_off_the_screen_is_shown_before_anything_is_done_to_it(desk, width):
    page = desk.open()
    at(page, 0, "m")
    desk.apply(page)
    page = desk.open_page(desk.folder / "out/a.html")
    page.set_viewport_size({"width": width, "height": 500})
    before = decided(page)
    for name, said in [
        ("Reject", "Rejected “The teacher"),
        ("Accept", "Accepted “The teacher"),
        ("Merge", "Merged and accepted “The teacher"),
        ("Split", "Split off and accepted “The teacher"),
        ("Withdraw", "Withdrew the decision on “The teacher"),
    ]:
        button = page.get_by_role("button", name=name)
        for place in "fresh", "scrolled", "under the tools":
            if place == "scrolled":
                page.evaluate("scrollTo(0, 2000)")
            elif place == "under the tools":
                page.locator("[aria-current]").evaluate("row => row.scrollIntoView()")
            assert not page.evaluate(ON_SCREEN)
            if place == "scrolled":
                button.click()
            else:
                press(page, button.get_attribute("data-key"))
            assert "Nothing has changed yet" in press(page, "")
            assert page.evaluate(ON_SCREEN)
            assert decided(page) == before
        button.click()
        assert said in press(page, "")
        assert page.evaluate("localStorage.length") == 1
        press(page, "u")
        page.evaluate("scrollTo(0, 0)")
        page.reload()
    assert "corrected: pairs accepted: 1, sentences rejected: 0" in desk.apply(page)


def test_a_row_taller_than_the_screen_can_be_decided_on(desk):
    desk.write_books([tuple(text * 200 for text in PAIRS[0]), *PAIRS[1:]])
    desk.align()
    page = desk.open_page(desk.folder / "out/a.html")
    assert "Nothing has changed yet" in press(page, "r")
    press(page, "r")
    assert page.locator(".rejected").count() == 1


def test_a_key_that_is_held_down_decides_once(desk):
    page = desk.open()
    for _ in range(3):
        page.keyboard.down("r")
    assert decided(page) == [("rejected", [0], [0])]


def test_picks_are_listed_and_end_when_the_user_moves_on(desk, check_layout):
    page = desk.open()
    for move_on in [
        *(lambda key=key: press(page, key) for key in ("j", "k", "Escape", "a u")),
        lambda: at(page, 4, ""),
        lambda: page.get_by_role("button", name="Clear").click(),
        lambda: page.select_option("#view", "Unmatched"),
    ]:
        sentence(page, 2).click()
        assert picks(page) == ["It rained all day."]
        move_on()
        assert picks(page) == []

    page.select_option("#view", "All")
    for number, side in (2, 0), (10, 0), (11, 0), (10, 1):
        sentence(page, number, side).click()
    assert [text[:9] for text in picks(page)] == ["My father", "The river", "Cha tôi l"]
    assert "2 English with 1 Vietnamese" in press(page, "p")
    sentence(page, 0).click()
    press(page, "/ 2 9 Enter")
    sentence(page, 29, 1).click()
    check_layout(page)
    press(page, "p")
    page.select_option("#view", "Corrected")
    assert decided(page) == [("accepted", [0], [29]), ("accepted", [10, 11], [10])]
    desk.apply(page)
    assert all(row[1:] in desk.beads() for row in decided(page))


def test_split_after_a_click_rejects_nothing(desk):
    page = desk.open()
    sentence(page, 1).click()
    assert "nothing to split off" in press(page, "s")
    at(page, 9, "m m")
    sentence(page, 10).click()
    press(page, "s")
    assert decided(page) == [("accepted", [9], [9]), ("accepted", [10, 11], [10, 11])]
    at(page, 10, "1 3 4 s")
    assert decided(page)[1:] == [("accepted", [10], [10, 11])]
    sentence(page, 11, 1).click()
    assert "left to the aligner" in press(page, "s")
    assert "sentences rejected: 0" in desk.apply(page)
    assert desk.corpus() == PAIRS


def test_a_file_of_version_1_means_what_it_did_and_the_page_goes_on_with_it(desk, sample):
    """The expected beads are those that the release made of its own page's download."""
    books = sample / "story.en.txt", sample / "story.vi.txt"
    command = "align", *books, "-o", desk.folder / "out/a", "--review"
    shutil.copy(RELEASE / "story.corrections", desk.file)
    assert "pairs accepted: 5, sentences rejected: 3" in desk.run(*command).err
    assert desk.file.read_bytes() == (RELEASE / "story.corrections").read_bytes()
    accepted = [([2], [2]), ([4], [4]), ([6, 7], [5, 6, 7]), ([8], [8]), ([9], [10])]
    assert all(bead in desk.beads() for bead in [*accepted, ([1], []), ([], [1]), ([5], [])])

    page = desk.open()
    assert [row[1:] for row in decided(page) if row[0] == "accepted"] == accepted
    at(page, 1, "x")
    shutil.copy(desk.download(page), desk.file)
    said = desk.run(*command).err
    assert "pairs accepted: 5, sentences rejected: 1" in said
    assert not WARNING.search(said)


def act_at_random(page, chance):
    number = chance.randrange(12)
    if chance.random() < 0.25:
        for side in chance.choices([0, 1], k=2) + chance.sample([0, 1], 2):
            sentence(page, number + chance.randrange(3), side).dispatch_event("click")
        press(page, chance.choice("pps"))
    else:
        sentence(page, number).dispatch_event("click")
        press(page, " ".join(chance.choices([*"aarrmmsxxuu123", "ArrowDown"], k=3)))


@pytest.mark.parametrize(("seed", "method"), [(2, "adaptive"), (11, "gale-church")])
def test_after_any_actions_the_next_run_has_the_rows_that_the_page_showed(desk, seed, method):
    chance, downloads = random.Random(seed), []
    desk.align("--method", method)
    page = desk.open()
    for _ in range(6):
        for _ in range(5):
            act_at_random(page, chance)
        shown, rows = decided(page), page.evaluate(ROWS)
        downloads.append(desk.download(page))
        for download in downloads[-1], chance.choice(downloads):
            # An empty file in place of the corrections is the user's wish to have none.
            way = chance.choice(["move", "option"]) if download.stat().st_size else "option"
            said = desk.hand_in(download, way, "--method", method)
            assert "no longer" not in said
            assert "disagree" not in said

        beads, corpus = desk.beads(), desk.corpus()
        for kind, *sides in rows:
            if kind == "accepted":
                texts = zip(desk.books, sides, strict=True)
                assert tuple(" ".join(book[n] for n in side) for book, side in texts) in corpus
            if kind == "rejected":
                assert all(([n], []) in beads for n in sides[0])
                assert all(([], [n]) in beads for n in sides[1])
            # The default method aligns the undecided rows again, around the decided ones.
            elif kind == "accepted" or (all(sides) and kind != "open" and method == "gale-church"):
                assert tuple(sides) in beads
        fresh = desk.open()
        assert sorted(decided(fresh)) == sorted(shown)
        page, closed = chance.sample([page, fresh], 2)
        closed.close()
