"""Makes the files that the examples name, all from the sample."""

import shutil
import textwrap
from pathlib import Path

from tests.examples.reading import Command
from tests.examples.running import run_line
from tests.unit.books.test_documents import write_pdf
from tools.benchmarks.documents import write_epub

# A file of the sample, and the other names under which examples expect it. `{}` is a language.
COPIES = {
    "train.{}": ["corpus/train.{}", "alt/train.{}", "corpus.{}", "news.{}"],
    "dev.{}": ["corpus/dev.{}", "alt/dev.{}", "books.{}"],
    "test.{}": ["corpus/test.{}", "alt/test.{}"],
    "dev.vi": ["notes.vi", "more.vi", "archive.vi"],
    "test.vi": ["baseline.out", "reordered.out", "neural.vi"],
    "story.gold": ["novel.gold"],
}
PREPARATION = """\
mosesprep experiment --train corpus/train --dev corpus/dev --test corpus/test -o out
mosesprep align novel.pdf truyen.epub -o novel
mosesprep tokenize -l vi corpus.vi > corpus.tok.vi
mosesprep segment corpus.vi > gold.txt
mosesprep segment --method forward corpus.vi > system.txt
mosesprep segment dev.vi > medical.txt
mosesprep segment test.vi > decoder.out
mosesprep link train.en train.vi -o train.links
mosesprep link dev.en dev.vi -o dev.links
mosesprep reorder --tokenized --order train.order train.en
mosesprep reorder --tokenized --order learned.order dev.en
mosesprep reorder --tokenized --order baseline.order --rules baseline dev.en"""
TABLES = "phrase-table.gz", "reordering-table.wbe-msd-bidirectional-fe.gz"


def _write_books():
    english, vietnamese = (
        Path(f"story.{language}.txt").read_text(encoding="utf-8").strip().split("\n\n")
        for language in ("en", "vi")
    )
    lines = [line for paragraph in english for line in [*textwrap.wrap(paragraph, 70), ""]]
    pages = [lines[start : start + 40] for start in range(0, len(lines), 40)]
    placed = [[(40, 560 - 12 * row, line) for row, line in enumerate(page)] for page in pages]
    write_pdf(Path("novel.pdf"), placed)
    write_epub(Path("truyen.epub"), vietnamese)


def stock_folder(run, sample):
    """Fill the current folder."""
    shutil.copytree(sample, ".", dirs_exist_ok=True)
    shutil.copytree(sample, "recipes/sample")
    for source, names in COPIES.items():
        for name in names:
            Path(name).parent.mkdir(exist_ok=True)
            for language in ("en", "vi"):
                shutil.copy(source.format(language), name.format(language))
    _write_books()
    for line in PREPARATION.splitlines():
        run_line(run, Command(line))
    tables = [f"model/{name}" for name in TABLES]
    for line in (
        "mosesprep build-tables train.en train.vi train.links -o model",
        "mosesprep build-lm train.vi -o lm.arpa.gz",
        *(
            f"mosesprep configure --phrase-table {tables[0]} --reordering-table {tables[1]} "
            f"--lm lm.arpa.gz -o {ini}"
            for ini in ("moses.ini", "model/moses.ini")
        ),
    ):
        run_line(run, Command(line))
    for table, name in zip(tables, ("phrase-table.gz", "reordering-table.gz"), strict=True):
        shutil.copy(table, name)
