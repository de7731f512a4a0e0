"""Tokenising new text as a corpus that came tokenised was."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mosesprep.text.lines import split_tokens
from mosesprep.text.tokens.atoms import split_tags
from mosesprep.values.masking import is_copied

_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W_])")
_NEGATION = re.compile(r"(?<=\w)(n) (&apos;t)(?!\S)", re.IGNORECASE)
_TREEBANK_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "&#91;": "-LSB-", "&#93;": "-RSB-"}


@dataclass(frozen=True)
class TokenStyle:
    """Where a corpus that came tokenised departs from the conventions of `prepare`."""

    treebank_negation: bool
    treebank_brackets: bool
    treebank_quotes: bool
    hyphen: str

    @classmethod
    def of(cls, prepared_lines: Iterable[str]) -> "TokenStyle":
        """Read the style off the corpus."""
        seen = Counter(token for line in prepared_lines for token in split_tokens(line.lower()))
        joined = sum(count for token, count in seen.items() if _INNER_HYPHEN.search(token))
        # A lone hyphen is also a dash, so it must far outnumber the joined ones to count.
        hyphens = {"-": joined, " @-@ ": seen["@-@"], " - ": seen["-"] // 20}
        return cls(
            treebank_negation=seen["n&apos;t"] > seen["&apos;t"],
            treebank_brackets=seen["-lrb-"] > seen["("],
            treebank_quotes=seen["``"] > seen["&quot;"],
            hyphen=max(hyphens, key=hyphens.__getitem__),
        )

    def apply(self, line: str) -> str:
        """Rewrite a line from `prepare` in this style."""
        parts = split_tags(line)
        parts[::2] = (" ".join(map(self._with_hyphens, split_tokens(text))) for text in parts[::2])
        line = " ".join(filter(None, parts))
        if self.treebank_negation:
            line = _NEGATION.sub(r" \1\2", line)
        tokens = split_tokens(line)
        if self.treebank_brackets:
            tokens = [_TREEBANK_BRACKETS.get(token, token) for token in tokens]
        if self.treebank_quotes:
            quotes = [index for index, token in enumerate(tokens) if token == "&quot;"]
            for rank, index in enumerate(quotes):
                tokens[index] = "&apos;&apos;" if rank % 2 else "``"
        return " ".join(tokens)

    def _with_hyphens(self, token: str) -> str:
        return token if is_copied(token) else _INNER_HYPHEN.sub(self.hyphen, token)
