"""The cues of SRT, WebVTT and ASS subtitles: what a player shows, once and without sounds."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.text.lines import single_spaced
from mosesprep.text.normalize import normalize

_FRAME_SECONDS = 0.05
"""A viewer sees no shorter gap."""
_FLASH_SECONDS = 0.1
"""Nobody reads a shorter cue."""
_MOST_SOUND_WORDS = 5
_LONGEST_ACRONYM = 5
_MOST_SCROLLED_LINES = 4

_TIME = re.compile(r"(-?)(?:(\d{1,9}): ?)?(\d{1,9}): ?(\d{1,9})(?:[,.:](\d{1,9}))?")
_TIMING = re.compile(r"^[ \t\ufeff]*(-?\d{1,9}: ?\d\d?[:.] ?\d.{0,16}?)[-–—] ?>(.*)", re.MULTILINE)
_WEBVTT_ASIDE = re.compile(r"\ufeff?(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
_STYLE = re.compile(
    r"< ?/? ?(?:[biuscvp]|em|strong|font|span|div|lang|ruby|rt) ?>"
    r"|<(?:font |span |div |v |lang |[biucv]\.)[^<>]*>"
    r"|<[\d:]+\.\d+>"  # The time of a word.
    r"|\{(?:\\|[cfopsy]:)[^{}]*\}",  # Left by converters from ASS and MicroDVD.
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"&#?\w+;|(?i:<br ?/?>)|\\N|\\h(?![a-z])|\b[A-Z]:\\\S*")
_ASS_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_ASS_CODE = re.compile(r"(\\[Nnh{}]|\{[^}]*\}?)")
_ASS_ESCAPES = {r"\N": "\n", r"\n": " ", r"\h": " ", r"\{": "{", r"\}": "}"}
_DRAWING_SCALE = re.compile(r"\\p *(\d+)")
_BRACKETED = re.compile(r"(?<![\w\]])\[[^\[\]]*\]|(?<!\w)(?<!\w )\([^()]*\)")
_SOUND_NAME = re.compile(r"[^\W\d_]{2}")


class Cue(NamedTuple):
    """The lines that are shown together, from and to these seconds."""

    start: float
    end: float
    lines: list[str]


def read_cues(text: str, name: str, kind: str) -> list[Cue]:
    """Return what is said in `srt`, `vtt`, `ass` or `ssa` subtitles, in the order of time."""
    is_ass = kind in ("ass", "ssa")
    cues = _ass_cues(text, name) if is_ass else _block_cues(text, kind)
    ordered = sorted(cues, key=lambda cue: cue.start)
    if not ordered:
        raise MosesprepError(f"{name} has no cues with times, so it is not {kind.upper()}")
    # ASS moves a sign by showing it anew in each frame.
    return list(_unscrolled(_merged(ordered, _FRAME_SECONDS if is_ass else 0)))


def _seconds(text: str) -> float | None:
    if not (time := _TIME.match(text.strip())):
        return None
    sign, hours, minutes, seconds, fraction = time.groups("0")
    whole = 3600 * int(hours) + 60 * int(minutes) + int(seconds)
    return float(f"{sign}{whole}.{fraction}")


def _block_cues(text: str, kind: str) -> Iterator[Cue]:
    """As in players, only the next line of times ends a cue, and not a blank line."""
    parts = _TIMING.split(text)
    for place in range(1, len(parts), 3):
        start, end, body = parts[place : place + 3]
        body = _without_label(body, kind, is_last=place + 3 == len(parts))
        if kind == "vtt":
            first, *blocks = re.split("\n\n+", body)
            body = "\n".join([first, *(b for b in blocks if not _WEBVTT_ASIDE.match(b))])
        shown = _ESCAPE.sub(_unescaped, _STYLE.sub("", body))
        opening = _seconds(start) or 0
        yield Cue(opening, max(opening, _seconds(end) or 0), _said_lines(shown))


def _without_label(body: str, kind: str, is_last: bool) -> str:
    """Take off the next cue's number, or in WebVTT its name."""
    above, _, label = body.rstrip().rpartition("\n")
    follows_blank = "\n" in above and not above.rpartition("\n")[2].strip()
    touches_times = not is_last and body.count("\n", len(body.rstrip())) == 1
    if label.strip(" \t\ufeff").isdecimal():
        return above if follows_blank or touches_times else body
    return above if kind == "vtt" and follows_blank and touches_times else body


def _unescaped(escape: re.Match[str]) -> str:
    """A Windows path is matched only so that its backslashes stay."""
    code = escape[0]
    return "\n" if code[0] == "<" else _ASS_ESCAPES.get(code) or html.unescape(code)


def _ass_cues(text: str, name: str) -> Iterator[Cue]:
    fields = _ASS_FIELDS.split(",")
    for number, line in enumerate(text.split("\n"), 1):
        key, _, values = line.strip().partition(":")
        if key == "Format" and values.lower().endswith("text"):
            fields = [field.strip() for field in values.lower().split(",")]
        elif key == "Dialogue":
            event = dict(zip(fields, values.split(",", len(fields) - 1), strict=False))
            start, end = (_seconds(event.get(field, "")) for field in ("start", "end"))
            if start is None or end is None:
                raise MosesprepError(f"{name}, line {number}: this cue's times are damaged")
            shown = _ass_text(event.get("text", ""))
            if not _is_fragment(event, shown.strip()):
                yield Cue(start, max(start, end), _said_lines(shown))


def _ass_text(text: str) -> str:
    """Leave out what is in braces, and the coordinates of drawings."""
    shown, is_drawing = [], False
    for piece in _ASS_CODE.split(text):
        if piece.startswith("{") and piece.endswith("}"):
            for scale in _DRAWING_SCALE.findall(piece):
                is_drawing = bool(scale.strip("0"))
        elif not is_drawing:
            shown.append(_ASS_ESCAPES.get(piece, piece))
    return "".join(shown)


def _is_fragment(event: dict[str, str], shown: str) -> bool:
    """Karaoke templates, which write `fx`, animate each syllable; signs place single letters."""
    if event.get("effect", "").strip() == "fx":
        return len(shown.split()) == 1
    return len(shown) == 1 and ("\\pos" in event["text"] or "\\move" in event["text"])


def _said_lines(shown: str) -> list[str]:
    text = normalize(shown).replace("♪", " ").replace("♫", " ")
    lines = _BRACKETED.sub(_unless_sound, text).split("\n")
    return list(filter(None, map(single_spaced, lines)))


def _unless_sound(bracketed: re.Match[str]) -> str:
    """Drop `[door slams]`, `(SIGHS DEEPLY)`, and `(laughs)` as a line; keep a sentence or `[1]`."""
    inside = bracketed[0][1:-1].strip()
    if inside.endswith((".", "?", "!")) or not _SOUND_NAME.search(inside):
        return bracketed[0]
    if bracketed[0][0] == "[" or (inside.isupper() and len(inside) > _LONGEST_ACRONYM):
        return ""
    text, (start, end) = bracketed.string, bracketed.span()
    before = text[max(0, start - 3) : start].rstrip("-–— ")
    is_line = before[-1:] in "\n" and text[end : end + 2].lstrip(" ")[:1] in "\n"
    return "" if is_line and len(inside.split()) <= _MOST_SOUND_WORDS else bracketed[0]


def _merged(cues: list[Cue], gap: float) -> list[Cue]:
    """Make one of equal cues that are less than `gap` apart, such as the layers of a line."""
    merged: list[Cue] = []
    places: dict[tuple[str, ...], int] = {}
    for cue in cues:
        place = places.get(key := tuple(cue.lines))
        if place is not None and cue.start < merged[place].end + gap:
            merged[place] = merged[place]._replace(end=max(merged[place].end, cue.end))
        elif key:
            places[key] = len(merged)
            merged.append(cue)
    return merged


def _unscrolled(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Live captions show their last lines again, above the new one or for a moment alone."""
    before = Cue(0, 0, [])
    for cue in cues:
        most = len(cue.lines) - (cue.end - cue.start >= _FLASH_SECONDS)
        follows = cue.start - before.end <= _FRAME_SECONDS
        counts = range(min(most, _MOST_SCROLLED_LINES) if follows else 0, 0, -1)
        repeated = next((n for n in counts if cue.lines[:n] == before.lines[-n:]), 0)
        if cue.lines[repeated:]:
            yield cue._replace(lines=cue.lines[repeated:])
        before = cue
