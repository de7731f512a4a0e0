"""Where English sentences end."""

import re

from mosesprep.text.tokens.sentences import Abbreviations, split_paragraph

_TITLES = """Mr Mrs Ms Mx Messrs Mme Mlle Dr Prof Rev Fr Hon Pres Gov Sen Rep Gen Col Maj Capt Lt
Sgt Cpl Pvt Adm Cmdr Supt Insp Det Mt Ft MR MRS DR vs v cf Cf viz e.g E.g i.e I.e"""
_BEFORE_NUMBERS = """no nos art ch chap fig figs eq sec vol vols p pp para op c ca approx est ext
pt bk tel jan feb mar apr jun jul aug sep sept oct nov dec"""
_CLOSING = """etc al st jr sr esq inc ltd co corp bros dept univ ave blvd rd ph.d ed eds calif fla
mon tue tues thu thur thurs fri"""
_STARTERS = """A After All An And As At Before But By Each Even Every For From He Her Here His
How However I If In It Its Many Meanwhile Most My No Now On One Our She Since So Some That The
Their Then There These They This Those Though Thus To We What When Where While Who Why With Yet
You Your"""
_SPEECH_VERBS = """said|says|asked|asks|cried|shouted|called|replied|answered|whispered|
exclaimed|added|demanded|inquired|enquired|murmured|muttered|screamed|yelled|repeated|snapped"""
_SPEAKER = r"(?:I|(?!(?:He|She|They|We|You|It|The)\b)(?:[A-Z][\w'’-]*\.? ){0,2}[A-Z][\w'’-]*)"

# In `"Why?" Tom said to her, "Because."` the verb brings in the next speech.
_NO_TAG = r" that|(?: \w+){0,3}[,:] [\"“‘](?!I\b)[A-Z]"

_KNOWN = Abbreviations(
    titles=frozenset(_TITLES.split()),
    before_numbers=frozenset(_BEFORE_NUMBERS.split()),
    closing=frozenset(_CLOSING.split()),
    starters=frozenset(_STARTERS.split()),
    speech_tag=re.compile(rf"{_SPEAKER} (?:{''.join(_SPEECH_VERBS.split())})\b(?!{_NO_TAG})"),
)


def split_sentences(paragraph: str) -> list[str]:
    """Split an English paragraph. `"Why?" Tom asked.` is one sentence."""
    return split_paragraph(paragraph, _KNOWN)
