"""Learn the aligner's translation table from the open corpora and dictionaries.

    python -m tools.models.train_translation_table

IBM model 1 counts the links in `alt/train`, Tatoeba, XQuAD's questions, the LibreOffice help,
VNEDICT and the English Wiktionary, all from MOSESPREP_DATA. Words of two syllables in the shipped
segmenter's lexicon are terms too. `d2l`, `alt/dev` and every fifth run of 100 Tatoeba pairs stay
unseen, for tuning cases and for the experiment in `recipes/aligners.mk`.
"""

from pathlib import Path

import click
import numpy as np

from mosesprep.align.scores.table import SHIPPED_TABLE, TranslationTable
from mosesprep.align.scores.term_links import link_terms
from mosesprep.align.scores.terms import Terms, english_terms, vietnamese_terms
from mosesprep.links.counts import no_counts
from mosesprep.segment.model import Model
from tools.data.corpora import Pair, data_folder, dictionary_pairs, read_corpus, split_tatoeba
from tools.data.options import output_option

ROUNDS = 6
LEAST_COUNT = 0.1
LEAST_SHARE = 0.003


def learn_table(pairs: list[Pair], words: list[str]) -> TranslationTable:
    """Learn from sentence pairs; those of `words` that have two syllables become terms too."""
    listed = vietnamese_terms(words)
    compounds = {
        f"{listed.words[listed.ids[start]]} {listed.words[listed.ids[start + 1]]}"
        for start in listed.offsets[:-1][np.diff(listed.offsets) == 2]
    }
    english = english_terms([pair[0] for pair in pairs] * 2)
    vietnamese = _twice([pair[1] for pair in pairs], compounds)
    rows = np.add.outer(np.arange(2 * len(pairs)), [0, 1, 0, 1])
    nothing = no_counts(len(english.words)), no_counts(len(vietnamese.words))
    links = link_terms(english, vietnamese, rows, nothing, ROUNDS)
    joint = nothing[0].plus(english.ids[links.source], vietnamese.ids[links.target], links.weights)
    sources = joint.sources()
    smaller_total = np.minimum(
        joint.totals[sources], np.bincount(joint.targets, joint.counts)[joint.targets]
    )
    kept = (joint.counts >= LEAST_COUNT) & (joint.counts >= LEAST_SHARE * smaller_total)
    en_used, en_ids = np.unique(sources[kept], return_inverse=True)
    vi_used, vi_ids = np.unique(joint.targets[kept], return_inverse=True)
    return TranslationTable(
        [english.words[term] for term in en_used],
        [vietnamese.words[term] for term in vi_used],
        en_ids.astype(np.int32),
        vi_ids.astype(np.int32),
        joint.counts[kept] / np.float32(2),
    )


def _twice(sentences: list[str], compounds: set[str]) -> Terms:
    """Encode with compounds and then without, so that each syllable is known alone too."""
    joined, apart = vietnamese_terms(sentences, compounds), vietnamese_terms(sentences)
    return Terms(
        np.concatenate((joined.ids, apart.ids)),
        np.concatenate((joined.offsets, apart.offsets[1:] + joined.offsets[-1])),
        joined.words,
    )


@click.command(help=__doc__)
@output_option(SHIPPED_TABLE)
def main(output: Path) -> None:
    pairs = split_tatoeba()[0]
    for stem in ("alt/train", "xquad/questions", "libreoffice/all"):
        pairs += read_corpus(data_folder() / stem)
    pairs += dictionary_pairs()
    table = learn_table(list(dict.fromkeys(pairs)), Model.load().listed_words())
    table.save(output)
    print(f"{len(table.counts):,} entries, {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
