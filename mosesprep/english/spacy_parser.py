"""Trees from one of spaCy's English models, in the form that the shipped parser gives."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from mosesprep.english.parses import RELATIONS, TAGS, Parses
from mosesprep.english.projective import make_projective
from mosesprep.english.treebank import HYPHEN, SENTENCE_LINK, Sentences, parse_tokens, plain_word
from mosesprep.errors import MosesprepError
from mosesprep.text.tokens.amounts import CURRENCY_SIGNS

_UNUSED_PIPES = ["attribute_ruler", "lemmatizer", "ner", "senter"]
_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_RELATION_NUMBERS = {relation: number for number, relation in enumerate(RELATIONS)}

_NO_SPACE_AFTER = frozenset([*"([{#/", *CURRENCY_SIGNS, HYPHEN])
_NO_SPACE_BEFORE = frozenset(
    [*".,;:?!%)]}/", HYPHEN, "...", "n't", "'s", "'d", "'m", "'re", "'ve", "'ll"]
)
_SENTENCE_ENDS = tuple(".?!\"')]")


class SpacyParser:
    """A spaCy pipeline, by its package name or folder. It needs the `spacy` extra."""

    def __init__(self, model_name: str = "en_core_web_sm") -> None:
        try:
            import spacy
        except ImportError:
            raise MosesprepError("spaCy is not installed; run 'pip install spacy'") from None
        try:
            self.pipeline = spacy.load(model_name, exclude=_UNUSED_PIPES)
        except OSError:
            raise MosesprepError(
                f"spaCy has no model {model_name!r}; get one with, for example, "
                "`python -m spacy download en_core_web_sm`"
            ) from None
        if self.pipeline.lang != "en" or not {"tagger", "parser"} <= {*self.pipeline.pipe_names}:
            raise MosesprepError(f"spaCy's model {model_name!r} has no English tagger and parser")

    def parse(self, sentences: Sentences) -> Parses:
        """Give each list of tokens one projective tree, with a node for each token."""
        return parse_tokens(sentences, self._parse_pieces)

    def _parse_pieces(self, pieces: Sentences) -> Parses:
        tags, heads, relations = [], [], []
        for document in self.pipeline.pipe(map(self._document, pieces), batch_size=128):
            found = [-1 if word.head.i == word.i else word.head.i for word in document]
            lifted = make_projective(found)
            heads += lifted
            for word, head in zip(document, lifted, strict=True):
                tags.append(_TAG_NUMBERS.get(word.tag_, _TAG_NUMBERS["XX"]))
                relation = _RELATION_NUMBERS.get(word.dep_, _RELATION_NUMBERS["dep"])
                relations.append(SENTENCE_LINK if head != -1 and word.dep_ == "ROOT" else relation)
        offsets = np.array([0, *accumulate(map(len, pieces))], np.int64)
        return Parses(offsets, *(np.array(column, np.int32) for column in (tags, heads, relations)))

    def _document(self, tokens: Sequence[str]) -> Any:
        from spacy.tokens import Doc

        words = [plain_word(token) or "_" for token in tokens]
        # Left to itself, spaCy sometimes starts a sentence where no mark has ended one.
        starts = [True, *(None if word.endswith(_SENTENCE_ENDS) else False for word in words[:-1])]
        spelled = ["-" if word == HYPHEN else word for word in words]
        return Doc(self.pipeline.vocab, spelled, _spaces(words), sent_starts=starts)


def _spaces(words: list[str]) -> list[bool]:
    """Guess which words a space followed before tokenising: spaCy's models use that as a cue."""
    opening = []
    is_open = {'"': False, "'": False}
    for position, word in enumerate(words):
        possessive = word == "'" and position > 0 and words[position - 1].endswith("s")
        if word in is_open:
            is_open[word] = not (is_open[word] or possessive or position == len(words) - 1)
        opening.append(is_open.get(word))
    spaces = [
        not (word in _NO_SPACE_AFTER or opens or following.lower() in _NO_SPACE_BEFORE)
        and following_opens is not False
        for (word, opens), (following, following_opens) in pairwise(
            zip(words, opening, strict=True)
        )
    ]
    return [*spaces, False]
