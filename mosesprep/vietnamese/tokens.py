"""The Vietnamese tokeniser and its inverse."""

from mosesprep.text.tokens.detokenizer import join_tokens
from mosesprep.vietnamese.pieces import map_pieces


def tokenize(text: str) -> str:
    """Part the tokens of one line or many by single spaces; nothing is normalised or escaped.

    Atoms, codes, abbreviations and Moses's escapes stay whole, and so does a token with
    underscores.
    """
    return map_pieces(_tokenize_lines, text.encode() + b"\n")[:-1].decode()


def _tokenize_lines(block: bytes) -> bytes:
    from mosesprep.vietnamese.scanner import scan, write

    tokens = scan(block)
    return write(tokens, tokens.gaps)


def detokenize(text: str) -> str:
    """Close up punctuation, rejoin `@-@` and unescape, in one line or many."""
    return join_tokens(text, "vi")
