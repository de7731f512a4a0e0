"""What an experiment is made from, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.links.linking import MODELS as LINK_MODELS
from mosesprep.smt import config
from mosesprep.smt.engines import ENGINES
from mosesprep.text.atomic import PathLike

SYSTEMS = {
    "en-vi": ("baseline", "segmented", "reordered", "both"),
    "vi-en": ("baseline", "segmented"),
}
RULE_SOURCES = ("shipped", "baseline", "learn")

CHOICES = {
    "direction": tuple(SYSTEMS),
    "engine": ENGINES,
    "segmentation": ("links", "words"),
    "link_model": LINK_MODELS,
}
BOUNDS = {
    "tuning_rounds": (0, 50),
    "seeds": (1, 20),
    "max_length": (1, 1000),
    "lm_order": (2, 6),
    "distortion_limit": (0, 20),
    "pop_limit": (1, config.MAX_POP_LIMIT),
}


@dataclass(frozen=True)
class Inputs:
    """The user's files. A corpus is named by its stem: the path without `.en` or `.vi`."""

    train: Sequence[PathLike] = ()
    books: Sequence[tuple[PathLike, PathLike]] = ()
    """English and Vietnamese editions, whose aligned sentences join the training data."""
    dev: PathLike | None = None
    tests: Sequence[PathLike] = ()
    """A missing development or test set is held out from the training data."""
    lm_texts: Sequence[PathLike] = ()
    """More text in the target language for the language model."""
    links: PathLike | None = None
    """Word links for the one tokenised training corpus, source first."""
    rules: PathLike = RULE_SOURCES[0]
    """A rule file, or one of `RULE_SOURCES`."""
    encoding: str | None = None

    @property
    def rule_file(self) -> Path | None:
        """`rules`, if it names a file."""
        return None if self.rules in RULE_SOURCES else Path(self.rules)


class Forms(NamedTuple):
    """What sets a system apart: each side is `plain`, `reordered` or `segmented`."""

    source: str
    target: str
    guided: bool
    """Whether the links of whole Vietnamese words correct those of their syllables."""


@dataclass(frozen=True)
class Settings:
    """The choices that shape the systems. The recipes see each as a Make variable."""

    direction: str = "en-vi"
    systems: tuple[str, ...] = ()
    """By default, all that the direction has. The others are tested against the first."""
    engine: str = ENGINES[0]
    tokenized: bool = False
    segmentation: str = "links"
    link_model: str = LINK_MODELS[0]
    tuning_rounds: int = config.DEFAULT_TUNING_ROUNDS
    """0 keeps Moses's default weights."""
    seeds: int = 1
    max_length: int = 80
    lm_order: int = 5
    distortion_limit: int = config.DEFAULT_DISTORTION_LIMIT
    pop_limit: int = config.DEFAULT_POP_LIMIT

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            _check_choice(name, getattr(self, name), choices)
        known = SYSTEMS[self.direction]
        for system in self.systems:
            _check_choice(f"{self.direction} system", system, known)
        chosen = tuple(system for system in known if system in (self.systems or known))
        object.__setattr__(self, "systems", chosen)
        for name, (low, high) in BOUNDS.items():
            if getattr(self, name) not in range(low, high + 1):
                raise MosesprepError(f"{name} must be a whole number from {low} to {high}")
        if self.seeds > 1 and not self.tuning_rounds:
            raise MosesprepError("several seeds need tuning, since nothing else is random")

    @property
    def source(self) -> str:
        """The language that is translated."""
        return self.direction[:2]

    @property
    def target(self) -> str:
        """The language of the translations."""
        return self.direction[-2:]

    def forms(self, system: str) -> Forms:
        """Tell how `system` preprocesses its text."""
        use = self.segmentation if system in ("segmented", "both") else None
        sides = {
            "en": "reordered" if system in ("reordered", "both") else "plain",
            "vi": "segmented" if use == "words" else "plain",
        }
        return Forms(sides[self.source], sides[self.target], guided=use == "links")


def _check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise MosesprepError(f"{value!r} is no {what}; choose from {', '.join(choices)}")
