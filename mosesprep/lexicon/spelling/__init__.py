"""Spell checking of Vietnamese. Importing this loads numba."""

from mosesprep.lexicon.spelling.checker import THRESHOLD, SpellChecker
from mosesprep.lexicon.spelling.findings import Finding
from mosesprep.lexicon.spelling.learning import learn
from mosesprep.lexicon.spelling.model import SpellingModel
from mosesprep.lexicon.spelling.perplexity import LineScorer

__all__ = ["THRESHOLD", "Finding", "LineScorer", "SpellChecker", "SpellingModel", "learn"]
