"""Dependency trees of a batch of English sentences, as flat arrays."""

from typing import NamedTuple

from mosesprep.kernels.arrays import Ints, Longs

# Model files store indices into these two tuples: add to the end, never reorder.
# fmt: off
TAGS: tuple[str, ...] = (
    "$", "''", ",", "-LRB-", "-RRB-", ".", ":", "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "HYPH",
    "IN", "JJ", "JJR", "JJS", "LS", "MD", "NFP", "NN", "NNP", "NNPS", "NNS", "PDT", "POS", "PRP",
    "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ",
    "WDT", "WP", "WP$", "WRB", "XX", "_SP", "``",
)
"""Penn Treebank tags, as spaCy's English models use them."""

RELATIONS: tuple[str, ...] = (
    "ROOT", "acl", "acomp", "advcl", "advmod", "agent", "amod", "appos", "attr", "aux", "auxpass",
    "case", "cc", "ccomp", "compound", "conj", "csubj", "csubjpass", "dative", "dep", "det", "dobj",
    "expl", "intj", "mark", "meta", "neg", "nmod", "npadvmod", "nsubj", "nsubjpass", "nummod",
    "oprd", "parataxis", "pcomp", "pobj", "poss", "preconj", "predet", "prep", "prt", "punct",
    "quantmod", "relcl", "xcomp",
)
"""The dependency labels of spaCy's English models. Only a sentence's root is labelled ROOT."""
# fmt: on

DOUBTFUL_HEAD = 1
"""The word hangs from a later one, but an earlier one was nearly as likely."""
DOUBTFUL_TAG = 2
"""Another part of speech was nearly as likely. Those that can modify a noun count as one."""


class Parses(NamedTuple):
    """One projective tree a sentence, one node a token.

    Sentence `s` owns positions `offsets[s]:offsets[s + 1]` of the other three arrays.
    """

    offsets: Longs
    tags: Ints
    """Indices into `TAGS`."""
    heads: Ints
    """Positions within the sentence, from 0; -1 for its single root."""
    relations: Ints
    """Indices into `RELATIONS`."""
    doubts: Ints | None = None
    """`DOUBTFUL_HEAD` and `DOUBTFUL_TAG` bits, from a parser that knows its close decisions."""
