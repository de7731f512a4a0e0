"""What learning gives: the rules, and how each stage went."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mosesprep.reorder.rules import Rule, RuleSet

NO_MORE_EVIDENCE = "no further rule had enough evidence"


def limit_reached(max_rules: int) -> str:
    """The other reason for which every stage may stop."""
    return f"it reached the limit of {max_rules:,} rules"


class Stage(NamedTuple):
    """The rules of a stage, given or learned, and how their learning went.

    The gains are the measure that decides: crossings weighted by nearness, or edits that the links
    support. They are summed over the stage's rules so far, and given in swaps of two neighbouring
    words for 1,000 sentences.
    """

    name: str
    rules: Sequence[Rule]
    training_gains: Sequence[float] = ()
    """One for each rule that was learned."""
    held_out_gains: Sequence[float] | None = None
    """The same; None if no pair was held out."""
    refused: Mapping[str, int] = {}
    """For each reason, how many rules scored best in their turn and were left out."""
    stop: str = ""
    """Why the stage ended, as a clause. It is empty if the rules were given."""
    removed: tuple[float, float | None] = (0, None)
    """The shares of crossing links that are gone by its end, in training and in held-out text."""


class Learned(NamedTuple):
    """All the rules, and the same by stage. A stage that kept no rule is listed too."""

    rules: RuleSet
    stages: Sequence[Stage]

    def summary(self) -> list[str]:
        """A line for each stage: its rules, and the crossings that are gone by its end."""
        lines = []
        for stage in (stage for stage in self.stages if stage.rules):
            training, held_out = stage.removed
            unseen = "" if held_out is None else f", {held_out:.1%} in held-out text"
            lines.append(
                f"{stage.name}: {len(stage.rules)} rules; "
                f"crossings removed: {training:.1%} in training{unseen}"
            )
        for stage in (stage for stage in self.stages if stage.stop):
            kept = "stopped" if stage.rules else "kept no rule"
            lines.append(f"{stage.name} {kept}: {stage.stop}")
        return lines
