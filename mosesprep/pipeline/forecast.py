"""An experiment's progress, and the time that its remaining steps will take."""

import logging
from collections.abc import Iterable
from fnmatch import fnmatch
from time import monotonic

from mosesprep.text.files.resources import SECONDS_BETWEEN_LINES, duration

# Seconds for any corpus, and for each gigabyte of it. Only their proportions matter.
# The first is never 0, since the pace divides by it where the corpus's size is not known.
_COSTS = {
    "*/dev*": (2, 0),
    "*/test*": (2, 0),
    "*/moses.ini": (20, 20),
    "text/reordered_learn*/rules": (60, 0),
    "text/reordered*/train.en": (1, 1100),
    "*/phrase-table*": (2, 400),
    "links/*": (1, 300),
    "lower/*-*/train.*": (0.1, 220),
    "lm/*": (1, 110),
    "*/train.*": (0.1, 60),
    "*/pool.*": (0.1, 60),
    "lower/*/recaser.npz": (1, 30),
    "*": (0.1, 0),
}

log = logging.getLogger(__name__)


class Forecast:
    """Follows the `steps` of a run on `corpus_bytes` of text, of which `jobs` go on at once."""

    def __init__(self, steps: Iterable[str], corpus_bytes: int, jobs: int) -> None:
        self._corpus_bytes, self._jobs = corpus_bytes, jobs
        costs = list(map(self._cost, steps))
        self._steps, self._total_cost = len(costs), sum(costs)
        self._done, self._cost_done, self._seconds_done = 0, 0.0, 0.0
        self._started = self._reported = monotonic()

    def finish(self, step: str, seconds: float) -> None:
        """Note a step that took so long, and now and then say how far the run is."""
        self._done += 1
        self._cost_done += self._cost(step)
        self._seconds_done += seconds
        message, now = f"[{self._done}/{self._steps}] {step}", monotonic()
        if now - self._reported < SECONDS_BETWEEN_LINES or self._done >= self._steps:
            log.debug("%s (%.1f s)", message, seconds)
            return
        self._reported = now
        log.info("%s; about %s left", message, duration(self.seconds_left(now - self._started)))

    def seconds_left(self, elapsed: float) -> float:
        """Scale the costs by the pace of the finished steps."""
        pace = self._seconds_done / self._cost_done / self._jobs
        # Steps that still run have used some of the time, but never all of theirs.
        unfinished = self._total_cost - self._cost_done
        return max(self._total_cost * pace - elapsed, unfinished * pace / 2)

    def _cost(self, step: str) -> float:
        fixed, per_gigabyte = next(cost for name, cost in _COSTS.items() if fnmatch(step, name))
        return fixed + per_gigabyte * self._corpus_bytes / 1e9
