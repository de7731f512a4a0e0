"""What the rules see of each word: its plain form, its tag, and traits of its spelling."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mosesprep.english.compounds import is_measure, is_number_word
from mosesprep.english.parses import DOUBTFUL_HEAD, DOUBTFUL_TAG
from mosesprep.english.trees import Trees
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, Mask, Vocabulary, row_numbers
from mosesprep.text.escaping import unescape
from mosesprep.text.tokens.amounts import UNITS
from mosesprep.text.tokens.atoms import Kind, kind_of, straighten

ALPHANUMERIC = 1
CAPITALISED = 2
LOWER_CASE = 4
JOINS_PREVIOUS = 8
JOINS_NEXT = 16
BRACKET = 32
"""A bracket or a quotation mark."""
SENTENCE_END = 64
NUMBER_PART = 128
"""A sign that may stand inside a number: `10 : 30`."""
NAME_PART = 256
"""A lower-case word that may stand inside a name: `Bank of America`."""
PROPER = 512
"""A capital that neither the start of a sentence nor a headline explains."""
UNIT_SYMBOL = 1024
"""It stays behind its number: `5 kg`."""
PICTURE = 2048
"""An emoji or an emoticon, which has no place in a phrase."""
DIGITS = 4096
SCALED = 8192
"""A number with letters, which mean a power of ten only behind a currency: `2.5m`."""
FLAG = 16384
"""A command's option: `--all`."""
NUMBER_WORD = 32768
"""`Forty-one`, which parsers take for a noun."""
MEASURE = 65536
"""`five-year`, which they take for a number."""
CODE = 131072
"""A path, an address or an identifier. It is a name, whatever its case."""
UNSURE_HEAD = 262144
"""The parser nearly hung it from an earlier word."""
UNSURE_TAG = 524288
"""The parser nearly gave it another part of speech."""

# fmt: off
CLOSING_MARKS = {
    "(": ")", "[": "]", "{": "}", "-lrb-": "-rrb-", "-lsb-": "-rsb-", "-lcb-": "-rcb-",
    "``": "''", '"': '"', "`": "'", "'": "'",
}
# fmt: on

_TRAITS_OF_FORMS = {
    **dict.fromkeys([*CLOSING_MARKS, *CLOSING_MARKS.values()], BRACKET),
    **dict.fromkeys(["@-@", "@/@", "@,@", "@.@"], JOINS_PREVIOUS | JOINS_NEXT),
    **dict.fromkeys(["n't", "'clock", "%", "cent", "®", "™"], JOINS_PREVIOUS),
    **dict.fromkeys([".", "?", "!"], SENTENCE_END),
    **dict.fromkeys([":", "/", "-", "–"], NUMBER_PART),
    **dict.fromkeys(["of", "&", "de", "da", "di", "du", "del", "la", "le"], NAME_PART),
    **dict.fromkeys(["van", "von", "der", "den", "bin", "ibn", "al", "el"], NAME_PART),
    "\\": JOINS_NEXT,
}

_SHAPES = re.compile(r"([0-9]+)|([0-9][0-9.,]*+[A-Za-z]{1,2})|(--?[a-z]\S*)")
_CLITICS = frozenset(["'s", "'m", "'re", "'ve", "'d", "'ll"])

# Open-class tags that a capital letter inside a sentence turns into NNP.
_COMMON_TAGS = ("NN", "NNS", "FW")
_NAME_TAGS = ("NNP", "NNPS")
_BULLETS = frozenset("•◦▪#")
_TURNING = frozenset(["turn", "turns", "turned", "turning"])
_SAME_IN_PAST = frozenset(["set", "reset", "put", "cut", "let", "read", "split", "shut", "quit"])


class Words(NamedTuple):
    """The words of a batch. The arrays have one entry a word."""

    offsets: Longs
    form_names: list[str]
    forms: Ints
    form_numbers: dict[str, list[int]]
    """The places of each form in `form_names`, which has it once for each spelling."""
    tag_names: list[str]
    tags: Ints
    traits: Ints
    governors: Ints
    """The word that each depends on; a root has itself."""
    label_names: Sequence[str]
    labels: Ints
    """Those of the largest phrase that each word heads."""
    expansions: Ints
    """Indices into `contractions.FULL_FORMS`; 0 for a word as it was written."""

    def has_tag(self, *names: str) -> Mask:
        """For each word, whether its tag is one of `names`."""
        return np.array([name in names for name in self.tag_names]).take(self.tags)

    def has_form(self, names: Iterable[str]) -> Mask:
        """For each word, whether its form is one of `names`."""
        chosen = np.zeros(len(self.form_names), np.bool_)
        chosen[[number for name in names for number in self.form_numbers.get(name, ())]] = True
        return chosen.take(self.forms)

    def has_label(self, *names: str) -> Mask:
        """For each word, whether its label is one of `names`."""
        return np.array([name in names for name in self.label_names], np.bool_).take(self.labels)

    def governs(self, dependents: Mask) -> Mask:
        """For each word, whether one of `dependents` depends on it."""
        chosen = np.flatnonzero(dependents)
        governors = self.governors[chosen]
        found = np.zeros(len(dependents), np.bool_)
        found[governors[governors != chosen]] = True
        return found

    def has_trait(self, trait: int) -> Mask:
        """For each word, whether it has `trait`."""
        found: Mask = self.traits & trait != 0
        return found


def surface(token: str) -> str:
    """A token without Moses's further factors: `dogs` of `dogs|NNS|dog`."""
    return token.partition("|")[0] or token


def _plain(token: str) -> str:
    return token if token.isalpha() and token.isascii() else straighten(unescape(surface(token)))


def form_of(token: str) -> str:
    """What a rule's word is compared with: the token unescaped and in lower case."""
    form = _plain(token).lower()
    return "n't" if form == "'t" else form


@lru_cache(maxsize=1 << 17)
def _describe(token: str) -> tuple[str, int]:
    """A token's form and its traits."""
    text, form = _plain(token), form_of(token)
    traits = _TRAITS_OF_FORMS.get(form, 0) | UNIT_SYMBOL * (text in UNITS)
    kind = None if traits else kind_of(text)
    if kind in (Kind.EMOJI, Kind.EMOTICON):
        return form, PICTURE
    if shape := _SHAPES.fullmatch(text):
        traits |= (DIGITS, SCALED, FLAG)[(shape.lastindex or 0) - 1]
    if "-" in form:
        traits |= NUMBER_WORD * is_number_word(form) | MEASURE * is_measure(form)
    traits |= CODE * (kind in (Kind.CODE, Kind.URL, Kind.EMAIL) and "<" not in text)
    if text[0] == "'" and text[1:].isalpha() and form not in _CLITICS:  # O 'Brien, Shi 'ite
        traits |= JOINS_PREVIOUS
    if not traits & BRACKET and any(map(str.isalnum, form)):
        traits |= ALPHANUMERIC | CAPITALISED * text[0].isupper() | LOWER_CASE * text.islower()
    return form, traits


def read_words(sentences: Sequence[Sequence[str]], trees: Trees) -> Words:
    """Describe the tokens that `trees` stand on."""
    vocabulary = Vocabulary()
    tokens, offsets = vocabulary.encode(sentences)
    if not np.array_equal(offsets, trees.offsets):
        raise MosesprepError("the trees do not have one word for each token of the sentences")
    described = list(map(_describe, vocabulary))
    traits = np.array([traits for _, traits in described], np.int32)[tokens]
    if trees.doubts is not None:
        traits[trees.doubts & DOUBTFUL_HEAD != 0] |= UNSURE_HEAD
        traits[trees.doubts & DOUBTFUL_TAG != 0] |= UNSURE_TAG
    tag_names = list(Vocabulary([*trees.tag_names, "NN", "NNP", "CD", "JJ", "VB", "VBD", "RB"]))
    forms = [form for form, _ in described]
    governors, labels = _dependencies(trees)
    tags, expansions = trees.tags.copy(), np.zeros_like(tokens)
    numbers: dict[str, list[int]] = {}
    for number, form in enumerate(forms):
        numbers.setdefault(form, []).append(number)
    words = Words(
        offsets, forms, tokens, numbers, tag_names, tags, traits, governors, trees.label_names,
        labels, expansions,
    )  # fmt: skip
    _retag_by_case(words)
    tags[words.has_trait(NUMBER_WORD)] = tag_names.index("CD")
    tags[words.has_trait(MEASURE) & words.has_label("nummod")] = tag_names.index("JJ")
    tags[words.has_trait(CODE) & words.has_tag(*_COMMON_TAGS)] = tag_names.index("NNP")
    tags[_is_imperative(words)] = tag_names.index("VB")
    turns = words.has_form(_TURNING)[:-1] & words.has_form(["left"])[1:]
    tags[1:][turns] = tag_names.index("RB")  # It is no form of `leave`.
    return words


def _is_imperative(words: Words) -> Mask:
    """In `open it and set the date`, parsers often take `set` for a past form."""
    is_bare = words.has_form(_SAME_IN_PAST) & words.has_tag("VBD", "VBN")
    is_bare &= ~words.governs(words.has_label("nsubj", "nsubjpass", "aux", "auxpass", "agent"))
    is_joined = words.has_label("conj", "dep") & words.has_tag("VB")[words.governors]
    return is_bare & (is_joined | words.has_label("ROOT"))


def _dependencies(trees: Trees) -> tuple[Ints, Ints]:
    """Each word's governor and label."""
    governors = np.where(trees.parents < 0, trees.head_words, trees.head_words[trees.parents])
    tops = np.flatnonzero((governors != trees.head_words) | (trees.parents < 0))
    tops[trees.head_words[tops]] = tops.copy()  # Each word has one; put them in word order.
    return governors[tops], trees.labels[tops]


def _retag_by_case(words: Words) -> None:
    """Tell names from common nouns by their capitals, in sentences of mixed case.

    Parsers miss some of them. A sentence's first word says nothing, nor does a headline.
    """
    count = len(words.offsets) - 1
    sentence = row_numbers(words.offsets)
    inside = np.arange(len(sentence)) > words.offsets[sentence]
    inside[1:] &= ~(words.has_trait(BRACKET | SENTENCE_END) | words.has_form(_BULLETS))[:-1]
    capital, lower = inside & words.has_trait(CAPITALISED), inside & words.has_trait(LOWER_CASE)
    capitals = np.bincount(sentence[capital], minlength=count)
    lowers = np.bincount(sentence[lower], minlength=count)
    is_cased = np.bincount(sentence[words.has_trait(CAPITALISED)], minlength=count) > 0
    mixed = (is_cased & (2 * lowers >= capitals))[sentence]
    words.traits[mixed & capital & ~words.has_tag("PRP")] |= PROPER
    words.tags[mixed & capital & words.has_tag(*_COMMON_TAGS)] = words.tag_names.index("NNP")
    common = lower & words.has_tag(*_NAME_TAGS) & ~words.has_trait(NAME_PART)
    words.tags[mixed & common] = words.tag_names.index("NN")
