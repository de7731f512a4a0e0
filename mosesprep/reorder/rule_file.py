"""Read, check and write rule files, whose format docs/rules.md defines."""

import logging
import re
import textwrap
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from typing import cast, get_args

from mosesprep.english.parses import RELATIONS, TAGS
from mosesprep.english.trees import HEAD_LABEL, TreeKind
from mosesprep.errors import MosesprepError
from mosesprep.reorder.analysis.words import form_of
from mosesprep.reorder.rule_sources import HEADER, SHIPPED, Line, source_lines, with_includes
from mosesprep.reorder.rules import (
    ATTRIBUTE_DOMAINS,
    CLOSED_DOMAINS,
    NO_NODE_LABEL,
    ROLES,
    Action,
    Condition,
    Rule,
    RuleSet,
)
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import write_lines

log = logging.getLogger(__name__)

FORMAT_VERSION = 1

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
    Action.DO_NOT_DELETE: "do not delete node",
    Action.LEMMATIZE: "lemmatize node",
    Action.DO_NOT_LEMMATIZE: "do not lemmatize node",
    Action.SPLIT: "split node",
    Action.DO_NOT_SPLIT: "do not split node",
    Action.MARK: "mark node with WORD",
    Action.DO_NOT_MARK: "do not mark node",
    Action.REPLACE: "replace node with WORD",
    Action.DO_NOT_REPLACE: "do not replace node",
}
_LIST_ATTRIBUTES = {"list": "word", "last-list": "last"}
_LIST_SPELLINGS = {attribute: name for name, attribute in _LIST_ATTRIBUTES.items()}
_ACTIONS = {text: action for action, text in _ACTION_TEXTS.items()}
_PARSER_NAMES = {"label": (*RELATIONS, HEAD_LABEL, NO_NODE_LABEL), "tag": TAGS}
# Rules that were learned from a file of trees may name these, and still serve the shipped parser.
_OTHER_TREES = """clf cop discourse dislocated fixed flat goeswith infmod iobj list mwe obj obl
orphan partmod reparandum vocative vmod GW NIL"""


def load_rules(source: PathLike | None = None, tree_kind: TreeKind = "dependency") -> RuleSet:
    """Read a rule file, or the set that one of `NAMED_SETS` names. None is `SHIPPED`."""
    rule_set = _parse(source_lines(source or SHIPPED, tree_kind), str(source))
    if rule_set.tree_kind != tree_kind:
        raise MosesprepError(
            f"{source} needs {rule_set.tree_kind} trees, but these are {tree_kind} trees; "
            "--trees names the format of a file of trees"
        )
    return rule_set


def parse_rules(lines: Iterable[str], name: str = "rules") -> RuleSet:
    """Read the lines of the rule file `name`. A mistake raises with its line number."""
    return _parse(with_includes(lines, name), name)


def _parse(lines: Iterable[Line], name: str) -> RuleSet:
    reader = _Reader()
    files = {}
    for line in lines:
        files[line.file] = True
        try:
            if line.words:
                reader.read(line)
        except MosesprepError as error:
            raise MosesprepError(f"{line.place}: {error}") from None
    if reader.tree_kind is None:
        raise MosesprepError(
            f"{name} must start with the lines '{HEADER} {FORMAT_VERSION}' and 'trees dependency'"
        )
    classes: dict[str, list[str]] = {}
    for word, class_name in reader.class_of.items():
        classes.setdefault(class_name, []).append(word)
    members = {class_name: tuple(words) for class_name, words in classes.items()}
    rules = tuple(_resolved(rule, members, reader.lists) for rule in reader.rules)
    return RuleSet(reader.tree_kind, members, rules, tuple(files), reader.expands, reader.lists)


def _resolved(rule: Rule, classes: Container[str], lists: Mapping[str, tuple[str, ...]]) -> Rule:
    """Check the classes that a rule names, and give it the words of its lists."""
    conditions = list(rule.conditions)
    for place, condition in enumerate(conditions):
        named = condition.values if ATTRIBUTE_DOMAINS[condition.attribute] == "class" else ()
        if missing := [name for name in named if name not in classes]:
            raise MosesprepError(f"{rule.place}: no class line defines {missing[0]!r}")
        if missing := [name for name in condition.lists if name not in lists]:
            raise MosesprepError(f"{rule.place}: no list line defines {missing[0]!r}")
        if condition.lists:
            words = tuple(word for name in condition.lists for word in lists[name])
            conditions[place] = condition._replace(values=words)
    return replace(rule, conditions=tuple(conditions))


class _Reader:
    """What the lines so far have said."""

    def __init__(self) -> None:
        self.has_header = False
        self.tree_kind: TreeKind | None = None
        self.stage = ""
        self.expands = False
        self.class_of: dict[str, str] = {}
        self.lists: dict[str, tuple[str, ...]] = {}
        self.rules: list[Rule] = []

    def read(self, line: Line) -> None:
        match line.words:
            case [header, version] if header == HEADER and version.isdecimal():
                if version != str(FORMAT_VERSION):
                    raise MosesprepError(f"format {version} is unknown; upgrade mosesprep")
                self.has_header = True
            case _ if not self.has_header:
                raise MosesprepError(f"a rule file starts with '{HEADER} {FORMAT_VERSION}'")
            case ["trees", kind] if kind in get_args(TreeKind):
                if self.tree_kind not in (None, kind):
                    raise MosesprepError(f"the rules before these need {self.tree_kind} trees")
                self.tree_kind = cast(TreeKind, kind)
            case [first, *_] if first == "trees" or self.tree_kind is None:
                raise MosesprepError("expected 'trees dependency' or 'trees constituency'")
            case ["expand", "contractions"]:
                self.expands = True
            case ["stage", stage]:
                self.stage = stage
            case ["class", class_name, *members]:
                self._add_class(class_name.removesuffix(":"), members)
            case ["list", name, *members]:
                name, forms = name.removesuffix(":"), map(form_of, members)
                self.lists[name] = (*self.lists.get(name, ()), *forms)
            case _:
                self.rules.append(self._read_rule(line))

    def _add_class(self, name: str, members: list[str]) -> None:
        for word in map(form_of, members):
            if self.class_of.setdefault(word, name) != name:
                raise MosesprepError(f"{word!r} is in class {self.class_of[word]} already")

    def _read_rule(self, line: Line) -> Rule:
        words, inserted = line.words, ""
        at = 1 if words[0] == "insert" else words.index("with") + 1 if "with" in words else 0
        if 0 < at < len(words):
            inserted, words = words[at], [*words[:at], "WORD", *words[at + 1 :]]
        end = words.index("if") if "if" in words else len(words)
        action = _ACTIONS.get(" ".join(word for word in words[:end] if word != "every"))
        if action is None or end >= len(words) - 1:
            raise MosesprepError(
                f"expected an action, 'if' and conditions, not {' '.join(words)[:60]!r}; "
                f"the actions are: {', '.join(_ACTIONS)}"
            )
        conditions = tuple(_read_condition(text, action) for text in words[end + 1 :])
        repeats = "every" in words[:end]
        return Rule(action, conditions, repeats, inserted, self.stage, line.note, line.place)


def _read_condition(text: str, action: Action) -> Condition:
    parts = _CONDITION.fullmatch(text)
    if parts is None or "" in parts[4].split("|"):
        raise MosesprepError(
            f"expected a condition such as node.tag=NN|NNS, without spaces, not {text[:40]!r}"
        )
    role, attribute, relation, values = parts[1], parts[2], parts[3], parts[4].split("|")
    absent = ("via",) * (not action.crosses_levels) + ("anchor", "beyond") * (not action.moves)
    _check_choice("this action's role", role, [name for name in ROLES if name not in absent])
    _check_choice("attribute", attribute, [*ATTRIBUTE_DOMAINS, *_LIST_ATTRIBUTES])
    if attribute in _LIST_ATTRIBUTES:
        return Condition(role, _LIST_ATTRIBUTES[attribute], (), relation == "!=", tuple(values))
    domain = ATTRIBUTE_DOMAINS[attribute]
    if domain == "word":
        values = list(map(form_of, values))
    for value in values if domain in CLOSED_DOMAINS else ():
        _check_choice(attribute, value, list(CLOSED_DOMAINS[domain]))
    return Condition(role, attribute, tuple(values), relation == "!=")


def _check_choice(what: str, given: str, choices: list[str]) -> None:
    if given not in choices:
        raise MosesprepError(f"{what} cannot be {given!r}; choose from {', '.join(choices)}")


def check_names(rule_set: RuleSet) -> None:
    """Find the misspelt labels and tags of rules that will meet the shipped parser's trees.

    A name that leaves its rule nothing to match is an error. In a rule that can still fire, it is
    a warning.
    """
    for rule in rule_set.rules if rule_set.tree_kind == "dependency" else ():
        for condition in rule.conditions:
            unknown = _unknown_values(condition)
            if not unknown:
                continue
            domain = ATTRIBUTE_DOMAINS[condition.attribute]
            message = (
                f"{rule.place}: the parser has no {domain} {unknown[0]!r}; "
                f"the nearest is {_nearest(unknown[0], _PARSER_NAMES[domain])!r}"
            )
            if len(unknown) == len(condition.values) and not condition.negated:
                raise MosesprepError(message)
            log.warning(message)


def _unknown_values(condition: Condition) -> list[str]:
    names = _PARSER_NAMES.get(ATTRIBUTE_DOMAINS[condition.attribute], condition.values)
    return [name for name in condition.values if name not in (*names, *_OTHER_TREES.split())]


def _nearest(name: str, names: tuple[str, ...]) -> str:
    by_lower_case = {known.lower(): known for known in names}
    anagrams = [known for known in by_lower_case if sorted(known) == sorted(name.lower())]
    return by_lower_case[get_close_matches(name.lower(), anagrams or by_lower_case, 1, 0)[0]]


def format_rule(rule: Rule) -> str:
    """A rule's line, without its comment."""
    action = _ACTION_TEXTS[rule.action].replace("node", "every node" if rule.repeats else "node")
    conditions = map(_format_condition, rule.conditions)
    return " ".join([action.replace("WORD", rule.word), "if", *conditions])


def _format_condition(test: Condition) -> str:
    attribute = _LIST_SPELLINGS[test.attribute] if test.lists else test.attribute
    values = (value.replace("|", "&#124;") for value in test.lists or test.values)
    return f"{test.role}.{attribute}{'!=' if test.negated else '='}{'|'.join(values)}"


def format_rules(rule_set: RuleSet, comment: str = "") -> Iterator[str]:
    """The lines of a rule file, with `comment` below its header."""
    yield f"{HEADER} {FORMAT_VERSION}"
    yield f"trees {rule_set.tree_kind}"
    yield from (f"# {line}".rstrip() for line in comment.splitlines())
    yield from ["", "expand contractions"] * rule_set.expands
    for keyword, groups in (("class", rule_set.classes), ("list", rule_set.lists)):
        for name, members in groups.items():
            yield ""
            for words in textwrap.wrap(" ".join(members), 80, break_on_hyphens=False):
                yield f"{keyword} {name}: {words}"
    for stage, rules in groupby(rule_set.rules, lambda rule: rule.stage):
        yield from ["", f"stage {stage}"] if stage else [""]
        yield from (format_rule(rule) + f"  # {rule.note}" * bool(rule.note) for rule in rules)


def write_rules(path: PathLike, rule_set: RuleSet, comment: str = "") -> None:
    """Write a file that `load_rules` reads."""
    write_lines(path, format_rules(rule_set, comment))
