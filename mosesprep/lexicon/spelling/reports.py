"""Findings and ranked lines as they are printed."""

import heapq
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

from mosesprep.lexicon.spelling.findings import Finding


@dataclass(frozen=True)
class Report:
    """Writes `file:line:` and a text, or JSON, which names the file only if there are `several`."""

    as_json: bool = False
    several: bool = False

    def findings(self, file: str, lines_before: int, findings: Iterable[Finding]) -> Iterator[str]:
        """Yield a line for each finding in a block of a file."""
        for number, start, end, text, suggestions, kind, _, _ in findings:
            line = lines_before + number
            if self.as_json:
                yield self._json(
                    file, line=line, start=start, end=end, text=text, suggestions=suggestions
                )
            else:
                advice = f" -> {', '.join(suggestions)}" if suggestions else ""
                yield f"{file}:{line}:{start + 1}: {text}{advice} ({kind})"

    def ranking(
        self, blocks: Iterable[tuple[str, int, list[tuple[float, str]]]], top: int | None = None
    ) -> Iterator[str]:
        """Yield the lines by their perplexity, the highest first. Only `top` are held, if given.

        A block is a file, the lines before it there, and what `LineScorer.scored_lines` gives.
        """
        rows = (
            (round(perplexity, 1), file, number, text)
            for file, lines_before, scored in blocks
            for number, (perplexity, text) in enumerate(scored, lines_before + 1)
            if text.strip()
        )
        worst = itemgetter(0)
        ranked = heapq.nlargest(top, rows, worst) if top else sorted(rows, key=worst, reverse=True)
        for perplexity, file, number, text in ranked:
            if self.as_json:
                yield self._json(file, line=number, perplexity=perplexity, text=text)
            else:
                yield f"{file}:{number}: {perplexity}\t{text}"

    def _json(self, file: str, **fields: object) -> str:
        return json.dumps(({"file": file} if self.several else {}) | fields, ensure_ascii=False)
