"""The share of lines that come back unchanged from tokenising and then detokenising.

It reads the raw corpora in both languages, and the sentences of any English NOVELS. Lines are
compared after normalising, with single spaces, since `tokenize` normalises on purpose.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

import click
from sacremoses import MosesDetokenizer, MosesTokenizer

from mosesprep.books.reading import read_book
from mosesprep.english import tokens as english
from mosesprep.text.escaping import escape
from mosesprep.text.lines import read_lines
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese import tokens as vietnamese
from tools.data.corpora import data_folder

CORPORA = ["ntrex/all", "tatoeba/all", "xquad/questions", "libreoffice/all"]


def report(name: str, language: str, text: Iterable[str]) -> None:
    lines = [" ".join(normalize(line).split()) for line in text if line.strip()]
    ours = english if language == "en" else vietnamese
    cutter, joiner = MosesTokenizer(language), MosesDetokenizer(language)

    def share(round_trip: Callable[[str], str]) -> str:
        return f"{100 * sum(round_trip(line) == line for line in lines) / len(lines):.1f}%"

    print(
        f"{name:22} {len(lines):6} lines:",
        f"mosesprep {share(lambda line: ours.detokenize(escape(ours.tokenize(line))))},",
        f"sacremoses {share(lambda line: joiner.detokenize(cutter.tokenize(line)))}",
    )


@click.command(help=__doc__)
@click.argument("novels", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(novels: tuple[Path, ...]) -> None:
    for stem in CORPORA:
        for language in ("en", "vi"):
            report(f"{stem}.{language}", language, read_lines(data_folder() / f"{stem}.{language}"))
    for novel in novels:
        report(novel.name, "en", read_book(novel, "en").presplit_lines())


if __name__ == "__main__":
    main()
