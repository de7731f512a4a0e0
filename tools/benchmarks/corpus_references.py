"""For `readers.py`: subtitles, corpora and compressed text, as we and other programs read them."""

import re
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from mosesprep import read_book
from mosesprep.text.atomic import PathLike


def output(*command: PathLike) -> str:
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def our_subtitles(path: Path) -> list[str]:
    return read_book(path, "en").sentences


def ffmpeg(path: Path) -> list[str]:
    """Its `text` encoder takes out the styles, and leaves ASS's hard space as `\\h`."""
    cues = output("ffmpeg", "-nostdin", "-xerror", "-i", path, "-c:s", "text", "-f", "srt", "-")
    return re.sub(r"(?m)^\d+\n\S+ --> \S+$|\\h", " ", cues).splitlines()


def ffmpeg_once(path: Path) -> list[str]:
    """For ASS, it prints each layer and frame of a line, notes in braces, and drawings."""
    lines = (re.sub(r"\{.*?\}|^ *m [-\d .blmnspc]+$", "", line).strip() for line in ffmpeg(path))
    return list(dict.fromkeys(lines))


READERS: dict[str, tuple[Callable[[Path], Iterable[str]], Callable[[Path], Iterable[str]]]] = {
    **dict.fromkeys((".srt", ".vtt"), (our_subtitles, ffmpeg)),
    **dict.fromkeys((".ass", ".ssa"), (our_subtitles, ffmpeg_once)),
}
