"""Has three other segmenters label raw text and vtb: the first step of rebuilding the model.

python -m tools.models.segmenter.collect_votes --wikipedia CLONE/viwiki WORK

See tools/models/segmenter/peers.py for the variables that find the peers.
"""

import re
from pathlib import Path

import click

from mosesprep.cli.options import OUTPUT_FOLDER
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese.syllables import place_tone_marks
from mosesprep.vietnamese.tokens import tokenize
from tools.data.corpora import data_folder, read_vtb
from tools.data.options import wikipedia_option
from tools.data.wikipedia import opening_paragraphs
from tools.models.segmenter.peers import PEERS, run_peer

RAW_CORPORA = ("alt/train", "tatoeba/all", "xquad/paragraphs", "xquad/questions", "d2l/lines")


def peer_sentences(lines: list[str]) -> list[str]:
    """Tokenise into sentences in the tone style of the peers' word lists."""
    text = tokenize(place_tone_marks(normalize("\n".join(lines)), "new"))
    sentences = re.sub(r"(?<= [.?!]) (?=\w)", "\n", text).split("\n")
    return [line for line in dict.fromkeys(sentences) if line and not re.search("[_<@]", line)]


@click.command(help=__doc__)
@wikipedia_option()
@click.argument("work", type=OUTPUT_FOLDER)
def main(wikipedia: Path, work: Path) -> None:
    data = data_folder()
    vtb = [place_tone_marks(line, "new") for line in read_vtb("train") + read_vtb("dev")]
    raw = [line for stem in RAW_CORPORA for line in read_lines(data / f"{stem}.vi")]
    texts = {
        "vtb": [line.replace("_", " ") for line in vtb],
        "raw": peer_sentences([*raw, *opening_paragraphs(wikipedia)]),
    }
    write_lines(work / "vtb.gold", vtb)
    for name, lines in texts.items():
        write_lines(work / f"{name}.tokens", lines)
        for peer in PEERS:
            write_lines(work / f"{name}.{peer}", run_peer(peer, lines))


if __name__ == "__main__":
    main()
