"""Lemmas of English words, by suffix rules that tools/models/learn_lemmas.py learns."""

from collections.abc import Mapping
from functools import cache, lru_cache

from mosesprep.model_file import load_model, pack_strings, save_model, shipped_model, unpack_strings
from mosesprep.text.escaping import unescape
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.tokens.atoms import straighten

NOUN, VERB, ADJECTIVE, OTHER = PARTS_OF_SPEECH = ("noun", "verb", "adjective", "other")
INFLECTED_TAGS = {
    "NNS": NOUN,
    **dict.fromkeys(["VBD", "VBG", "VBN", "VBZ"], VERB),
    **dict.fromkeys(["JJR", "JJS"], ADJECTIVE),
}
WORD_START = "^"
"""Begins a suffix that is a whole word."""

_KIND, _VERSION = "lemma rules", 1
_SHORTEST_LEMMA = 2
# fmt: off
_FUNCTION_WORDS = {
    "an": "a", "am": "be", "are": "be", "'m": "be", "'re": "be", "'ve": "have", "'ll": "will",
    "me": "I", "him": "he", "us": "we", "them": "they",
}
# fmt: on

SuffixRules = Mapping[str, str]
"""What replaces each suffix. The longest one that fits a word decides."""


@lru_cache(1 << 16)
def lemma(word: str, part_of_speech: str) -> str:
    """The base form of a word, in its own letter case; of a compound, its last part changes."""
    if part_of_speech == OTHER:
        return (
            word
            if word.isupper()
            else _FUNCTION_WORDS.get(straighten(unescape(word)).lower(), word)
        )
    start, hyphen, last = word.rpartition("-")
    is_identifier = last[0:1].islower() and not last.islower()  # maxRetries
    if is_identifier or not (last.isalpha() and last.isascii()):
        return word
    base = apply_suffix_rules(_shipped_rules()[part_of_speech], last.lower())
    if last.lower().startswith(base):
        base = last[: len(base)]
    elif last[0].isupper():
        base = base.upper() if last.isupper() else base.capitalize()
    return start + hyphen + base


def apply_suffix_rules(rules: SuffixRules, word: str) -> str:
    """The lemma of a lower-case word."""
    marked = WORD_START + word
    for start in range(len(marked)):
        if (ending := rules.get(marked[start:])) is not None:
            base = marked[1:start] + ending
            return base if len(base) >= _SHORTEST_LEMMA else word
    return word


def save_suffix_rules(path: PathLike, rules: Mapping[str, SuffixRules]) -> None:
    """Write the rules of each part of speech."""
    arrays = {
        name: pack_strings(f"{suffix}>{ending}" for suffix, ending in sorted(rules[name].items()))
        for name in rules
    }
    save_model(path, _KIND, _VERSION, arrays)


@cache
def _shipped_rules() -> dict[str, SuffixRules]:
    arrays = load_model(shipped_model("lemmas.npz"), _KIND, _VERSION)
    return {
        name: dict(line.split(">") for line in unpack_strings(arrays[name]))
        for name in (NOUN, VERB, ADJECTIVE)
    }
