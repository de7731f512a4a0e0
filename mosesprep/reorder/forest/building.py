"""Build the node table of a batch from its trees, with the attributes that rules test."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from mosesprep.english.trees import HEAD_LABEL, Trees
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, Vocabulary, offsets_of
from mosesprep.kernels.jit import lean_kernel
from mosesprep.reorder.analysis.doubts import doubtful_phrases
from mosesprep.reorder.analysis.grammar import Grammar
from mosesprep.reorder.analysis.protection import protected_spans
from mosesprep.reorder.analysis.words import Words
from mosesprep.reorder.forest import nodes as column
from mosesprep.reorder.forest.candidates import REACH
from mosesprep.reorder.forest.grouping import protect
from mosesprep.reorder.forest.inflection import permit_edits
from mosesprep.reorder.forest.nodes import (
    END,
    HEAD_WORD,
    LABEL,
    LAST_CHILD,
    PARENT,
    RIGHT,
    START,
    attach,
)
from mosesprep.reorder.rules import (
    ATTRIBUTE_DOMAINS,
    CLOSED_DOMAINS,
    GRAMMAR_ATTRIBUTES,
    NO_NODE_LABEL,
    Action,
    RuleSet,
)
from mosesprep.reorder.sentence import Sentence

# The attributes by which a rule's matches are looked up.
INDEXED_COLUMNS = (
    LABEL,
    column.TAG,
    column.WORD,
    column.CLASS,
    column.FIRST,
    column.LAST,
    column.CLAUSE,
)

# Symbols of the closed domains, in the order of CLOSED_DOMAINS.
_SIZE_SYMBOLS = np.array([0, 1, 2, 3, 3, 4, 4, 4, 4, 5], np.int32)
_LEFT, _HEAD, _RIGHT = 1, 2, 3
_STATEMENT = 1


class Symbols:
    """Numbers for the values that rules can name, domain by domain. 0 is any other value."""

    def __init__(self, rule_set: RuleSet) -> None:
        self.domains = {
            domain: Vocabulary(["", *CLOSED_DOMAINS.get(domain, ())])
            for domain in [*ATTRIBUTE_DOMAINS.values(), "inserted"]
        }
        self.add("label", [NO_NODE_LABEL])
        self.add("class", rule_set.classes)
        self.add("word", [NO_NODE_LABEL])
        self.tested = {test.attribute for rule in rule_set.rules for test in rule.conditions}
        """The attributes that a forest must have."""
        self.tree_kind, self.expands = rule_set.tree_kind, rule_set.expands
        self.inflects = any(rule.action >= Action.LEMMATIZE for rule in rule_set.rules)
        self.inflects |= self.expands or "number" in self.tested
        """Whether a forest must tell which words have a lemma, and so on."""
        self.classes: Mapping[str, Sequence[str]] = rule_set.classes
        self.class_of = {
            word: self.domains["class"][name]
            for name, members in rule_set.classes.items()
            for word in members
        }
        for rule in rule_set.rules:
            self.add("inserted", [rule.word])
            for condition in rule.conditions:
                self.add(ATTRIBUTE_DOMAINS[condition.attribute], condition.values)

    def add(self, domain: str, names: Iterable[str]) -> list[int]:
        """Number `names`, new ones too."""
        return [self.domains[domain][name] for name in names]

    def look_up(self, domain: str, names: Iterable[str]) -> Ints:
        """The numbers of `names`; 0 for those that have none."""
        return np.fromiter(map(self.domains[domain].get, names, repeat(0)), np.int32)


class Forest(NamedTuple):
    """A batch of trees that rules can rewrite, an index of its nodes, and room for a search."""

    nodes: Ints
    offsets: Longs
    """The sentences' word offsets."""
    starts: Longs
    """The nodes with symbol `s` in `INDEXED_COLUMNS[c]` are at `starts[c, s]:starts[c, s + 1]`"""
    postings: Ints
    """... of row `c` of this array."""
    matches: Ints
    """Rows of (phrase, node, anchor), as the last search left them."""
    seen: Ints
    """For each phrase, the number of the search that last tried it; entry 0 counts searches."""
    anchors: Ints


def build_forest(
    sentences: Sequence[Sentence], trees: Trees, words: Words, symbols: Symbols
) -> Forest:
    """Link the nodes of `trees`, group the protected spans, and describe every node."""
    if trees.kind != symbols.tree_kind:
        raise MosesprepError(
            f"the rules need {symbols.tree_kind} trees, but these are {trees.kind} trees"
        )
    if symbols.inflects:
        trees = _with_phrases_for_lone_words(trees)
    spans = protected_spans(sentences, words, symbols.classes)
    if trees.doubts is not None and len(words.forms):  # Trees from elsewhere are taken on trust.
        spans = np.concatenate([spans, doubtful_phrases(words)])
    used = len(trees.parents) + 1
    nodes = np.zeros((used + len(spans), column.COLUMNS), np.int32)
    nodes[0, LABEL] = symbols.domains["label"][NO_NODE_LABEL]
    nodes[1:used, LABEL] = symbols.look_up("label", trees.label_names)[trees.labels]
    nodes[1:used, HEAD_WORD] = trees.head_words
    _link(nodes, trees.parents, len(words.forms))
    nodes = nodes[: protect(nodes, used, spans, words.traits)]

    asks = offsets_of(words.has_form(["?"]))[words.offsets]
    class_of = symbols.class_of.get
    _describe(
        nodes,
        symbols.look_up("word", words.form_names)[words.forms],
        symbols.look_up("tag", words.tag_names)[words.tags],
        np.array([class_of(form, 0) for form in words.form_names], np.int32)[words.forms],
        np.repeat(np.diff(asks) > 0, np.diff(words.offsets)).astype(np.int32),
    )
    if symbols.inflects:
        permit_edits(nodes, sentences, words)
    _describe_grammar(nodes, words, symbols)
    index = _index(nodes, max(map(len, symbols.domains.values())))
    matches = np.empty((len(nodes) - len(words.forms), 3), np.int32)
    seen, anchors = np.zeros(len(nodes), np.int32), np.empty(REACH, np.int32)
    return Forest(nodes, words.offsets, *index, matches, seen, anchors)


def _describe_grammar(nodes: Ints, words: Words, symbols: Symbols) -> None:
    if attributes := symbols.tested.intersection(GRAMMAR_ATTRIBUTES):
        flags = nodes[1 : len(words.forms) + 1, column.FLAGS]
        grammar = Grammar(words, flags & column.CAN_LEMMATIZE != 0)
        heads = nodes[1:, HEAD_WORD].astype(np.intp)
        for attribute in attributes:
            names, values = grammar.values(attribute)
            found = symbols.look_up(ATTRIBUTE_DOMAINS[attribute], names).take(values)
            nodes[1:, column.COLUMN_OF[attribute]] = found.take(heads)


def _with_phrases_for_lone_words(trees: Trees) -> Trees:
    """Rules act in phrases, and a line of one word has none."""
    lone = np.flatnonzero(trees.parents[: trees.offsets[-1]] < 0).astype(np.int32)
    parents = np.append(trees.parents, trees.parents[lone])
    labels = np.append(trees.labels, trees.labels[lone])
    parents[lone] = len(trees.parents) + np.arange(len(lone))
    if HEAD_LABEL in trees.label_names:
        labels[lone] = trees.label_names.index(HEAD_LABEL)
    head_words = np.append(trees.head_words, lone)
    return trees._replace(parents=parents, labels=labels, head_words=head_words)


@lean_kernel
def _link(nodes: Ints, parents: Ints, word_count: int) -> None:
    """Attach each node to its parent when the walk from the left first reaches it."""
    for word in range(word_count):
        node = word + 1
        nodes[node, START] = word
        while parents[node - 1] >= 0:
            parent = parents[node - 1] + 1
            sibling = nodes[parent, LAST_CHILD]
            attach(nodes, node, parent, sibling, RIGHT)
            if sibling:
                break
            nodes[parent, START] = word
            node = parent
    for word in range(word_count):
        node = word + 1
        nodes[node, END] = word + 1
        while nodes[nodes[node, PARENT], LAST_CHILD] == node:
            node = nodes[node, PARENT]
            nodes[node, END] = word + 1


@lean_kernel
def _describe(nodes: Ints, forms: Ints, tags: Ints, classes: Ints, in_question: Ints) -> None:
    # A line's last word is never deleted, nor a sealed node's, so that neither is left empty.
    for word in range(1, len(forms) + 1):
        nodes[word, column.FLAGS] |= column.CAN_DELETE
    for node in range(1, len(nodes)):
        head, first, last = nodes[node, HEAD_WORD], nodes[node, START], nodes[node, END] - 1
        nodes[node, column.WORD] = forms[head]
        nodes[node, column.TAG] = tags[head]
        nodes[node, column.CLASS] = classes[head]
        nodes[node, column.FIRST] = forms[first]
        nodes[node, column.FIRST_TAG] = tags[first]
        nodes[node, column.LAST] = forms[last]
        nodes[node, column.LAST_TAG] = tags[last]
        nodes[node, column.LAST_CLASS] = classes[last]
        nodes[node, column.SIZE] = _SIZE_SYMBOLS[min(last + 1 - first, len(_SIZE_SYMBOLS) - 1)]
        nodes[node, column.MOOD] = _STATEMENT + in_question[head]
        parent = nodes[node, PARENT]
        if not parent or nodes[node, column.FLAGS] & column.SEALED:
            nodes[last + 1, column.FLAGS] &= ~column.CAN_DELETE
        governor = nodes[parent, HEAD_WORD] if parent else head
        side = _LEFT if first < governor else _RIGHT
        nodes[node, column.SIDE] = _HEAD if head == governor else side


def _index(nodes: Ints, symbol_count: int) -> tuple[Longs, Ints]:
    """Sort the nodes by each indexed column."""
    starts = np.empty((len(INDEXED_COLUMNS), symbol_count + 1), np.int64)
    postings = np.empty((len(INDEXED_COLUMNS), len(nodes) - 1), np.int32)
    for row, indexed in enumerate(INDEXED_COLUMNS):
        symbols = nodes[1:, indexed].astype(np.min_scalar_type(symbol_count))  # For a radix sort.
        starts[row] = offsets_of(np.bincount(symbols, minlength=symbol_count))
        postings[row] = np.argsort(symbols, kind="stable") + 1
    return starts, postings
