"""What an experiment is made from, and how."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.links.linking import MODELS as LINK_MODELS
from mosesprep.smt import config
from mosesprep.smt.engines import ENGINES
from mosesprep.text.files.atomic import PathLike

RULE_SOURCES = ("shipped", "full", "baseline", "learn", "learn-full")

CHOICES = {
    "direction": ("en-vi", "vi-en"),
    "engine": tuple(ENGINES),
    "segmentation": ("links", "words"),
    "link_model": tuple(LINK_MODELS),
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
    """The user's files. A corpus is named by its stem: the path without `.en` or `.vi`.

    One path stands for a list of one. Without `train` and `books`, an experiment goes on with
    the data that its folder holds.
    """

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
    rules: PathLike | None = None
    """A rule file, or one of `RULE_SOURCES`. By default the shipped ones, if the test is fair."""
    encoding: str | None = None
    define: Sequence[PathLike] = ()
    """TOML files that define the user's own systems."""

    def __post_init__(self) -> None:
        for name in ("train", "tests", "lm_texts", "define"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if _is_path(value) else tuple(value))
        books: list[Any] = [self.books] if _is_path(self.books) else list(self.books)
        if len(books) == 2 and all(map(_is_path, books)):
            books = [tuple(books)]
        if any(_is_path(book) or len(book) != 2 for book in books):
            raise TypeError("books takes pairs of paths: [(english, vietnamese), ...]")
        object.__setattr__(self, "books", tuple(books))


@dataclass(frozen=True)
class Settings:
    """The choices that all systems share. The recipes see each as a Make variable."""

    direction: str = "en-vi"
    systems: tuple[str, ...] = ()
    """The systems to bring up to date; by default, all that are built in or defined."""
    engine: str = CHOICES["engine"][0]
    tokenized: bool = False
    segmentation: str = "links"
    link_model: str = CHOICES["link_model"][0]
    tuning_rounds: int = config.DEFAULT_TUNING_ROUNDS
    """0 keeps Moses's default weights."""
    seeds: int = 1
    max_length: int = 80
    lm_order: int = 5
    distortion_limit: int = config.DEFAULT_DISTORTION_LIMIT
    pop_limit: int = config.DEFAULT_POP_LIMIT
    filter: bool = True
    """Whether the training pairs go through `filter-pairs`."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            check_choice(name, getattr(self, name), choices)
        names = self.systems if isinstance(self.systems, str) else " ".join(self.systems)
        object.__setattr__(self, "systems", tuple(dict.fromkeys(names.replace(",", " ").split())))
        for name, (low, high) in BOUNDS.items():
            if getattr(self, name) not in range(low, high + 1):
                raise MosesprepError(f"{name} must be a whole number from {low} to {high}")

    @property
    def source(self) -> str:
        """The language that is translated."""
        return self.direction[:2]

    @property
    def target(self) -> str:
        """The language of the translations."""
        return self.direction[-2:]


def check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    """Raise unless `value` is one of the `choices`."""
    if value not in choices:
        raise MosesprepError(f"{value!r} is no {what}; choose from {', '.join(choices)}")


def _is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)
