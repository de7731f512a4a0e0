"""Learn transfer rules from word links, by fast transformation-based learning."""

from mosesprep.reorder.learning.corpus import LinkedCorpus
from mosesprep.reorder.learning.learner import learn_rules
from mosesprep.reorder.learning.results import Learned, Stage
from mosesprep.reorder.learning.settings import Settings
from mosesprep.reorder.learning.sources import read_corpus

__all__ = ["Learned", "LinkedCorpus", "Settings", "Stage", "learn_rules", "read_corpus"]
