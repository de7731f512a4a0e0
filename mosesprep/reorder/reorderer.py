"""Put English words in Vietnamese order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, Protocol

import numpy as np

from mosesprep.english.parses import Parses
from mosesprep.english.trees import TreeKind, Trees, dependency_trees
from mosesprep.reorder.analysis.contractions import expand
from mosesprep.reorder.analysis.words import read_words, surface
from mosesprep.reorder.forest.building import Forest, Symbols, build_forest
from mosesprep.reorder.forest.inflection import respelled
from mosesprep.reorder.forest.matching import apply_rules, compile_rules
from mosesprep.reorder.forest.nodes import MOST_LEAVES, read_leaves
from mosesprep.reorder.reading import read_sentence
from mosesprep.reorder.rule_file import check_names, load_rules
from mosesprep.reorder.rule_sources import NAMED_SETS
from mosesprep.reorder.rules import RuleSet
from mosesprep.reorder.sentence import Sentence
from mosesprep.text.escaping import escape as escape_text
from mosesprep.text.files.atomic import PathLike

# Large enough to spread the cost of a call, small enough to stay in the processor's cache.
BATCH_LINES = 500


class DependencyParser(Protocol):
    """The shipped parser, spaCy, or any other with spaCy's English labels."""

    def parse(self, sentences: Sequence[Sequence[str]]) -> Parses:
        """One projective tree for each list of tokens."""


class Reordered(NamedTuple):
    """One line after reordering."""

    text: str
    order: list[int]
    """For each word of `text`, its 0-based position in the input's tokens. Markup takes none.

    An inserted word or a marker has -1, and each part of a split compound has that of the whole.
    """


def read_sentences(
    lines: Iterable[str], *, tokenized: bool = False, escape: bool = False, rejoin: bool = True
) -> list[Sentence]:
    """Split lines into tokens and markup, normalising and tokenising unless `tokenized`.

    Without `rejoin` each token keeps its position, as word links need.
    """
    if tokenized:
        spell = escape_text if escape else None
        return [read_sentence(line, spell, rejoin=rejoin) for line in lines]
    from mosesprep.english.tokens import tokenize
    from mosesprep.text.normalize import normalize

    def prepare(text: str) -> str:
        tokens = tokenize(normalize(text))
        return escape_text(tokens) if escape else tokens

    return [read_sentence(line, prepare, rejoin=rejoin) for line in lines]


class Reorderer:
    """Applies transfer rules to English text or trees.

    `rules` is a rule set, a file, or "shipped" (the default), "full" or "baseline". Text is parsed
    by `parser`, by default the shipped one. For `reorder_trees`, `tree_kind` says what will come.

    >>> Reorderer().reorder("She bought a big red car.")
    'She bought a car red big .'
    """

    def __init__(
        self,
        rules: RuleSet | PathLike | None = None,
        parser: DependencyParser | None = None,
        *,
        tree_kind: TreeKind = "dependency",
    ) -> None:
        self.rules = rules if isinstance(rules, RuleSet) else load_rules(rules, tree_kind)
        self.symbols = Symbols(self.rules)
        self.program = compile_rules(self.rules.rules, self.symbols)
        self._parser = parser
        self._has_own_file = not isinstance(rules, RuleSet) and rules not in (None, *NAMED_SETS)

    def reorder(self, line: str, *, tokenized: bool = False, escape: bool = False) -> str:
        """Reorder one line. With `tokenized`, it is not tokenised again."""
        if not isinstance(line, str):
            raise TypeError(f"expected one line, not {type(line).__name__}; see reorder_lines")
        return self.reorder_lines([line], tokenized=tokenized, escape=escape)[0]

    def reorder_lines(
        self, lines: Iterable[str], *, tokenized: bool = False, escape: bool = False
    ) -> list[str]:
        """Reorder many lines, far faster than one by one."""
        return [text for text, _ in self.stream(lines, tokenized=tokenized, escape=escape)]

    def stream(
        self, lines: Iterable[str], *, tokenized: bool = False, escape: bool = False
    ) -> Iterator[Reordered]:
        """Yield each line reordered, with its order, in constant memory."""
        if isinstance(lines, str):
            raise TypeError("expected lines, not one string; see reorder")
        remaining = iter(lines)
        while batch := list(islice(remaining, BATCH_LINES)):
            sentences = read_sentences(batch, tokenized=tokenized, escape=escape)
            yield from self.reorder_trees(sentences, self.parse(sentences))

    def parse(self, sentences: Sequence[Sentence]) -> Trees:
        """Parse the words alone, without markup or further factors."""
        if self._parser is None:
            from mosesprep.english.parser import Parser

            if self._has_own_file:
                check_names(self.rules)
            self._parser = Parser.load()
        plain = [
            list(map(surface, tokens)) if "|" in "".join(tokens) else tokens
            for tokens, *_ in sentences
        ]
        return dependency_trees(self._parser.parse(plain))

    def reorder_trees(self, sentences: Sequence[Sentence], trees: Trees) -> list[Reordered]:
        """Reorder sentences that are parsed already."""
        forest = self.forest(sentences, trees)
        apply_rules(forest, self.program)
        return self.write(sentences, forest)

    def forest(
        self, sentences: Sequence[Sentence], trees: Trees, symbols: Symbols | None = None
    ) -> Forest:
        """The trees as the first rule meets them; `symbols` may extend the reorderer's own."""
        words = read_words([sentence.tokens for sentence in sentences], trees)
        words = expand(words) if self.rules.expands else words
        return build_forest(sentences, trees, words, symbols or self.symbols)

    def write(self, sentences: Sequence[Sentence], forest: Forest) -> list[Reordered]:
        """The lines that the forest's leaves spell now."""
        leaves = np.empty(MOST_LEAVES * len(forest.nodes), np.int32)
        ends = np.zeros_like(forest.offsets)
        read_leaves(forest.nodes, forest.offsets, leaves, ends)
        positions = leaves[: ends[-1]].tolist()
        rule_words = list(self.symbols.domains["inserted"])
        # Inserted word number n is leaf -n, so it is found from the end of a list.
        insertable = rule_words[:0:-1]
        if self.symbols.inflects:
            tokens = respelled(forest.nodes, sentences, rule_words)
            spellings = [tokens[start:end] for start, end in pairwise(forest.offsets.tolist())]
        else:
            spellings = [sentence.tokens for sentence in sentences]
        return [
            Reordered(*sentence.write(positions[start:end], spelled, insertable))
            for sentence, spelled, (start, end) in zip(
                sentences, spellings, pairwise(ends.tolist()), strict=True
            )
        ]
