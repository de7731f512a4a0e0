"""The settings that steer learning, and the reasons to leave out a rule that scores best."""

from dataclasses import dataclass
from typing import NamedTuple

from mosesprep.kernels.arrays import Longs

MAX_PAIRS = 100_000
"""Learning holds the corpus in memory, so a larger one is sampled."""

UNRELIABLE = "breaks too often"
WEAK_OVERRIDE = "undoes an earlier move on weak evidence"
HARMS_HELD_OUT = "harms the held-out text"
NO_HELP_ELSEWHERE = "does not help in the other domain"

_STRAY_SHARE = 0.1
"""A rule may undo earlier moves at this share of its matches without counting as an override."""


@dataclass(frozen=True)
class Settings:
    """How to learn. The defaults were chosen on development data."""

    function_words: bool = False
    """Whether the last stages learn to replace, delete and insert function words."""
    max_rules: int = 5000
    """For each stage."""
    held_out: float = 0.1
    """The share of the sentences that only checks the rules, if no other domain is given."""
    patience: int = 2000
    """A stage stops after this many rules in a row that gain nothing on the held-out sentences."""
    min_score: float = 0.8
    """A rule must score at least as much as this many swaps of two neighbouring words."""
    decay: float = 1.0
    """A crossing weighs its links' distance to the power of minus this; 0 counts all alike."""
    max_gain: float = 3.0
    """No one place counts for more than this many swaps of neighbours."""
    caution: float = 2.0
    """How many standard errors are taken off a rule's summed gain."""
    fixes_per_break: float = 2.0
    """A rule must fix this many places for each that it breaks."""
    override_fixes: int = 15
    """A rule that undoes earlier moves must fix this many places by doing so, ..."""
    override_fixes_per_break: float = 4.0
    """... and this many for each that it breaks."""
    inflection: bool = False
    """Whether stages after the moves learn to split compounds, lemmatise, mark and tell senses."""


class Trial(NamedTuple):
    """The crossings that a rule would remove, or its edit's gain, wherever it would fire."""

    training: Longs
    overriding: Longs
    """Those of `training` where it would put back two nodes that an earlier rule swapped."""
    held_out: Longs
    held_out_gain: int
    """There, by the measure that scores rules."""


def refusal(trial: Trial, settings: Settings, has_other_domain: bool) -> str | None:
    """Why the rule is not to be kept; None if it is."""
    fixes, breaks = _fixes_and_breaks(trial.training)
    if fixes < settings.fixes_per_break * breaks:
        return UNRELIABLE
    if len(trial.overriding) > _STRAY_SHARE * len(trial.training):
        fixes, breaks = _fixes_and_breaks(trial.overriding)
        if fixes < max(settings.override_fixes, settings.override_fixes_per_break * breaks):
            return WEAK_OVERRIDE
    if has_other_domain:
        fixes, breaks = _fixes_and_breaks(trial.held_out)
        return None if trial.held_out_gain > 0 and fixes > breaks else NO_HELP_ELSEWHERE
    return HARMS_HELD_OUT if trial.held_out_gain < 0 else None


def _fixes_and_breaks(gains: Longs) -> tuple[int, int]:
    return int((gains > 0).sum()), int((gains < 0).sum())
