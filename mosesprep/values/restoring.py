"""From the decoder's output to cased tokens that hold their source's values, tags and emoji."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import split_tokens
from mosesprep.text.pairs import read_parallel
from mosesprep.text.streaming import draw
from mosesprep.values.corpus import links_of_pair
from mosesprep.values.endings import keep_final_marks
from mosesprep.values.filling import Word, fill_values
from mosesprep.values.masking import is_sign, mask_line
from mosesprep.values.negators import Link, keep_negators
from mosesprep.values.numbers import find_quantities
from mosesprep.values.numerals import keep_number_words
from mosesprep.values.originals import Originals
from mosesprep.values.particles import keep_particles
from mosesprep.values.proper_names import count_copies, keep_names
from mosesprep.values.recasing import Recaser, Sentence, capitalized, is_shouted, sentence_starts
from mosesprep.values.tags import insert_hidden

RECASER_PAIRS = 50_000
"""A larger corpus is sampled."""


@dataclass(frozen=True)
class Restorer:
    """Undoes `mask_text` and lower-casing in translations from the `source_language`."""

    recaser: Recaser
    source_language: str

    def restore(self, decoded: str, source: str, plain: str) -> str:
        """Return the tokens of a translation, for the detokeniser.

        `decoded` is `TEXT ||| LINKS`, `source` is the line that was masked for the decoder, and
        `plain` is that line before any transfer. Raises ValueError if the links do not fit.
        """
        masked = mask_line(source, self.source_language)
        text, _, links = decoded.partition("|||")
        tokens = split_tokens(text)
        words = _words(tokens, links_of_pair(links, len(masked.masks), len(tokens)))
        plain_words = split_tokens(plain)
        is_transferred = self.source_language == "en" and source != plain
        originals = Originals(masked.texts, plain_words) if is_transferred else None
        incidental = self.recaser.incidental_capitals(
            originals.transferred if originals else plain_words
        )

        def truecased(word: str) -> str:
            return word.lower() if word in incidental else word

        in_order = masked if source == plain else mask_line(plain, self.source_language)
        quantities = find_quantities(list(map(truecased, in_order.texts)), self.source_language)
        fill_values(words, masked, self.source_language, quantities)
        keep_negators(words, masked.masks, in_order.masks, self.source_language)
        if is_transferred:
            keep_particles(words, masked.masks, in_order.masks)
        keep_number_words(words, masked.masks, in_order.masks, self.source_language)
        written = originals.written if originals else masked.texts
        keep_names(words, written, in_order.texts, self.source_language, self.recaser)
        keep_final_marks(words, masked.masks, in_order.masks)
        texts = list(map(truecased, masked.texts))
        sources = [_telling(word.text, [texts[i] for i in word.sources]) for word in words]
        cased = self.recaser.recase(Sentence([word.text.lower() for word in words], sources))
        for places, original in (
            originals.of_copies(words, self.recaser.loanwords) if originals else ()
        ):
            was_lowered = cased[places.start].islower() and original[1:].islower()
            cased[places.start : places.stop] = [""] * len(places)
            cased[places.start] = original.lower() if was_lowered else original
        cased = _with_sentence_case(cased, plain_words)
        for place, word in enumerate(words):
            if word.value is not None:
                cased[place] = word.text
            elif is_sign(word.text):
                cased[place] = word.text.upper()
        if masked.hidden:
            targets: list[list[int]] = [[] for _ in masked.masks]
            for place, word in enumerate(words):
                for index in word.sources:
                    targets[index].append(place)
            cased = insert_hidden(cased, masked.hidden, targets)
        return " ".join(filter(None, cased))


def train_recaser(source: PathLike, target: PathLike, links: PathLike) -> Recaser:
    """Learn letter case from a cased, tokenised corpus and its word links."""
    rows, sample = draw(read_parallel(source, target, links), RECASER_PAIRS)
    sides = [(split_tokens(row[0]), split_tokens(row[1])) for row in rows]
    sentences = []
    for number, row, (f, e) in zip(sample.numbers, rows, sides, strict=True):
        try:
            pairs = links_of_pair(row[2], len(f), len(e))
        except ValueError as error:
            raise MosesprepError(f"{links}, line {number + 1}: {error}") from None
        if "_" in row[0] or "_" in row[1]:
            words = _words(e, pairs)
            e = [word.text for word in words]
            sources = [_telling(word.text, [f[i] for i in word.sources]) for word in words]
        else:
            sources = [""] * len(e)
            for i, j in pairs:
                sources[j] = _telling(e[j], [sources[j], f[i]]) if sources[j] else f[i]
        sentences.append(Sentence(e, sources))
    return replace(Recaser.train(sentences), copies=count_copies(sides))


def _telling(word: str, sources: list[str]) -> str:
    """Choose among a word's source words: itself if it was copied, or else one with a capital."""
    syllables = [part for source in sources for part in _syllables(source)]
    copies = (source for source in syllables if source.lower() == word.lower())
    return next(copies, None) or min(syllables, key=lambda s: s == s.lower(), default="")


def _syllables(token: str) -> list[str]:
    return [part for part in token.split("_") if part] if "_" in token else [token]


def _words(tokens: list[str], links: Iterable[Link]) -> list[Word]:
    sources: list[list[int]] = [[] for _ in tokens]
    for f, e in links:
        sources[e].append(f)
    return [
        Word(syllable, linked)
        for token, linked in zip(tokens, sources, strict=True)
        for syllable in _syllables(token)
    ]


def _with_sentence_case(words: list[str], plain: list[str]) -> list[str]:
    """Sentences start with a capital unless the source's do not, as in a fragment."""
    if is_shouted(plain):
        return [word.upper() if "&" not in word else word for word in words]
    is_fragment = "".join(plain).islower() and (plain[-1] != "." or not plain[0][0].isdigit())
    small = [is_fragment or plain[index].islower() for index in sentence_starts(plain)]
    for rank, index in enumerate(sentence_starts(words)):
        if words[index].islower() and not any(small[rank : rank + 1] or small[-1:]):
            words[index] = capitalized(words[index])
    return words
