"""Read and write rule files, whose format docs/rules.md defines."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import cast, get_args

from mosesprep.english.trees import TreeKind
from mosesprep.errors import MosesprepError
from mosesprep.model_file import shipped_model
from mosesprep.reorder.rules import (
    ATTRIBUTE_DOMAINS,
    CLOSED_DOMAINS,
    ROLES,
    Action,
    Condition,
    Rule,
    RuleSet,
)
from mosesprep.reorder.words import describe
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines

FORMAT_VERSION = 1
BASELINE = "baseline"
"""In place of a file's name: the fixed principles alone."""

_HEADER = "mosesprep-rules"
_COMMENT = re.compile(r"(?:^|\s)#")
_CONDITION = re.compile(r"([\w-]+)\.([\w-]+)(!?=)(.+)")
_ACTION_TEXTS = {
    Action.MOVE_BEFORE: "move node before anchor",
    Action.MOVE_AFTER: "move node after anchor",
    Action.RAISE_BEFORE: "raise node before anchor",
    Action.RAISE_AFTER: "raise node after anchor",
    Action.LOWER_BEFORE: "lower node before anchor",
    Action.LOWER_AFTER: "lower node after anchor",
    Action.INSERT_BEFORE: "insert WORD before node",
    Action.INSERT_AFTER: "insert WORD after node",
    Action.DELETE: "delete node",
}
_ACTIONS = {text: action for action, text in _ACTION_TEXTS.items()}


def load_rules(source: PathLike | None = None, tree_kind: TreeKind = "dependency") -> RuleSet:
    """Read a rule file for trees of that kind. None is the shipped default; see BASELINE too."""
    if source is None and tree_kind == "dependency":
        source = shipped_model("en-vi.rules")
    elif source is None or source == BASELINE:
        source = shipped_model(f"baseline-{tree_kind}.rules")
        classes = shipped_model("classes.rules")
        return parse_rules([*read_lines(source), *read_lines(classes)], str(source))
    rule_set = parse_rules(read_lines(source), str(source))
    if rule_set.tree_kind != tree_kind:
        raise MosesprepError(
            f"{source} needs {rule_set.tree_kind} trees, but these are {tree_kind} trees; "
            "--trees names the format of a file of trees"
        )
    return rule_set


def parse_rules(lines: Iterable[str], name: str = "rules") -> RuleSet:
    """Read the lines of a rule file. A mistake raises with its line number."""
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        text, *comment = _COMMENT.split(line, maxsplit=1)
        try:
            if text.strip():
                reader.read(text.split(), "".join(comment).strip(), number)
        except MosesprepError as error:
            raise MosesprepError(f"{name}, line {number}: {error}") from None
        for class_name in reader.pop_named_classes():
            reader.class_uses.setdefault(class_name, number)
    if reader.tree_kind is None:
        raise MosesprepError(
            f"{name} must start with the lines '{_HEADER} {FORMAT_VERSION}' and 'trees dependency'"
        )
    classes: dict[str, list[str]] = {}
    for word, class_name in reader.class_of.items():
        classes.setdefault(class_name, []).append(word)
    for class_name, number in reader.class_uses.items():
        if class_name not in classes:
            raise MosesprepError(f"{name}, line {number}: no class line defines {class_name!r}")
    members = {class_name: tuple(words) for class_name, words in classes.items()}
    return RuleSet(reader.tree_kind, members, tuple(reader.rules))


class _Reader:
    """What the lines so far have said."""

    def __init__(self) -> None:
        self.has_header = False
        self.tree_kind: TreeKind | None = None
        self.stage = ""
        self.class_of: dict[str, str] = {}
        self.class_uses: dict[str, int] = {}
        self.rules: list[Rule] = []
        self._named_classes: list[str] = []

    def pop_named_classes(self) -> list[str]:
        named, self._named_classes = self._named_classes, []
        return named

    def read(self, words: list[str], note: str, line: int) -> None:
        match words:
            case [header, version] if header == _HEADER and version.isdecimal():
                if version != str(FORMAT_VERSION):
                    raise MosesprepError(f"format {version} is unknown; upgrade mosesprep")
                self.has_header = True
            case _ if not self.has_header:
                raise MosesprepError(f"a rule file starts with '{_HEADER} {FORMAT_VERSION}'")
            case ["trees", kind] if kind in get_args(TreeKind):
                self.tree_kind = cast(TreeKind, kind)
            case [first, *_] if first == "trees" or self.tree_kind is None:
                raise MosesprepError("expected 'trees dependency' or 'trees constituency'")
            case ["stage", stage]:
                self.stage = stage
            case ["class", class_name, *members]:
                self._add_class(class_name.removesuffix(":"), members)
            case _:
                self.rules.append(replace(self._read_rule(words, note), line=line))

    def _add_class(self, name: str, members: list[str]) -> None:
        for word, _ in map(describe, members):
            if self.class_of.setdefault(word, name) != name:
                raise MosesprepError(f"{word!r} is in class {self.class_of[word]} already")

    def _read_rule(self, words: list[str], note: str) -> Rule:
        inserted = ""
        if words[0] == "insert" and len(words) > 1:
            inserted, words[1] = words[1], "WORD"
        end = words.index("if") if "if" in words else len(words)
        action = _ACTIONS.get(" ".join(word for word in words[:end] if word != "every"))
        if action is None or end >= len(words) - 1:
            raise MosesprepError(
                f"expected an action, 'if' and conditions, not {' '.join(words)[:60]!r}; "
                f"the actions are: {', '.join(_ACTIONS)}"
            )
        conditions = tuple(_read_condition(text, action) for text in words[end + 1 :])
        for condition in conditions:
            if ATTRIBUTE_DOMAINS[condition.attribute] == "class":
                self._named_classes += condition.values
        return Rule(action, conditions, "every" in words[:end], inserted, self.stage, note)


def _read_condition(text: str, action: Action) -> Condition:
    parts = _CONDITION.fullmatch(text)
    if parts is None or "" in parts[4].split("|"):
        raise MosesprepError(
            f"expected a condition such as node.tag=NN|NNS, without spaces, not {text[:40]!r}"
        )
    role, attribute, relation, values = parts[1], parts[2], parts[3], parts[4].split("|")
    absent = ("via",) * (not action.crosses_levels) + ("anchor", "beyond") * (not action.moves)
    _check_choice("this action's role", role, [name for name in ROLES if name not in absent])
    _check_choice("attribute", attribute, list(ATTRIBUTE_DOMAINS))
    domain = ATTRIBUTE_DOMAINS[attribute]
    if domain == "word":
        values = [describe(value)[0] for value in values]
    for value in values if domain in CLOSED_DOMAINS else ():
        _check_choice(attribute, value, list(CLOSED_DOMAINS[domain]))
    return Condition(role, attribute, tuple(values), relation == "!=")


def _check_choice(what: str, given: str, choices: list[str]) -> None:
    if given not in choices:
        raise MosesprepError(f"{what} cannot be {given!r}; choose from {', '.join(choices)}")


def format_rule(rule: Rule) -> str:
    """A rule's line, without its comment."""
    action = _ACTION_TEXTS[rule.action].replace("node", "every node" if rule.repeats else "node")
    conditions = [
        f"{condition.role}.{condition.attribute}{'!=' if condition.negated else '='}"
        + "|".join(value.replace("|", "&#124;") for value in condition.values)
        for condition in rule.conditions
    ]
    return " ".join([action.replace("WORD", rule.word), "if", *conditions])


def format_rules(rule_set: RuleSet, comment: str = "") -> Iterator[str]:
    """The lines of a rule file, with `comment` below its header."""
    yield f"{_HEADER} {FORMAT_VERSION}"
    yield f"trees {rule_set.tree_kind}"
    yield from (f"# {line}".rstrip() for line in comment.splitlines())
    for name, members in rule_set.classes.items():
        yield ""
        for words in textwrap.wrap(" ".join(members), 80, break_on_hyphens=False):
            yield f"class {name}: {words}"
    for stage, rules in groupby(rule_set.rules, lambda rule: rule.stage):
        yield from ["", f"stage {stage}"] if stage else [""]
        yield from (format_rule(rule) + f"  # {rule.note}" * bool(rule.note) for rule in rules)


def write_rules(path: PathLike, rule_set: RuleSet, comment: str = "") -> None:
    """Write a file that `load_rules` reads."""
    write_lines(path, format_rules(rule_set, comment))
