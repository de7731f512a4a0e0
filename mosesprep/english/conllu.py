"""Read dependency trees in CoNLL-U, with spaCy's labels or those of Universal Dependencies."""

from typing import NamedTuple

from mosesprep.english.projective import make_projective
from mosesprep.english.universal import convert_universal, penn_tag
from mosesprep.errors import MosesprepError
from mosesprep.text.formats.conllu import Word, read_conllu_words
from mosesprep.text.lines import Passage


class DependencyTree(NamedTuple):
    """One projective tree. Heads count from 0, and the root's is -1."""

    tokens: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]


def read_conllu(passage: Passage, name: str) -> DependencyTree:
    """Read one sentence of the file `name`."""
    words = read_conllu_words(passage, name)
    for word in words:
        if not word.head.isdecimal():
            raise MosesprepError(
                f"{name}, line {word.line}: expected the number of the word's head in column 7"
            )
    try:
        return _tree(words)
    except ValueError as error:
        raise MosesprepError(f"{name}, line {words[0].line}: this is no tree: {error}") from None


def _tree(words: list[Word]) -> DependencyTree:
    tokens = [word.form.replace(" ", "_") for word in words]
    tags = [penn_tag(word.universal_tag, word.specific_tag, word.features) for word in words]
    heads = make_projective([int(word.head) - 1 for word in words])
    relations = [word.relation for word in words]
    convert_universal(tokens, tags, heads, relations)
    return DependencyTree(tokens, tags, make_projective(heads), relations)
