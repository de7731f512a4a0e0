"""A system is data: a name, and the steps that prepare each side of its text."""

from dataclasses import dataclass, replace
from pathlib import Path
from string import digits
from typing import Any, Self

REORDER, SEGMENT, FILTER = "reordered", "segmented", "filtered"
FULL, LEARN, LEARN_FULL = "full", "learn", "learn-full"


@dataclass(frozen=True)
class Definition:
    """A system as `--define` describes it. True stands for the experiment's own setting."""

    rules: str | bool = False
    segmentation: str | bool = False
    source_command: str = ""
    target_command: str = ""
    output_command: str = ""
    lm_text: tuple[str, ...] = ()
    moses_options: str = ""
    output: tuple[str, ...] = ()
    file: Path = Path()
    """Its TOML file, in whose folder its paths start and its commands run."""


BUILT_IN = {
    "baseline": Definition(),
    "segmented": Definition(segmentation=True),
    "reordered": Definition(rules=True),
    "both": Definition(rules=True, segmentation=True),
    "full": Definition(rules=FULL),
}


@dataclass(frozen=True)
class Change:
    """One change to tokenised text. Its rules or its script are the file `input/NAME`."""

    kind: str
    key: str = ""
    """Tells the steps of one kind apart, so that only equal ones share their work."""
    argument: str = ""
    """The rules or the command, as the user named them."""

    @property
    def name(self) -> str:
        """Its name in the experiment's folder."""
        return f"{self.kind}_{self.key}" if self.key else self.kind

    @property
    def learns_rules(self) -> bool:
        """Whether its rules come from the training data."""
        return self.kind == REORDER and self.key.startswith(LEARN)

    @property
    def seed(self) -> int:
        """For the sample that its rules are learned from."""
        return int(self.key.removeprefix(self.key.rstrip(digits)) or 0)

    @property
    def only_moves_words(self) -> bool:
        """Whether its rules are sure not to inflect, insert or delete."""
        return (self.key.rstrip(digits) if self.learns_rules else self.key) in (
            "",
            "baseline",
            LEARN,
        )

    @property
    def has_file(self) -> bool:
        """Whether it reads `input/NAME`."""
        return self.kind != SEGMENT and not self.learns_rules

    def __str__(self) -> str:
        if self.kind == SEGMENT:
            return "segmented into words"
        return f"rules: {self.argument}" if self.kind == REORDER else f"command: {self.argument}"


Form = tuple[Change, ...]
"""A side's text after these steps, in order. It is kept under `text/` by its `form_name`."""


def form_name(form: Form) -> str:
    """Name a form of the text."""
    return "+".join(step.name for step in form) or "plain"


@dataclass(frozen=True)
class System:
    """What sets a system apart from the others of its experiment."""

    source: Form = ()
    target: Form = ()
    guided: bool = False
    """Whether the links of whole Vietnamese words correct those of their syllables."""
    output_steps: Form = ()
    """Before format 3, its `undoing` was applied to the finished tokens."""
    lm_texts: tuple[str, ...] = ()
    """Names in `input/`, without their language."""
    moses_options: str = ""
    folder: str = ""
    """Where its commands run, and the paths in `moses_options` start."""
    training_key: str = ""
    """Equal for `moses_options` that give the same tables."""
    outputs: tuple[str, ...] = ()
    """For a system from elsewhere, the files that translate the test sets, in their order."""
    tests_digest: str = ""
    """Of the sentences that `outputs` translate."""
    source_encoding: Form = ()
    target_encoding: Form = ()
    """A reversible command. It is applied after masking, so only the engine sees its work."""
    undoing: Form = ()
    """The command that undoes them in the engine's output."""
    defined_in: str = ""
    """Its TOML file, seen from the experiment's folder."""

    @property
    def is_trained(self) -> bool:
        """Whether the experiment makes its translations."""
        return not self.outputs

    @property
    def has_shipped_rules(self) -> bool:
        """Whether it reorders by rules that were learned from the public corpora."""
        return any(step.kind == REORDER and step.key in ("", FULL) for step in self.source)

    @property
    def steps(self) -> Form:
        """All of its steps."""
        encodings = *self.source_encoding, *self.target_encoding, *self.undoing
        return (*self.source, *self.target, *self.output_steps, *encodings)

    @property
    def commands(self) -> Form:
        """The steps that run its user's commands."""
        return tuple(step for step in self.steps if step.kind == FILTER)

    def seen_from(self, experiment: Path) -> Self:
        """Find its `folder` again: the experiment may have moved, with its project or alone."""
        file = experiment / self.defined_in
        if not file.is_file() and Path(self.folder).is_dir():
            return self
        # Before format 3 the file was not recorded, but it mostly lies beside the experiment.
        folder = file.parent if self.defined_in else experiment / ".."
        return replace(self, folder=str((folder if folder.is_dir() else experiment).resolve()))

    def with_seed(self, seed: int) -> Self:
        """Return the same system, but for rules that are learned from another sample."""
        steps = (
            replace(step, key=f"{step.key.rstrip(digits)}{seed}") if step.learns_rules else step
            for step in self.source
        )
        return replace(self, source=tuple(steps))

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        """Undo `dataclasses.asdict`, after a trip through JSON."""
        fields: dict[str, Any] = {
            key: tuple(Change(**item) if isinstance(item, dict) else item for item in value)
            for key, value in record.items()
            if isinstance(value, list | tuple)
        }
        return cls(**{**record, **fields})

    def __str__(self) -> str:
        if not self.is_trained:
            return f"translated elsewhere: {', '.join(Path(path).name for path in self.outputs)}"
        parts = [
            *(f"source {step}" for step in self.source + self.source_encoding),
            *(f"target {step}" for step in self.target + self.target_encoding),
            *(f"output {step}" for step in self.output_steps + self.undoing),
            *["word links guided by segmentation"] * self.guided,
            *["more text for the language model"] * bool(self.lm_texts),
            *[f"Moses options: {self.moses_options}"] * bool(self.moses_options),
        ]
        return "; ".join(parts) or "tokens only"
