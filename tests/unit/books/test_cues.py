import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep import MosesprepError
from mosesprep.books.formats.cues import Cue, read_cues

FIRST, SECOND = "00:00:01,000 --> 00:00:02,000", "00:00:05,000 --> 00:00:06,000"


def shown(text, kind="srt"):
    return ["|".join(cue.lines) for cue in read_cues(text, "film", kind)]


def ass(*events):
    """An event is its text, or its start, end, effect and text."""
    rows = (e if isinstance(e, tuple) else (2 * n, 2 * n + 1, "", e) for n, e in enumerate(events))
    return "[Events]\n" + "".join(
        f"Dialogue: 0,0:00:{start:05.2f},0:00:{end:05.2f},Main,,0,0,0,{effect},{text}\n"
        for start, end, effect, text in rows
    )


@pytest.mark.parametrize("kind", ["srt", "vtt"])
@pytest.mark.parametrize(
    ("text", "cues"),
    [
        (f"1\n{FIRST}\nUp\n\n\nthere\n\n2\n{SECOND}\nNo\n", ["Up|there", "No"]),
        (f"1\n{FIRST}\nRoom\n12\n\n2\n{SECOND}\nGate\n7", ["Room|12", "Gate|7"]),
        (f"{FIRST}\n12\n\n{SECOND}\n7\n", ["12", "7"]),
        (f"1\n{FIRST}\nUp\n2\n{SECOND}\nNo\n", ["Up", "No"]),
        (f"1\n\n{FIRST}\n\nUp\n\n\n\n2\n\n{SECOND}\n\nNo\n\n", ["Up", "No"]),
        (f"1\n{FIRST}\n\n2\n{SECOND}\nNo\n", ["No"]),
        (f"{SECOND}\nNo\n\n{FIRST}\nUp\n\n{FIRST}\nUp\n", ["Up", "No"]),
    ],
)
def test_only_times_end_a_cue(text, cues, kind):
    assert shown(text, kind) == cues


@pytest.mark.parametrize(
    "times",
    [
        "00:01:02 --> 00:01:03,5",
        "0:1:2,000000-->0:1:3,500000 X1:10 X2:20",
        "01:02.000 --> 01:03.500 line:0",
        "00: 01: 02,000 -> 00: 01: 03,500",
        "00:01:02:000 --> 00:01:03:500",
    ],
)
def test_times_are_read_as_people_write_them(times):
    assert read_cues(f"1\n{times}\nUp\n", "film", "srt") == [Cue(62, 63.5, ["Up"])]


@pytest.mark.parametrize("kind", ["srt", "vtt"])
@pytest.mark.parametrize(
    "line",
    [
        "If x < y and z > 0, or x <b or c> 0.",
        r"Save {title} in D:\Notes\new\home, with \n after it.",
        "From 00:12:01.500 to 00:12:09.250.",
        "10:30 -> 11:00 is the break.",
        "Press <Enter> at R&D&copy.",
        "Take a[i] or [1, 2] to the Fund (UNICEF).",
        "(Nobody had told them about the second bridge)",
        "[Get out of my house!]",
    ],
)
def test_what_only_looks_like_markup_stays(line, kind):
    assert shown(f"{FIRST}\n{line}\n", kind) == [line]


def test_styles_and_sounds_go():
    text = r"{\an8}{Y:i}< i >Up</I><br>(CẢ LỚP CƯỜI) <c.red>&lt;b&gt;</c>\N- (sighs)\Nx [bell]"
    assert shown(f"{FIRST}\n{text}\n") == ["Up|<b>|-|x"]


def test_webvtt_has_names_and_notes_between_cues():
    text = f"WEBVTT\n\n{FIRST}\n\nact-two\n{SECOND}\nNOTE the gap\n\nNOTE\nunsure\n\nSTYLE\nb {{}}"
    assert shown(text, "vtt") == ["NOTE the gap"]


def test_scrolled_lines_are_read_once():
    text = "00:01.0 --> 00:02.0\na\nb\nc\n\n00:02.0 --> 00:03.0\nb\nc\nd\n"
    assert shown(text, "vtt") == ["a|b|c", "d"]


@pytest.mark.parametrize(
    ("events", "cues"),
    [
        ([r"\N\NUp, up\N\Nand\haway\nnow"], ["Up, up|and away now"]),
        ([r"{\p1}m 0 0 l 5 5{\p0}Exit{a note} \{x\} <i> {"], ["Exit {x} <i> {"]),
        ([(1, 3, "", r"{\bord3}Up"), (1, 3, "", "Down"), (1, 3, "", "Up")], ["Up", "Down"]),
        ([(1, 1.04, "", "Inn"), (1.04, 1.08, "", "Inn"), (5, 6, "", "Inn")], ["Inn", "Inn"]),
        ([(1, 2, "fx", "la"), (1, 2, "fx", "A whole line"), r"{\pos(1,1)}h"], ["A whole line"]),
    ],
)
def test_ass_is_read_as_it_is_shown(events, cues):
    assert shown(ass(*events), "ass") == cues


def test_ass_names_its_fields():
    text = "Format: End, Start, Text\nComment: 0:00:02,0:00:01,No\nDialogue: 0:00:02,0:00:01,A, b"
    assert read_cues(text, "film", "ssa") == [Cue(1, 2, ["A, b"])]
    with pytest.raises(MosesprepError, match="film, line 2: this cue's times are damaged"):
        shown("[Events]\nDialogue: 0,soon", "ass")


LINES = st.lists(st.sampled_from(["go", "7", "1:05", "<", ">", "{x}", "NOTE"]), min_size=1)


@given(st.lists(st.lists(LINES.map(" ".join), min_size=1, max_size=3), min_size=1, max_size=5))
def test_plain_lines_come_through(cues):
    text = "".join(
        f"{n}\n00:0{n}:00,000 --> 00:0{n}:02,000\n" + "\n".join(lines) + "\n\n"
        for n, lines in enumerate(cues)
    )
    assert shown(text) == shown(text, "vtt") == ["|".join(lines) for lines in cues]
