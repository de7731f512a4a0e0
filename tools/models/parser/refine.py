"""Mend the weak spots of a folder of labelled trees, for a last round of training.

python -m tools.models.parser.refine build/parser/taught build/parser/refined

spaCy takes the words of a heading for names, and at times a question's auxiliary for its verb.
Such lines are dropped. The kinds of line that corpora lack are built from the trees of statements.
"""

import gc
import random
from itertools import islice
from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FOLDER, OUTPUT_FOLDER
from tools.models.parser.constructions import DO, build, paragraphs
from tools.models.parser.trees import Tree, read_trees, write_trees

STATEMENTS_A_PARAGRAPH = 80


def is_heading(tree: Tree) -> bool:
    long_words = [word.text for word in tree if len(word.text) > 3 and word.text.isalpha()]
    return tree[-1].tag not in (".", "''") and all(text[0].isupper() for text in long_words)


def is_misread_question(tree: Tree) -> bool:
    """Tell whether the auxiliary of "what did he say ?" or "what is it called ?" was missed."""
    if tree[-1].text != "?" or len(tree) < 2:
        return False
    if (tree[-2].tag, tree[-2].relation) == ("VBN", "acl"):
        return True
    for word in tree:
        if word.text.lower() in DO:
            return word.relation != "aux"
        if word.tag.startswith(("VB", "MD", "PRP")):
            break
    return False


@click.command(help=__doc__)
@click.argument("trees", type=INPUT_FOLDER)
@click.argument("output", type=OUTPUT_FOLDER)
def main(trees: Path, output: Path) -> None:
    gc.disable()  # Millions of words, and no cycles among them.
    chance = random.Random(0)
    statements: list[Tree] = []
    for path in sorted(trees.glob("*.npz")):
        kept = [t for t in read_trees(path) if not (is_heading(t) or is_misread_question(t))]
        write_trees(output / path.name, kept)
        statements += [tree for tree in kept if tree[-1].text == "."]
    built = [line for tree in statements for line in build(tree, chance)]
    built += islice(paragraphs(statements, chance), len(statements) // STATEMENTS_A_PARAGRAPH)
    write_trees(output / "built.npz", built)
    print(f"built {len(built):,} lines")


if __name__ == "__main__":
    main()
