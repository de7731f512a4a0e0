"""Words that rules write otherwise: as lemmas, or as the parts of a compound."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from mosesprep.english.compounds import compound_parts
from mosesprep.english.lemmas import INFLECTED_TAGS, OTHER, PARTS_OF_SPEECH, VERB, lemma
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.reorder.analysis.contractions import FULL_FORMS
from mosesprep.reorder.analysis.doubts import doubtful_inflections
from mosesprep.reorder.analysis.words import PROPER, Words, surface
from mosesprep.reorder.forest.nodes import (
    CAN_LEMMATIZE,
    CAN_MARK,
    CAN_REPLACE,
    CAN_SPLIT,
    EXPANSION,
    FLAGS,
    LEMMATIZED,
    PART_OF_SPEECH,
    REPLACEMENT,
    SPLIT,
)
from mosesprep.reorder.sentence import UNIT, Sentence


def permit_edits(nodes: Ints, sentences: Sequence[Sentence], words: Words) -> None:
    """Note in each word's row which changes it is open to."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    pairs = words.forms.astype(np.int64) * len(words.tag_names) + words.tags
    _, firsts, kinds = np.unique(pairs, return_index=True, return_inverse=True)
    expansions, tags = words.expansions[firsts].tolist(), words.tags[firsts].tolist()
    described = [
        _describe(FULL_FORMS[expansion] or tokens[word], words.tag_names[tag])
        for word, expansion, tag in zip(firsts.tolist(), expansions, tags, strict=True)
    ]
    permissions, parts_of_speech = np.array(described, np.int32).reshape(-1, 2)[kinds].T
    permissions[words.has_trait(PROPER)] &= ~CAN_LEMMATIZE  # `Gone With the Wind`
    permissions[doubtful_inflections(words)] &= ~CAN_MARK
    rows = nodes[1 : len(tokens) + 1]
    rows[:, EXPANSION] = words.expansions
    fixed = list(_fixed_words(sentences, words))
    permissions[fixed] = rows[fixed, EXPANSION] = 0
    rows[:, FLAGS] |= permissions
    rows[:, PART_OF_SPEECH] = parts_of_speech


def respelled(nodes: Ints, sentences: Sequence[Sentence], rule_words: Sequence[str]) -> list[str]:
    """All tokens of the batch as they are to be written. Spaces part a compound that is split."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    rows = nodes[1 : len(tokens) + 1]
    for word in np.flatnonzero(rows[:, EXPANSION]).tolist():
        full, old = FULL_FORMS[rows[word, EXPANSION]], tokens[word]
        tokens[word] = (full.title() if old[0].isupper() else full) + old[len(surface(old)) :]
    edits = rows[:, FLAGS] & (LEMMATIZED | SPLIT)
    changed = np.flatnonzero(edits | rows[:, REPLACEMENT])
    columns = (changed, edits[changed], rows[changed, PART_OF_SPEECH], rows[changed, REPLACEMENT])
    for word, edit, part_of_speech, new in zip(*map(np.ndarray.tolist, columns), strict=True):
        tokens[word] = _respell(tokens[word], edit, part_of_speech, rule_words[new])
    return tokens


def lemmas_of(rows: Ints, words: Words, chosen: Longs) -> list[str]:
    """The lemmas of the `chosen` words' forms. `rows` are the nodes from the first word on."""
    pairs = zip(words.forms[chosen].tolist(), rows[chosen, PART_OF_SPEECH].tolist(), strict=True)
    return [lemma(words.form_names[form], PARTS_OF_SPEECH[part]) for form, part in pairs]


@lru_cache(1 << 17)
def _describe(token: str, tag: str) -> tuple[int, int]:
    """A token's permissions, and the number of its part of speech."""
    word = surface(token)
    is_compound = len(compound_parts(word)) > 1
    permissions = CAN_MARK | CAN_REPLACE | CAN_SPLIT * is_compound
    # `state-owned` is tagged as an adjective.
    is_participle = is_compound and tag == "JJ" and word.endswith(("ed", "ing"))
    part_of_speech = VERB if is_participle else INFLECTED_TAGS.get(tag, OTHER)
    if tag.startswith("NNP") or lemma(word, part_of_speech) == word:
        return permissions, 0
    return permissions | CAN_LEMMATIZE, PARTS_OF_SPEECH.index(part_of_speech)


def _fixed_words(sentences: Sequence[Sentence], words: Words) -> Iterator[int]:
    """Those that markup translates, and those that stand for other text: a URL, `<b>cars</b>`."""
    for sentence, offset in zip(sentences, words.offsets.tolist(), strict=False):
        for span in sentence.spans:
            if span.kind == UNIT:
                yield from range(offset + span.start, offset + span.end)
        for word, source in enumerate(sentence.sources):
            is_whole = len(source) == 1 or words.expansions[offset + word]  # `’ s` was torn.
            given = "".join(sentence.given[source.start : source.stop])
            if not is_whole or given != sentence.tokens[word]:
                yield offset + word


@lru_cache(1 << 16)
def _respell(token: str, edit: int, part_of_speech: int, replacement: str) -> str:
    word = surface(token)
    factors = token[len(word) :]
    if replacement:
        return replacement + factors
    base = lemma(word, PARTS_OF_SPEECH[part_of_speech]) if edit & LEMMATIZED else word
    parts = compound_parts(base) if edit & SPLIT else [base]
    return " ".join(part + factors for part in parts)
