"""From definitions to systems, with the content of the files that they need."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.commands import Command, script_lines
from mosesprep.pipeline.folder import digest_files, digest_text
from mosesprep.pipeline.settings import RULE_SOURCES, Settings
from mosesprep.pipeline.sources import Sources, existing
from mosesprep.pipeline.systems import (
    BUILT_IN,
    FILTER,
    FULL,
    LEARN,
    LEARN_FULL,
    REORDER,
    SEGMENT,
    Change,
    Definition,
    Form,
    System,
)
from mosesprep.smt.engines import get_engine
from mosesprep.smt.moses.options import parse_options
from mosesprep.text.lines import read_lines
from mosesprep.text.pairs import Corpus

# Reordering, stemming or dropping words would each show in these.
_PROBES = {
    "en": "an old librarian has not shelved the red books , or these new dictionaries .",
    "vi": "những thủ thư già đã không xếp mấy cuốn sách đỏ , và một cuốn từ điển mới .",
}


class Assembler:
    """Makes systems, and adds their files to `sources`.

    `rules` and `rule_file` are the experiment's own, for the definitions that say True. If they
    are to be learned, so are those of every built-in system.
    """

    def __init__(
        self, settings: Settings, sources: Sources, rules: str, rule_file: Path | None
    ) -> None:
        self.settings, self.sources = settings, sources
        self.rules, self.rule_file = rules, rule_file
        if rule_file:
            sources.contents["rules"] = _rule_lines(rule_file).copy

    def system(self, name: str, definition: Definition) -> System:
        """Check a definition's files, and return its system."""
        if definition.output:
            return self._outside_system(name, definition)
        if name in BUILT_IN and definition.rules == FULL and self.rules in (LEARN, LEARN_FULL):
            definition = replace(definition, rules=LEARN_FULL)
        use = definition.segmentation
        use = self.settings.segmentation if use is True else use
        sides: dict[str, Form] = {
            "en": (self._reordering(definition),) if definition.rules else (),
            "vi": (Change(SEGMENT),) if use == "words" else (),
        }
        folder = definition.file.parent
        options = parse_options(definition.moses_options, folder)
        # A project that moves as a whole keeps this, and so the names of its commands' work.
        place = os.path.relpath(folder.resolve(), self.sources.folder.resolve())
        return System(
            source=sides[self.settings.source] + _filtering(definition.source_command, place),
            target=sides[self.settings.target] + _filtering(definition.target_command, place),
            guided=use == "links",
            undoing=_filtering(definition.output_command, place),
            lm_texts=tuple(self._lm_text(folder / path) for path in definition.lm_text),
            moses_options=definition.moses_options.strip(),
            folder=str(folder),
            defined_in=definition.file.name and str(Path(place, definition.file.name)),
            training_key=options.training_key and digest_text([options.training_key]),
        )

    def with_encodings(self, system: System) -> System:
        """Move the commands that a system's `output-command` undoes to after masking."""
        undoing = system.undoing + system.output_steps
        if not undoing:
            return system
        source, encoding = _without_command(system.source + system.source_encoding)
        lines = probe = [_PROBES[self.settings.source]]
        for change in encoding and encoding + undoing:
            lines = list(Command.in_folder(change.argument, system.folder).between_values(lines))
        if lines != probe:
            source, encoding = source + encoding, ()
        target, target_encoding = _without_command(system.target + system.target_encoding)
        return replace(
            system,
            source=source,
            target=target,
            source_encoding=encoding,
            target_encoding=target_encoding,
            undoing=undoing,
            output_steps=(),
        )

    def add_commands(self, name: str, system: System, engine: str) -> None:
        """Check what a system runs, and add the files that hold its commands and options."""
        if system.is_trained:
            tuning, options = self.settings.tuning_rounds > 0, system.moses_options
            get_engine(engine).check(tuning=tuning, moses_options=options, folder=system.folder)
        for step in system.commands:
            self.sources.contents[step.name] = script_lines(step.argument, system.folder).copy
        if system.moses_options:
            parsed = parse_options(system.moses_options, system.folder)
            lines = [f"# Its files: {digest_files(parsed.files)}", parsed.text(self.sources.folder)]
            self.sources.contents[f"{name}.moses-options"] = lines.copy

    def _reordering(self, definition: Definition) -> Change:
        if self.settings.source != "en":
            raise MosesprepError("transfer rules need English as the source")
        rules, file = self.rules, self.rule_file
        if isinstance(definition.rules, str):
            rules = definition.rules
            file = None if rules in RULE_SOURCES else definition.file.parent / rules
        if not file and rules in (LEARN, LEARN_FULL):
            return Change(REORDER, rules.replace("-", ""), rules)  # A hyphen parts two forms.
        lines = _rule_lines(file or rules)
        key = digest_text(lines) if file else rules.removeprefix(RULE_SOURCES[0])
        step = Change(REORDER, key, rules)
        self.sources.contents[step.name] = lines.copy
        return step

    def _lm_text(self, path: Path) -> str:
        name = f"lm_{digest_files([existing(path)])}"
        self.sources.add_texts([f"{name}.{self.settings.target}"], Corpus((path,)))
        return name

    def _outside_system(self, name: str, definition: Definition) -> System:
        paths = [existing(definition.file.parent / path) for path in definition.output]
        tests = self.sources.data.tests
        if len(paths) > len(tests):
            raise MosesprepError(f"it has {len(paths)} outputs, for {len(tests)} test sets")
        translated = []
        for path, test in zip(paths, tests, strict=False):
            sentences, lines = self._test_sentences(test), list(read_lines(path))
            if len(lines) < len(sentences) or any(map(str.strip, lines[len(sentences) :])):
                raise MosesprepError(
                    f"{path} has {len(lines)} lines, but the test set has {len(sentences)}"
                )
            self.sources.contents[f"{name}.{test}.out"] = lines[: len(sentences)].copy
            self.sources.paths.append(path)
            translated.append(sentences)
        return System(outputs=tuple(map(str, paths)), tests_digest=digest_tests(translated))

    def _test_sentences(self, test: str) -> list[str]:
        name = f"{test}.{self.settings.source}"
        if test not in self.sources.data.held_out:
            return list(self.sources.lines(name))
        path = self.sources.folder / "raw" / name
        if not path.exists():
            raise MosesprepError(
                f"its output needs a known test set; give --test, or let a first run make {path}"
            )
        return list(read_lines(path))


def digest_tests(tests: Iterable[Iterable[str]]) -> str:
    """Digest the source sentences of test sets."""
    return digest_text(chain.from_iterable(tests))


def _rule_lines(rules: Path | str) -> list[str]:
    """Spell out the rules of a file, or of a named set, with all that they include."""
    from mosesprep.reorder.rule_file import format_rules, load_rules

    if isinstance(rules, Path) and not rules.is_file():
        choices = ", ".join(RULE_SOURCES)
        raise MosesprepError(f"there is no {rules}; rules are a file or one of {choices}")
    return list(format_rules(load_rules(rules)))


def _filtering(command: str, place: str) -> Form:
    if not command.strip():
        return ()
    return (Change(FILTER, digest_text([place, command]), command),)


def _without_command(form: Form) -> tuple[Form, Form]:
    """Part a side's steps from the user's command that may end them."""
    return (form[:-1], form[-1:]) if form and form[-1].kind == FILTER else (form, ())
