"""Where Vietnamese sentences end."""

from mosesprep.text.tokens.sentences import SPLITTERS

split_sentences = SPLITTERS["vi"]
