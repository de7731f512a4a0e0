"""The segmenter: tokens, lattice, patterns, one method's path, and the text again."""

from collections.abc import Iterable
from functools import cached_property, partial

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes
from mosesprep.model_file import unpack_strings
from mosesprep.segment import DEFAULT_METHOD, METHODS
from mosesprep.segment.context import MARGIN, Weights, join_by_context, score_gaps
from mosesprep.segment.costs import path_costs
from mosesprep.segment.gaps import OPEN, impose_words, settle_gaps
from mosesprep.segment.lattice import WINDOW, Lattice
from mosesprep.segment.lexicon import index_words
from mosesprep.segment.model import Model
from mosesprep.segment.paths import NO_TAG, Costs, join_cheapest, match_backward, match_forward
from mosesprep.segment.patterns import (
    IN_NAME,
    IN_NUMBER,
    IN_REDUPLICATIVE,
    find_patterns,
    join_patterns,
)
from mosesprep.segment.plain import normalize_block
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.tokens.markup import escape_around_markup
from mosesprep.vietnamese.characters import MARK_MASK
from mosesprep.vietnamese.scanner import (
    JOINED,
    LINE_END,
    LITERAL,
    MARKUP,
    SPACED,
    TOUCHING,
    Tokens,
    scan,
    write,
)
from mosesprep.vietnamese.tokens import map_pieces


class Segmenter:
    """Joins the syllables of Vietnamese words with underscores. Safe to share among threads.

    >>> Segmenter().segment("Học sinh đến thư viện.")
    'Học_sinh đến thư_viện .'

    `method` is one of `METHODS`. Each of `words` becomes one word wherever it occurs. `model` is
    a `Model` or its file; by default, the shipped one.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        words: Iterable[str] | None = None,
        model: Model | PathLike | None = None,
    ) -> None:
        if method not in METHODS:
            raise MosesprepError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
        self.method = method
        self.model = model if isinstance(model, Model) else Model.load(model)
        self._user_words = None if words is None else index_words(words)

    def segment(
        self, text: str, *, tokenized: bool = False, escape: bool = False, pos: bool = False
    ) -> str:
        """Segment one line, or many that are parted by LF.

        Unless it is `tokenized`, the text is normalised and tokenised first. `escape` writes
        Moses's escapes, and `pos` puts `/TAG` after each word.
        """
        if not isinstance(text, str):
            raise TypeError(f"expected text, not {type(text).__name__}; join lines with '\\n'")
        block = text.encode() + b"\n"
        return self.segment_block(block, tokenized=tokenized, escape=escape, pos=pos)[:-1].decode()

    def segment_block(
        self, block: bytes, *, tokenized: bool = False, escape: bool = False, pos: bool = False
    ) -> bytes:
        """As `segment`, on valid UTF-8 lines that each end in LF, as `read_blocks` yields them."""
        if block[-1:] not in (b"\n", b""):
            raise ValueError("a block must end in a line feed")
        return map_pieces(partial(self._segment_piece, tokenized, escape, pos), block)

    def choose_gaps(self, tokens: Tokens, lattice: Lattice, *, raw: bool = False) -> Bytes:
        """Return what stands before each token once it is segmented: JOINED inside a word.

        In `raw` text an underscore is a join only where some method might have made one.
        """
        patterns = find_patterns(lattice)
        given = tokens
        if raw and JOINED in tokens.gaps:
            given = _mark_unlikely_joins(tokens, lattice, patterns, self.model.weights)
        gaps = settle_gaps(given, lattice)
        if self._user_words is not None:
            impose_words(tokens.keys, tokens.gaps, self._user_words, gaps)
        learned = self.method == "context"
        # The learned score weighs the rules for names itself.
        join_patterns(patterns, IN_NUMBER if learned else IN_NAME, IN_REDUPLICATIVE, gaps)
        if learned:
            join_by_context(lattice, patterns, self.model.weights, gaps)
        elif self.method == "forward":
            match_forward(lattice.lengths, gaps)
        elif self.method == "backward":
            match_backward(lattice.lengths, gaps)
        else:
            join_cheapest(lattice, self._path_costs, gaps)
        return gaps

    @cached_property
    def _path_costs(self) -> Costs:
        return path_costs(self.model, self.method)

    @cached_property
    def _tag_costs(self) -> Costs:
        return self._path_costs if "hmm" in self.method else path_costs(self.model, "hmm")

    def _segment_piece(self, tokenized: bool, escaped: bool, pos: bool, piece: bytes) -> bytes:
        tokens = scan(piece if tokenized else normalize_block(piece), tokenized)
        lattice = self.model.lattice(tokens)
        gaps = self.choose_gaps(tokens, lattice, raw=not tokenized)
        if pos:
            gaps[gaps == OPEN] = SPACED
            tags, _ = join_cheapest(lattice, self._tag_costs, gaps)
            tokens = _with_tags(tokens._replace(gaps=gaps), tags, self.model)
            gaps = tokens.gaps
        output = write(tokens, gaps, protect=True)
        return escape_around_markup(output.decode()).encode() if escaped else output


def _with_tags(tokens: Tokens, tags: Bytes, model: Model) -> Tokens:
    """Insert a token `/TAG` after each word, but not after markup."""
    labels = [f"/{name}".encode() for name in unpack_strings(model.tag_names)]
    bounds = len(tokens.data) + np.cumsum([0, *map(len, labels)])
    tagged = np.flatnonzero((tags != NO_TAG) & (tokens.shapes > MARKUP))
    places, chosen = tagged + 1, tags[tagged]
    return Tokens(
        np.frombuffer(b"".join([tokens.data.tobytes(), *labels, bytes(8)]), np.uint8),
        np.insert(tokens.starts, places, bounds[chosen]),
        np.insert(tokens.ends, places, bounds[chosen + 1]),
        np.insert(tokens.keys, places, 0),
        np.insert(tokens.shapes, places, MARKUP),
        np.insert(tokens.gaps, places, TOUCHING),
    )


def _mark_unlikely_joins(
    tokens: Tokens, lattice: Lattice, patterns: Bytes, weights: Weights
) -> Tokens:
    """Make LITERAL each given join that no method would consider, as in `can_do`.

    A name without accents, such as `Max_Len`, may as well be an identifier. It stays joined only
    where an accented word shows that its line was segmented. The test ignores all other joins.
    """
    size = len(tokens.gaps)
    scores = np.zeros(size, np.int32)
    asked = np.where(tokens.gaps == JOINED, OPEN, tokens.gaps).astype(np.uint8)
    asked[asked < JOINED] = LITERAL  # Only the joins need a score.
    score_gaps(lattice, patterns, asked, weights, 0, size - 1, scores, np.empty(size, np.int64))
    likely = (scores >= -MARGIN) | ((patterns >= IN_NAME) & (patterns <= IN_REDUPLICATIVE))
    reaches = np.zeros(size, np.bool_)
    for distance in range(WINDOW - 1, 0, -1):
        reaches |= lattice.words[:, distance] != 0
        likely[distance:] |= reaches[:-distance]
    accented = tokens.keys & MARK_MASK != 0
    accented[1:] |= accented[:-1].copy()
    lines = np.cumsum(tokens.shapes == LINE_END)
    is_segmented = np.bincount(lines, (tokens.gaps == JOINED) & likely & accented) > 0
    likely &= is_segmented[lines]
    gaps = tokens.gaps.copy()
    gaps[(gaps == JOINED) & ~likely] = LITERAL
    return tokens._replace(gaps=gaps)
