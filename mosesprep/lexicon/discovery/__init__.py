"""Finding the words of a corpus that the segmenter does not know. Importing this loads numba."""

from mosesprep.lexicon.discovery.dictionary import Dictionary
from mosesprep.lexicon.discovery.discoverer import LEAST_COUNT, LEAST_SCORE, Proposal, discover

__all__ = ["LEAST_COUNT", "LEAST_SCORE", "Dictionary", "Proposal", "discover"]
