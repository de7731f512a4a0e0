"""What the segmenter's lexicon says about a corpus's syllables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Longs, Mask
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lexicon.discovery.corpus import SyllableCorpus
from mosesprep.lexicon.keys import BITS, Tally, split_keys, tally
from mosesprep.model_file import unpack_strings
from mosesprep.segment.lexicon import WORD_MASK, Slots, extend, look_up
from mosesprep.segment.model import AS_RUN, AS_WORD
from mosesprep.segment.traits import LISTED, NAME
from mosesprep.text.lines import lines_block
from mosesprep.vietnamese.scanner import LINE_END, scan

CONTENT_TAGS = ("NOUN", "VERB", "ADJ")
UNTAGGED, GRAMMATICAL = -1, -2
_TAG_GROUPS = (*CONTENT_TAGS, "PRON", "NUM", "ADV ADP AUX CCONJ DET NUM PART PRON SCONJ")


class LexiconFacts(NamedTuple):
    """Arrays by the corpus's syllable numbers."""

    as_word: Longs
    as_syllable: Longs
    """Counts in the segmenter's training text."""
    tags: Doubles
    """By group of tags, beginning with `CONTENT_TAGS`: the share of its tagged occurrences."""
    compounds: Tally
    """The listed words of two syllables, without the names."""

    def content_tags(self) -> Longs:
        """Return each syllable's usual tag: its place in CONTENT_TAGS, UNTAGGED or GRAMMATICAL."""
        content = self.tags[: len(CONTENT_TAGS)]
        others = np.where(self.tags[-1] > 0.4, GRAMMATICAL, UNTAGGED)
        return np.where(content.max(axis=0) > 0.4, content.argmax(axis=0), others)

    def compound_counts(self) -> list[NDArray[Any]]:
        """Return how many compounds begin with each syllable, and how many end with it."""
        keys, counts = self.compounds
        return [np.bincount(part, counts, len(self.as_word)) for part in split_keys(keys, 2)]


def word_numbers(slots: Slots, texts: Sequence[str]) -> Longs:
    """Return each text's number in a lexicon, or 0."""
    tokens = scan(lines_block(texts), tokenized=True)
    numbers = np.empty(len(texts), np.int64)
    _look_up_lines(tokens.keys, np.flatnonzero(tokens.shapes == LINE_END), slots, numbers)
    return numbers


@lean_kernel
def _look_up_lines(keys: Longs, line_ends: Longs, slots: Slots, numbers: Longs) -> None:
    for line in range(len(numbers)):
        hashed = 0
        for token in range(line_ends[line] + 1, line_ends[line + 1]):
            hashed = extend(hashed, keys[token])
        numbers[line] = look_up(slots, hashed) & WORD_MASK if hashed else 0


def are_known(lexicons: Sequence[Slots], texts: Sequence[str]) -> Mask:
    """Tell which texts are in any of the lexicons, even as words that are seldom joined."""
    return np.asarray(np.any([word_numbers(slots, texts) for slots in lexicons], axis=0))


def consult_lexicon(corpus: SyllableCorpus) -> LexiconFacts:
    """Look up the corpus's syllables, and the compounds that can be made of them."""
    model = corpus.segmenter.model
    words = word_numbers(model.slots, corpus.syllables)
    names, tagged = unpack_strings(model.tag_names), model.tag_counts[words] * (words > 0)[:, None]
    tags = np.array(
        [tagged @ [name in group.split() for name in (*names, "")] for group in _TAG_GROUPS], float
    )

    numbers = np.zeros(len(model.traits), np.int64)
    numbers[words[words > 0]] = np.flatnonzero(words)
    tokens = scan(model.words.tobytes(), tokenized=True)
    ends, singles = np.flatnonzero(tokens.shapes == LINE_END), model.lattice(tokens).words[:, 0]
    starts = ends[:-1][(np.diff(ends) == 3) & (model.traits & (LISTED | NAME) == LISTED)] + 1
    # A syllable that the corpus lacks is 0 here, and its words count as one.
    compounds = tally([numbers[singles[starts]] << BITS | numbers[singles[starts + 1]]])
    as_word, as_syllable = (model.counts[row][words] * (words > 0) for row in (AS_WORD, AS_RUN))
    return LexiconFacts(as_word, as_syllable, tags / (tagged.sum(axis=1) + 0.5), compounds)
