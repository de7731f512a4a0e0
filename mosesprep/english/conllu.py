"""Read dependency trees in CoNLL-U.

Universal Dependencies are turned into spaCy's English scheme, so that one set of rules serves both.
"""

from typing import NamedTuple

from mosesprep.english.parses import TAGS
from mosesprep.english.projective import make_projective
from mosesprep.errors import MosesprepError
from mosesprep.text.formats.conllu import Word, read_conllu_words
from mosesprep.text.lines import Passage

# fmt: off
_PENN_TAGS = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "AUX": "VBZ", "CCONJ": "CC", "DET": "DT", "INTJ": "UH",
    "NOUN": "NN", "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "PUNCT": ".",
    "SCONJ": "IN", "VERB": "VB", "X": "XX",
}
# The last row is from the older Stanford scheme.
_RELATIONS = {
    "obj": "dobj", "iobj": "dative", "nmod:poss": "poss", "det:poss": "poss", "obl": "npadvmod",
    "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass",
    "acl:relcl": "relcl", "compound:prt": "prt", "det:predet": "predet", "cc:preconj": "preconj",
    "nmod:tmod": "npadvmod", "nmod:npmod": "npadvmod", "nmod:unmarked": "npadvmod",
    "obl:agent": "agent", "discourse": "intj", "vocative": "npadvmod", "root": "parataxis",
    "nn": "compound", "num": "nummod", "possessive": "case", "tmod": "npadvmod", "rcmod": "relcl",
}
# fmt: on
_OF_THE_CLAUSE = frozenset(["nsubj", "csubj", "expl", "advcl", "parataxis", "punct", "neg", "aux"])
_OF_THE_NOUN = frozenset(["det", "amod", "compound", "poss", "nummod", "case"])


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


def penn_tag(universal: str, specific: str, features: str) -> str:
    """A word's own Penn tag, or else the nearest to its universal tag and features."""
    if specific in TAGS:
        return specific
    tag = _PENN_TAGS.get(universal, universal)
    if tag in ("NN", "NNP") and "Number=Plur" in features:
        return tag + "S"
    if tag in ("PRP", "DT", "RB") and "PronType=Int" in features:
        tag = {"PRP": "WP", "DT": "WDT", "RB": "WRB"}[tag]
    return tag + "$" if tag in ("PRP", "WP") and "Poss=Yes" in features else tag


def convert_universal(
    tokens: list[str], tags: list[str], heads: list[int], relations: list[str]
) -> None:
    """Rename relations, and make copulas and prepositions heads, in place.

    A tree that is in spaCy's scheme already stays as it is. The result may be non-projective.
    """
    for word, (token, head) in enumerate(zip(tokens, heads, strict=True)):
        plain = relations[word].partition(":")[0].lower()
        relation = _RELATIONS.get(relations[word], _RELATIONS.get(plain, plain))
        if relation == "advmod" and token.lower() in ("not", "n't", "never"):
            relation = "neg"
        elif relation == "mark" and token.lower() == "to":
            relation, tags[word] = "aux", "TO"
        elif relation == "case" and token.lower() in ("'s", "’s", "'", "’"):
            tags[word] = "POS"
        relations[word] = "ROOT" if head < 0 else relation

    dependents: list[list[int]] = [[] for _ in heads]
    for word, head in enumerate(heads):
        if head >= 0:
            dependents[head].append(word)
    for word, own in enumerate(dependents):
        copula = next((other for other in own if relations[other] == "cop"), None)
        if copula is not None:
            clause = [
                other
                for other in own
                if relations[other] in _OF_THE_CLAUSE
                or (other < copula and relations[other] not in _OF_THE_NOUN)
                or (relations[other] == "conj" and tags[other].startswith("VB"))
            ]
            complement = "acomp" if tags[word].startswith("JJ") else "attr"
            _promote(heads, relations, word, copula, clause, complement)
        cases = [other for other in own if relations[other] == "case" and tags[other] != "POS"]
        if cases and cases[-1] < word:
            preposition = cases[-1]
            _promote(heads, relations, word, preposition, own[: own.index(preposition)], "pobj")
            if relations[preposition] not in ("ROOT", "conj", "agent"):
                relations[preposition] = "prep"
    for word, head in enumerate(heads):
        if relations[word] == "cc" and word < head and relations[head] == "conj":
            heads[word] = heads[head]


def _promote(
    heads: list[int], relations: list[str], word: int, new_head: int, given: list[int], role: str
) -> None:
    """Let `new_head` take the place of `word`, with those of `given` that `word` still has."""
    for dependent in given:
        if heads[dependent] == word:
            heads[dependent] = new_head
    heads[new_head], relations[new_head] = heads[word], relations[word]
    heads[word], relations[word] = new_head, role
