"""Has three other segmenters label raw text and vtb: the first step of rebuilding the model.

python -m tools.models.segmenter.collect_votes --clones CLONES --wikipedia CLONE/viwiki WORK

The corpora and the literature are labelled whole, and of Wikipedia and the laws only the sentences
that bring something new. See tools/models/segmenter/peers.py for the variables that find the peers.
"""

import re
from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np

from mosesprep.cli.common.options import OUTPUT_FOLDER
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.syllables import place_tone_marks
from mosesprep.vietnamese.tokens import tokenize
from tools.data.corpora import data_folder, read_vtb
from tools.data.laws import read_laws
from tools.data.open_text import TRAINING_BOOKS, clones_option, read_literature
from tools.data.options import wikipedia_option
from tools.data.wikipedia import read_wikipedia
from tools.data.wikipedia_dump import read_wikipedia_dump
from tools.models.segmenter.peers import PEERS, run_peer
from tools.models.segmenter.selection import informative_lines

RAW_CORPORA = ("alt/train", "tatoeba/all", "xquad/paragraphs", "xquad/questions", "d2l/lines")


def peer_sentences(lines: Iterable[str]) -> list[str]:
    """Tokenise into sentences in the tone style of the peers' word lists."""
    text = tokenize(place_tone_marks(normalize("\n".join(lines)), "new"))
    sentences = re.sub(r"(?<= [.?!]) (?=\w)", "\n", text).split("\n")
    return [line for line in dict.fromkeys(sentences) if line and not re.search("[_<@]", line)]


def informative_sentences(chosen: list[str], pool: list[str]) -> list[str]:
    """Return the sentences of `pool` that add something to those `chosen` before."""
    # Shuffled, so that a word's examples come from several documents.
    order = np.random.default_rng(0).permutation(len(pool))
    wanted = informative_lines(run_peer("rdrsegmenter", chosen + [pool[line] for line in order]))
    return [pool[line] for line in np.sort(order[wanted[len(chosen) :]])]


def raw_text(clones: Path, wikipedia: Path) -> list[str]:
    corpora = (line for stem in RAW_CORPORA for line in read_lines(data_folder() / f"{stem}.vi"))
    books = (line for name in TRAINING_BOOKS for line in read_literature(clones, name))
    chosen = peer_sentences(corpora) + peer_sentences(books)
    pool = peer_sentences(read_wikipedia(wikipedia)) + peer_sentences(read_laws(clones))
    chosen += informative_sentences(chosen, pool)
    return chosen + informative_sentences(chosen, peer_sentences(read_wikipedia_dump(clones)))


@click.command(help=__doc__)
@clones_option
@wikipedia_option()
@click.argument("work", type=OUTPUT_FOLDER)
def main(clones: Path, wikipedia: Path, work: Path) -> None:
    vtb = [place_tone_marks(line, "new") for line in read_vtb("train") + read_vtb("dev")]
    texts = {"vtb": [line.replace("_", " ") for line in vtb], "raw": raw_text(clones, wikipedia)}
    write_lines(work / "vtb.gold", vtb)
    for name, lines in texts.items():
        write_lines(work / f"{name}.tokens", lines)
        for peer in PEERS:
            write_lines(work / f"{name}.{peer}", run_peer(peer, lines))


if __name__ == "__main__":
    main()
