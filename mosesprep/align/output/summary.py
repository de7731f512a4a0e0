"""Tells the user what an alignment gave, what was left out, and why."""

import logging
from collections import Counter
from itertools import pairwise

from mosesprep.align.output.alignment import Alignment
from mosesprep.align.selection import Selection
from mosesprep.text.clean import CleanCounts

log = logging.getLogger(__name__)

_LISTED_GAPS = 10
_TRANSLATED_SHARE = 0.15
_MOVED_SENTENCES = 20
"""A shorter step back in the Vietnamese is not worth a word."""


def log_summary(selection: Selection) -> None:
    """Log the pairs kept and dropped, and the text that moved or stayed unmatched."""
    alignment = selection.alignment
    matched = [bead for bead in alignment.beads if bead.matched]
    dropped = Counter(reason for _, reason, *_ in selection.left_out())
    log.info("%s", CleanCounts(len(selection.kept), dropped))
    if alignment.fixed:
        accepted = sum(bead.matched for bead in alignment.fixed)
        rejected = len(alignment.fixed) - accepted
        log.info("corrected: pairs accepted: %d, sentences rejected: %d", accepted, rejected)
    sizes = [len(book.sentences) for book in (alignment.english, alignment.vietnamese)]
    log.info(
        "unmatched: %d of %d English and %d of %d Vietnamese sentences",
        *(len(alignment.unmatched(0)), sizes[0], len(alignment.unmatched(1)), sizes[1]),
    )
    if sum(bead.confidence >= 0.5 for bead in matched) < _TRANSLATED_SHARE * min(sizes):
        _warn_of_no_translation(alignment)
        return
    places = [bead.vietnamese[0] for bead in matched]
    if moves := sum(second < first - _MOVED_SENTENCES for first, second in pairwise(places)):
        log.info("the translation has another order: it steps back %d times", moves)
    gaps = sorted(alignment.gaps(), key=lambda gap: -len(gap.sentences))
    for gap in gaps[:_LISTED_GAPS]:
        log.info("unmatched: %s", gap)
    if len(gaps) > _LISTED_GAPS:
        log.info("unmatched: %d shorter passages", len(gaps) - _LISTED_GAPS)


def _warn_of_no_translation(alignment: Alignment) -> None:
    from mosesprep.align.scores.table import shipped_table
    from mosesprep.align.search.encoded_book import encode_books

    books = alignment.english, alignment.vietnamese
    message = "%s and %s seem unrelated: almost nothing in one translates the other"
    if shipped_table().share_keywords(*(book.terms for book in encode_books(*books))):
        message = (
            "%s and %s share their keywords, but few sentences translate each other: one may be "
            "a free retelling or a summary, and a corpus needs a close translation"
        )
    log.warning(message, *(book.name for book in books))
