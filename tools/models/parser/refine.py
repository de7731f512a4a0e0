"""Mend the teacher's weak spots in the labelled trees, for a last, short round of training.

python -m tools.models.parser.refine build/parser/trees build/parser/refined

spaCy takes the words of a heading for names, which teaches a caseless parser that any bare phrase
is a name, and it often takes a question's "did" for the main verb. Such lines are dropped. Bare
phrases and questions are built from the trees of statements, which it parses well.
"""

import gc
import random
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from mosesprep.cli.options import INPUT_FOLDER, OUTPUT_FOLDER
from mosesprep.english.parses import RELATIONS, TAGS, Parses
from tools.models.parser.label import load_trees, save_trees

PHRASE_SHARE = 0.03
DO = {"did": "VBD", "does": "VBZ", "do": "VBP"}


class Word(NamedTuple):
    text: str
    tag: str
    relation: str
    name: int
    """Unique in its sentence, so that words can move."""
    head: int
    """The name of its head, or -1."""


Tree = list[Word]


def read_trees(path: Path) -> Iterator[Tree]:
    lines, parses = load_trees(path)
    for line, (start, end) in zip(lines, pairwise(parses.offsets), strict=True):
        tags = [TAGS[tag] for tag in parses.tags[start:end].tolist()]
        relations = [RELATIONS[relation] for relation in parses.relations[start:end].tolist()]
        heads = parses.heads[start:end].tolist()
        yield list(map(Word, line, tags, relations, range(len(line)), heads))


def write_trees(path: Path, trees: list[Tree]) -> None:
    tag_numbers, relation_numbers = ({x: n for n, x in enumerate(xs)} for xs in (TAGS, RELATIONS))
    rows = []
    for tree in trees:
        places = {word.name: place for place, word in enumerate(tree)} | {-1: -1}
        rows += [(tag_numbers[w.tag], places[w.head], relation_numbers[w.relation]) for w in tree]
    offsets = np.array([0, *accumulate(map(len, trees))], np.int64)
    lines = [[word.text for word in tree] for tree in trees]
    save_trees(path, lines, Parses(offsets, *np.array(rows, np.int32).T))


def is_heading(tree: Tree) -> bool:
    long_words = [word.text for word in tree if len(word.text) > 3 and word.text.isalpha()]
    return tree[-1].tag not in (".", "''") and all(text[0].isupper() for text in long_words)


def is_misread_question(tree: Tree) -> bool:
    """Tell whether "did", "does" or "do" stands before a subject, but is no auxiliary."""
    if tree[-1].text != "?":
        return False
    for word in tree:
        if word.text.lower() in DO:
            return word.relation != "aux"
        if word.tag.startswith(("VB", "MD", "PRP")):
            break
    return False


def subtree(tree: Tree, top: Word) -> Tree:
    """Return the words of a projective subtree."""
    start = end = top.name
    while (left := next((w.name for w in tree[:start] if w.head == start), None)) is not None:
        start = left
    while (right := next((w.name for w in tree[:end:-1] if w.head == end), None)) is not None:
        end = right
    return tree[start : end + 1]


def as_root(words: Tree, top: Word) -> Tree:
    return [w._replace(head=-1, relation="ROOT") if w.name == top.name else w for w in words]


def bare_phrases(tree: Tree, chance: random.Random) -> Iterator[Tree]:
    for word in tree:
        if word.relation in ("nsubj", "dobj", "pobj", "attr") and chance.random() < PHRASE_SHARE:
            words = subtree(tree, word)
            if word.tag.startswith("NN") and len(words) <= 12:
                yield as_root(words, word)
    if tree[-1].text == "." and len(tree) > 2 and chance.random() < PHRASE_SHARE:
        stop = tree[-1].name
        if tree[-1].head != -1 and all(word.head != stop for word in tree):
            yield tree[:-1]


def questions(tree: Tree, chance: random.Random) -> Iterator[Tree]:
    """From "the dog will bite him", make "whom did the dog bite ?" and its like."""
    for verb in tree:
        if verb.tag != "VB" or verb.text.lower() in ("be", "'s"):
            continue
        parts = [word for word in tree if word.head == verb.name]
        subjects = [w for w in parts if w.relation == "nsubj" and w.name < verb.name]
        if not subjects or not subjects[0].tag.startswith("NN"):
            continue
        subject = subtree(tree, subjects[0])
        objects = [w for w in parts if w.relation == "dobj" and w.name > verb.name]
        others = [w for w in parts if w.relation in ("prt", "prep") and w.name > verb.name]
        if objects and chance.random() < 0.7:
            asking = [Word(chance.choice(["what", "what", "who", "whom"]), "WP", "dobj", -2, 0)]
        else:
            others = sorted(others + objects, key=lambda word: word.name)
            adverb = chance.choice(["when", "where", "why", "how", ""])
            asking = [Word(adverb, "WRB", "advmod", -2, 0)] if adverb else []
        do = chance.choice(["did", "do" if subjects[0].tag.endswith("S") else "does"])
        opening = [w._replace(head=verb.name) for w in [*asking, Word(do, DO[do], "aux", -3, 0)]]
        rest = [word for top in others[: chance.randint(1, 3)] for word in subtree(tree, top)]
        if len(subject) <= 8 and len(rest) <= 12:
            mark = Word("?", ".", "punct", -4, verb.name)
            yield as_root([*opening, *subject, verb, *rest, mark], verb)


@click.command(help=__doc__)
@click.argument("trees", type=INPUT_FOLDER)
@click.argument("output", type=OUTPUT_FOLDER)
def main(trees: Path, output: Path) -> None:
    gc.disable()  # Millions of words, and no cycles among them.
    chance = random.Random(0)
    built: list[Tree] = []
    for path in sorted(trees.glob("*.npz")):
        kept = [t for t in read_trees(path) if not (is_heading(t) or is_misread_question(t))]
        write_trees(output / path.name, kept)
        for tree in kept:
            built += [*bare_phrases(tree, chance), *questions(tree, chance)]
    write_trees(output / "built.npz", built)
    print(f"built {len(built):,} phrases and questions")


if __name__ == "__main__":
    main()
