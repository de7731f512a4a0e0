"""The tokens that tuning counts, written out for Moses's scorer, which only splits at spaces."""

import sys
import unicodedata
from functools import lru_cache

from mosesprep.metrics.sentence_counts import bleu_tokenizer
from mosesprep.segment import desegment
from mosesprep.text.escaping import escape, unescape

_SEPARATOR = "|||"


def scored_tokens(line: str) -> str:
    """The tokens of reported BLEU, escaped again, of a line of the decoder's tokens."""
    words = desegment(line).replace(" @-@ ", "-").split()
    return " ".join(filter(None, map(_word_tokens, words)))


@lru_cache(maxsize=1 << 16)
def _word_tokens(word: str) -> str:
    return escape(bleu_tokenizer(unicodedata.normalize("NFC", unescape(word)).lower()))


def main() -> None:
    """Rewrite the translations of the n-best list on standard input."""
    for line in sys.stdin.buffer:
        number, text, scores = line.decode().split(_SEPARATOR, 2)
        entry = _SEPARATOR.join([number, f" {scored_tokens(text)} ", scores])
        sys.stdout.buffer.write(entry.encode())
