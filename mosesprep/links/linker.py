"""The default linker: the prior that suits a corpus, and how long to train from it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from mosesprep.links.model import LinkModel, SideCounts, empty_model, english_vietnamese_model
from mosesprep.links.symmetrization import DirectedLinks
from mosesprep.links.terms import any_term, english_term
from mosesprep.links.texts import Text
from mosesprep.links.training import Schedule, Training

FROM_NOTHING = Schedule(model1=4, hmm=3)
_FROM_SHIPPED = Schedule(model1=2, hmm=3)
_FROM_EARLIER_SAMPLES = Schedule(model1=1, hmm=2)
_FROM_SAMPLE = Schedule(model1=1, hmm=1)
_JUDGED_UNITS = 2000
_LEAST_ENGLISH, _LEAST_VIETNAMESE = 0.7, 0.5
"""The share of a side's words that must be the shipped model's. Vietnamese text quotes more."""


class Linker(NamedTuple):
    """With `swapped`, the model's source is the corpus's target."""

    model: LinkModel
    swapped: bool
    schedule: Schedule

    def link(self, source: Text, target: Text) -> DirectedLinks:
        """Link a text, by the model and by what the text itself shows."""
        links = self.training(source, target).links(self.schedule)
        return links.swapped() if self.swapped else links

    def training(self, source: Text, target: Text) -> Training:
        """Prepare a text for training, with its sides in the model's order."""
        return Training(*((target, source) if self.swapped else (source, target)), self.model)


def linker_for(source: Text, target: Text) -> Linker:
    """Start from the shipped model if the sides are English and Vietnamese, in either order."""
    model = english_vietnamese_model()
    for swapped, (english, vietnamese) in ((False, (source, target)), (True, (target, source))):
        if (
            _known_share(english, english_term, model.source, model.target) >= _LEAST_ENGLISH
            and _known_share(vietnamese, any_term, model.target, model.source) >= _LEAST_VIETNAMESE
        ):
            return Linker(model, swapped, _FROM_SHIPPED)
    return Linker(empty_model(), False, FROM_NOTHING)


def learn_linker(samples: Iterable[tuple[Text, Text]]) -> Linker:
    """Learn from each sample of a corpus in turn, so that the rest needs little training."""
    linker = None
    for texts in samples:
        linker = linker or linker_for(*texts)
        model = linker.training(*texts).model(linker.schedule)
        linker = Linker(model, linker.swapped, _FROM_EARLIER_SAMPLES)
    assert linker, "there is no sample"
    return linker._replace(schedule=_FROM_SAMPLE)


def _known_share(
    text: Text, term: Callable[[str], str], language: SideCounts, other: SideCounts
) -> float:
    """The share of the text's words that are more frequent in `language` than in `other`."""
    ids = text.units.ids[:: len(text.units.ids) // _JUDGED_UNITS + 1]
    words = filter(str.isalpha, map(text.spellings.__getitem__, ids))
    # Transfer rules put Vietnamese words into English text.
    terms = [term(word) for word in words if word.isascii() or term is not english_term]
    here, there = (dict(zip(c.terms, c.tokens.tolist(), strict=True)) for c in (language, other))
    return sum(here.get(term, 0) > there.get(term, 0) for term in terms) / max(len(terms), 1)
