"""The Vietnamese tokeniser and its inverse."""

from collections.abc import Callable

from mosesprep.text.tokens.detokenizer import join_tokens

PIECE_BYTES = 1 << 16
LONG_LINE_BYTES = 1 << 18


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


def map_pieces(function: Callable[[bytes], bytes], block: bytes) -> bytes:
    """Apply a function on LF-ended lines in pieces whose arrays fit the processor's cache.

    Where a long line is cut depends on that line alone.
    """
    if len(block) <= PIECE_BYTES:
        return function(block)
    results = []
    start = 0
    while start < len(block):
        end = block.rfind(b"\n", start, start + PIECE_BYTES) + 1 or block.index(b"\n", start) + 1
        cut = _find_cut(block, start) if end - start > LONG_LINE_BYTES else 0
        if cut and block[start:cut].strip() and block[cut:end].strip():
            results.append(function(block[start:cut] + b"\n")[:-1] + b" ")
            end = cut
        else:
            results.append(function(block[start:end]))
        start = end
    return b"".join(results)


def _find_cut(block: bytes, start: int) -> int:
    """Return the position after a space that is outside tags and, at best, after punctuation."""
    end = start + LONG_LINE_BYTES
    opened = block.rfind(b"<", end - PIECE_BYTES, end)
    if opened > block.rfind(b">", start, end):
        end = opened
    for mark in (b"> ", b", ", b". ", b" "):
        found = block.rfind(mark, end - PIECE_BYTES, end)
        if found >= 0:
            return found + len(mark)
    return block.find(b" ", end, block.index(b"\n", end)) + 1
