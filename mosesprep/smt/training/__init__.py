"""Moses's lexical, phrase and reordering tables, built from a word-linked corpus."""

from collections.abc import Sequence
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.lm import kneser_ney
from mosesprep.smt.config import MAX_PHRASE_LENGTH
from mosesprep.text.files.atomic import PathLike, atomic_writes, refuse_overwrite
from mosesprep.text.files.resources import DEFAULT_RESOURCES, Resources, check_disk, wants_text

PHRASE_TABLE = "phrase-table.gz"
REORDERING_TABLE = "reordering-table.wbe-msd-bidirectional-fe.gz"
# The phrase table is the last to take its name, so that it vouches for the others.
TABLES = ("lex.f2e", "lex.e2f", REORDERING_TABLE, PHRASE_TABLE)


# Bytes of disk, measured on English and Vietnamese.
_SCRATCH_PER_BOX = 36
_BINARY_PER_PAIR, _TEXT_PER_PAIR = 60, 44

# For each target token of a large corpus. A small one repeats itself less, but hardly fills a disk.
_BOXES, _PAIRS = 3.0, 1.4
_NGRAMS = (0.01, 0.08, 0.25, 0.42, 0.55)


def build_tables(
    source: PathLike,
    target: PathLike,
    links: PathLike,
    folder: PathLike,
    *,
    max_length: int = MAX_PHRASE_LENGTH,
    good_turing: bool = True,
    encoding: str | None = None,
    text: str = "always",
    resources: Resources = DEFAULT_RESOURCES,
) -> None:
    """Write the decoder's binary table into `folder`, and the four `TABLES` as `text` asks.

    This does steps 4 to 7 of Moses's train-model.perl, on escaped tokens.
    """
    from mosesprep.kernels.word_numbering import spell_words
    from mosesprep.mapped_file import binary_path
    from mosesprep.smt.decoder.table_writing import binary_table_writer
    from mosesprep.smt.training.corpus import store_corpus
    from mosesprep.smt.training.stages import PhraseCounts
    from mosesprep.text.files.shards import sharded_job

    if not 1 <= max_length <= MAX_PHRASE_LENGTH:
        raise MosesprepError(f"the phrase length must be from 1 to {MAX_PHRASE_LENGTH}")
    outputs = [Path(folder, name) for name in TABLES]
    reordering_table, phrase_table = outputs[-2:]
    inputs = source, target, links
    refuse_overwrite(inputs, [*outputs, binary_path(phrase_table)])
    with sharded_job(phrase_table, resources) as job:
        corpus, f_words, e_words = store_corpus(job, inputs, encoding, max_length)
        with_text = wants_text(text, max(corpus.f_tokens, corpus.e_tokens))
        scratch = _SCRATCH_PER_BOX * sum(corpus.box_counts)
        check_disk(folder, scratch)
        counts = PhraseCounts(job, corpus)
        check_disk(folder, scratch + table_bytes(int(counts.counts_of_counts.sum()), with_text))
        spellings = (spell_words(f_words), spell_words(e_words)) if with_text else ()
        with (
            binary_table_writer(phrase_table, reordering_table, f_words, e_words, inputs) as add,
            atomic_writes(*(outputs if with_text else ()), inputs=inputs) as streams,
        ):
            lexicons = counts.lexicon.lines(f_words, e_words) if with_text else []
            for stream, parts in zip(streams[:2], lexicons, strict=True):
                stream.writelines(parts)
            for pairs, lines in counts.score(good_turing, spellings):
                add(pairs)
                for stream, part in zip(reversed(streams[2:]), lines, strict=True):
                    stream.write(part.data)
            for older in () if with_text else outputs:
                older.unlink(missing_ok=True)


def table_bytes(pairs: int, with_text: bool) -> int:
    """The tables, for so many distinct pairs."""
    return (_BINARY_PER_PAIR + _TEXT_PER_PAIR * with_text) * pairs


def disk_needed(
    table_tokens: Sequence[int],
    lm_tokens: Sequence[int],
    at_once: int = 1,
    *,
    order: int = 5,
    text: str = "small",
) -> int:
    """Estimate tables and language models from their target tokens, before any text is read.

    Only `at_once` of them have scratch files at a time.
    """
    scratch = [_SCRATCH_PER_BOX * int(_BOXES * tokens) for tokens in table_tokens]
    kept = sum(table_bytes(int(_PAIRS * size), wants_text(text, size)) for size in table_tokens)
    for tokens in lm_tokens:
        counts = [int(tokens * _NGRAMS[min(n, len(_NGRAMS) - 1)]) for n in range(order)]
        scratch.append(kneser_ney.scratch_bytes(tokens, counts))
        kept += kneser_ney.model_bytes(counts, wants_text(text, tokens), packed=True)
    return kept + sum(sorted(scratch, reverse=True)[:at_once])
