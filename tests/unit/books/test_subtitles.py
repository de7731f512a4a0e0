import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep import MosesprepError, read_book
from mosesprep.books.formats.cues import Cue
from mosesprep.books.formats.subtitles import timed_sentences
from mosesprep.text.tokens.sentences import SPLITTERS


def srt(*texts, gap=0):
    def stamp(second):
        return f"00:{second // 60:02}:{second % 60:02},000"

    starts = range(0, 1000, 2 + gap)
    return "".join(
        f"{number}\n{stamp(start)} --> {stamp(start + 2)}\n{text}\n\n"
        for number, (start, text) in enumerate(zip(starts, texts, strict=False), 1)
    )


@pytest.fixture
def read(tmp_path):
    def read(text, name="film.srt", language="en", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_book(tmp_path / name, language)

    return read


@pytest.mark.parametrize(
    ("cues", "sentences"),
    [
        (
            ["We opened\nthe door", "and left. It rained."],
            ["We opened the door and left.", "It rained."],
        ),
        (["Yesterday I met", "Tom at home."], ["Yesterday I met Tom at home."]),
        (["I was going to...", "...tell you."], ["I was going to tell you."]),
        (["Well...", "Never mind."], ["Well...", "Never mind."]),
        (["- Ready?\n- Not yet."], ["Ready?", "Not yet."]),
        (["{\\an8}<i>Tom &amp; I</i> <font color=red>ran</font>."], ["Tom & I ran."]),
        (["[door slams]", "(laughs)\nMAN: Stop (for now).", "♪ ♪"], ["Stop (for now)."]),
        (["- Note: it is\n-5 outside."], ["Note: it is -5 outside."]),
        (["Come here", "Sit down", "Be quiet"], ["Come here", "Sit down", "Be quiet"]),
        (["so we go on", "to the next step"], ["so we go on", "to the next step"]),
        (["No.", "No."], ["No.", "No."]),
        (["OLD MAN: GO.", "THE RULE IS: WAIT."], ["GO.", "THE RULE IS: WAIT."]),
        (["BẢO: Đi.", "CÔ GIÁO 2:\nNgồi.", "Note: stop."], ["Đi.", "Ngồi.", "Note: stop."]),
    ],
)
def test_cues_become_sentences(read, cues, sentences):
    assert read(srt(*cues)).sentences == sentences


def test_sentences_have_times_and_pauses_part_paragraphs(read):
    assert read(srt("We left", "at once. Go home.")).times == [(0, 3), (3, 4)]
    assert read(srt("Go.", "Now.", gap=3)).paragraph_starts == [0, 1, 2]


def test_windows_files_are_read(read):
    text = srt("Cô giáo mở cửa", "rồi về.").replace("\n", "\r\n")
    assert read(text, language="vi", encoding="utf-16").sentences == ["Cô giáo mở cửa rồi về."]


def test_webvtt_loses_its_notes_names_and_scrolled_lines(read):
    text = (
        "WEBVTT\n\nfirst\n00:01.000 --> 00:02.000 align:start\n"
        "<v Lan>We<00:00:01.200><c> opened</c><00:00:01.500><c> it</c>\n\nNOTE check this\n\n"
        "second\n00:02.000 --> 00:02.010\nWe opened it\n\n"
        "00:02.010 --> 00:04.000\nWe opened it\nand left.\n"
    )
    assert read(text, "talk.vtt").sentences == ["We opened it and left."]


def test_text_without_cues_is_refused(read):
    with pytest.raises(MosesprepError, match="no cues with times"):
        read("Just prose.")


WORDS = st.lists(st.sampled_from(["We", "go", "home.", "Tom,", "so...", "-", "?"]), min_size=1)


@given(st.lists(st.lists(WORDS.map(" ".join), min_size=1, max_size=2), max_size=6))
def test_every_word_comes_through_in_order_with_a_time(texts):
    cues = [Cue(2 * number, 2 * number + 1.5, lines) for number, lines in enumerate(texts)]
    paragraphs, times, *_ = timed_sentences(cues, SPLITTERS["en"], "film")
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    assert [*filter(str.isalpha, "".join(sentences))] == [*filter(str.isalpha, str(texts))]
    ends = [round(end, 6) for span in times for end in span]
    assert len(times) == len(sentences) and ends == sorted(ends)


def test_a_long_stretch_without_marks_is_cut_at_every_cue(read):
    said = [*["We start here."] * 5, *["and then we turn the handle slowly"] * 10]
    assert read(srt(*said)).sentences == said
