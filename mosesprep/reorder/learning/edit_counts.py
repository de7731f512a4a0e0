"""FnTBL for edits: the counts of every rule, kept up to date as the rules fire.

An edit changes no attribute that a rule can test, so each site is matched by the same rules for a
whole stage. Only its state changes: 0 if it is untouched, or else the number of its edit, which is
negative if another stage made it. A *key* is a template with values. With an edit it makes a rule
for its untouched sites, and with 0 an exception, which takes back the edits of its other sites.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Ints, Longs, Mask

_FEWEST_SITES = 5


class EditScoring(NamedTuple):
    """An edit gains `1 - threshold` where the translation has it, and loses `threshold` elsewhere.

    So a rule pays if more than that share of its edits is right.
    """

    edit_count: int
    threshold: float
    has_exceptions: bool
    caution: float


class EditCounts:
    """`features` has, for each template, a row of symbols for each of its tests.

    A site counts as many times as `weights` says.
    """

    def __init__(
        self,
        features: Sequence[Sequence[Ints]],
        wanted: Ints,
        state: Ints,
        weights: Ints,
        scoring: EditScoring,
    ) -> None:
        self._scoring, self._weights = scoring, weights
        self.wanted, self.state = wanted.copy(), state.copy()
        self.keys = np.zeros((len(features), len(wanted)), np.int32)
        """For each template and site; key 0 stands for those that no rule can name."""
        self._first_keys = [1]
        for row, tests in zip(self.keys, features, strict=True):
            numbers = _number_combinations(tests)
            row[:] = np.where(numbers < 0, 0, numbers + self._first_keys[-1])
            self._first_keys.append(self._first_keys[-1] + int(numbers.max(initial=-1)) + 1)
        size = self._first_keys[-1]
        # Untouched sites by the edit that they want; then the edited ones, wrong and right.
        self._counts = np.zeros((size, scoring.edit_count + 3), np.int32)
        self._scores = np.zeros((size, 2))
        self._banned = np.zeros((size, 2), np.bool_)
        self._banned[0] = True
        self._banned[:, 1] |= not scoring.has_exceptions
        self._tally(np.arange(len(wanted)), 1)
        self._rescore(np.arange(size))

    def best(self) -> tuple[int, int, float]:
        """The best rule's key, edit and score. Ties go to the earlier template."""
        key, is_exception = divmod(int(self._scores.argmax()), 2)
        edit = 0 if is_exception else int(self._counts[key, 1:-2].argmax()) + 1
        return key, edit, float(self._scores[key, is_exception])

    def template_and_site(self, key: int) -> tuple[int, int]:
        """The template of `key`, and a site that has its values."""
        template = int(np.searchsorted(self._first_keys, key, "right")) - 1
        return template, int((self.keys[template] == key).argmax())

    def ban(self, key: int, edit: int) -> None:
        """Never offer this rule again."""
        self._banned[key, int(not edit)] = True
        self._rescore(np.array([key]))

    def update(self, wanted: Ints, state: Ints) -> None:
        """Count again the sites that have changed, and no others."""
        changed = np.flatnonzero((wanted != self.wanted) | (state != self.state))
        self._tally(changed, -1)
        self.wanted[changed], self.state[changed] = wanted[changed], state[changed]
        self._tally(changed, 1)
        self._rescore(np.flatnonzero(np.bincount(self.keys[:, changed].ravel())))

    def _tally(self, sites: Longs, sign: int) -> None:
        sites = sites[self.state[sites] >= 0]
        wanted, state = self.wanted[sites], self.state[sites]
        width = self._counts.shape[1]
        columns = np.where(state == 0, wanted, width - 2 + (state == wanted))
        for keys in self.keys:
            cells = keys[sites].astype(np.int64) * width + columns
            np.add.at(self._counts.ravel(), cells, sign * self._weights[sites])

    def _rescore(self, keys: Longs) -> None:
        counts, (_, threshold, _, caution) = self._counts[keys], self._scoring
        right = counts[:, 1:-2].max(axis=1)
        wrong = counts[:, :-2].sum(axis=1) - right
        scores = np.column_stack(
            [
                _score(right, 1 - threshold, wrong, threshold, caution),
                _score(counts[:, -2], threshold, counts[:, -1], 1 - threshold, caution),
            ]
        )
        self._scores[keys] = np.where(self._banned[keys], -np.inf, scores)


def _score(fixes: Ints, gain: float, breaks: Ints, loss: float, caution: float) -> Doubles:
    squares = fixes * gain**2 + breaks * loss**2
    score: Doubles = fixes * gain - breaks * loss - caution * np.sqrt(squares)
    return score


def _number_combinations(tests: Sequence[Ints]) -> Longs:
    """Number the sites' combinations of symbols; -1 for a rare one, or one with a symbol 0."""
    combined = np.ravel_multi_index(tests, [int(test.max(initial=0)) + 1 for test in tests])
    _, numbers, counts = np.unique(combined, return_inverse=True, return_counts=True)
    kept: Mask = counts >= _FEWEST_SITES
    kept[numbers[~np.all(tests, axis=0)]] = False
    return np.where(kept, np.cumsum(kept) - 1, -1)[numbers]
