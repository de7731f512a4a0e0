"""The spell checker: text in, findings or corrected text out."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.lexicon.spelling.detections import Detection, is_real
from mosesprep.lexicon.spelling.findings import (
    Finding,
    Kind,
    Offsets,
    composed,
    fix_text,
    spell_like,
    tone_style,
)
from mosesprep.lexicon.spelling.fixing import is_safe
from mosesprep.lexicon.spelling.model import SpellingModel
from mosesprep.lexicon.spelling.ranker import CandidateRanker
from mosesprep.lexicon.spelling.scanned_text import ScannedText, scan_text
from mosesprep.segment.lexicon import index_words
from mosesprep.segment.model import Model
from mosesprep.segment.plain import normalize_block
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese.scanner import LINE_END

THRESHOLD = 0.5
_PIECE_CHARACTERS = 1 << 17


class SpellChecker:
    """Finds impossible syllables, and real ones that are wrong where they stand. Thread-safe.

    >>> SpellChecker().fix("Họ đang ngiên cứu cách sản suất gạo.")
    'Họ đang nghiên cứu cách sản xuất gạo.'

    `model` is a `SpellingModel` or its file; by default, the shipped one. `words` are never
    reported, and nor is anything less likely than `threshold` to be wrong.
    """

    def __init__(
        self,
        model: SpellingModel | PathLike | None = None,
        *,
        words: Iterable[str] | None = None,
        threshold: float = THRESHOLD,
    ) -> None:
        if not 0 < threshold <= 1:
            raise MosesprepError("the threshold must be above 0 and at most 1")
        self.model = model if isinstance(model, SpellingModel) else SpellingModel.load(model)
        self.threshold = threshold
        self._ranker = CandidateRanker(self.model, Model.load())
        self._words = None if words is None else index_words(words)

    def check(self, text: str) -> list[Finding]:
        """Return the findings of one line, or of many that are parted by LF, in text order."""
        findings: list[Finding] = []
        lines_done = column = 0
        for piece in _pieces(text):
            for finding in self._check_piece(piece, lines_done):
                if column and finding.line == lines_done + 1:
                    finding = finding._replace(
                        start=finding.start + column, end=finding.end + column
                    )
                findings.append(finding)
            breaks = piece.count("\n")
            column = len(composed(piece.rpartition("\n")[2])) + (0 if breaks else column)
            lines_done += breaks
        return findings

    def fix(self, text: str) -> str:
        """Return the text with the sure suggestions applied, and nothing else changed."""
        return fix_text(text, self.check(text))

    def _check_piece(self, text: str, lines_done: int) -> Iterator[Finding]:
        block = normalize_block(text.encode() + b"\n")
        scanned = scan_text(block, self.model.inventory, self._ranker.lexicon, self._words)
        detections = self._ranker.detect(scanned, self.threshold)
        line_ends = np.flatnonzero(scanned.tokens.shapes == LINE_END)
        rows = line_ends.searchsorted([detection.place for detection in detections]).tolist()
        lines = text.split("\n")
        for row, group in groupby(zip(rows, detections, strict=True), lambda pair: pair[0]):
            start = scanned.tokens.ends[line_ends[row - 1]]
            own = [detection for _, detection in group]
            yield from self._describe(own, scanned, start, lines[row - 1], lines_done + row)

    def _describe(
        self, detections: list[Detection], scanned: ScannedText, at: int, line: str, number: int
    ) -> Iterator[Finding]:
        """Turn detections into findings, for the line that starts at byte `at` of the text."""
        tokens, line = scanned.tokens, composed(line)
        offsets, style, column = Offsets(line, normalize), tone_style(line), 0
        for detection in detections:
            place, confidence, replacements, _ = detection
            column += len(tokens.data[at : tokens.starts[place]].tobytes().decode())
            at, text = tokens.starts[place], tokens.text(place)
            start, end = offsets.span(column, column + len(text))
            suggestions = [
                spell_like(text, self.model.entries[first], bool(second), style)
                for first, second in replacements
            ]
            kind: Kind = "context" if is_real(scanned, place) else "impossible"
            fix = suggestions[0] if is_safe(detection, kind, scanned, line[end : end + 2]) else None
            yield Finding(
                number, start, end, line[start:end], tuple(suggestions), kind, confidence, fix
            )


def _pieces(text: str) -> Iterator[str]:
    """Cut between lines, and a very long line after a sentence or else a word, to bound memory."""
    start = 0
    while start < len(text):
        limit = start + _PIECE_CHARACTERS
        end = len(text)
        for mark in ("\n", ". ", " ") if limit < len(text) else ():
            if (found := text.rfind(mark, start, limit)) >= 0:
                end = found + len(mark)
                break
        yield text[start:end]
        start = end
