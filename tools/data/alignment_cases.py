"""Make two books and their true beads from line-parallel text.

    python -m tools.data.alignment_cases CORPUS_STEM FOLDER [--style fiction]

FOLDER gets en.txt, vi.txt and gold. Sentences are joined, dropped and regrouped at random, a
chapter goes missing, and one side gets a preface. The styles also blur the wording, to stand in for
kinds of text that no open corpus has.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from mosesprep.align.output.beads import Bead
from mosesprep.books.book import Book
from mosesprep.cli.common.options import OUTPUT_FOLDER, STEM
from mosesprep.text.lines import write_lines
from tools.data.corpora import Pair, read_corpus

_SHAPE_WEIGHTS = {
    **{(1, 1): 620, (1, 2): 100, (2, 1): 100, (2, 2): 35, (1, 3): 22, (3, 1): 22},
    **{(2, 3): 5, (3, 2): 5, (3, 3): 3, (1, 4): 4, (4, 1): 4, (1, 0): 40, (0, 1): 40},
}
_JOINTS = ([", ", ", ", "; ", " and ", " "], [", ", ", ", "; ", " và ", " "])
_WORD = re.compile(r"[^\W\d_]+")


class Style(NamedTuple):
    """How far a case strays from its corpus."""

    reworded: float = 0.0
    """The share of phrases that are dropped, added or swapped for unrelated ones."""
    strange: float = 0.0
    """The share of the vocabulary that is respelled, so that no table knows it."""
    nameless: bool = False
    """Whether numbers and the names that both sides share are taken out."""


STYLES = {
    "plain": Style(),
    "fiction": Style(reworded=0.2, strange=0.1, nameless=True),
    "archaic": Style(reworded=0.1, strange=0.45),
}


class Case(NamedTuple):
    """Two books and the truth about them."""

    english: Book
    vietnamese: Book
    gold: list[Bead]


def make_case(pairs: list[Pair], style: Style, seed: int) -> Case:
    """Build a case; equal arguments give an equal one."""
    chance = random.Random(seed)
    pairs = _blur([pair for pair in pairs if all(pair)], style, chance)
    paragraphs: tuple[list[list[str]], ...] = ([[]], [[]])
    counts, gold = [0, 0], []
    for sides in _beads(pairs, chance):
        opens = chance.random() < 0.25
        for book, sentences in zip(paragraphs, sides, strict=True):
            for place, sentence in enumerate(sentences):
                if chance.random() < (0.9 if opens and place == 0 else 0.03):
                    book.append([])
                book[-1].append(sentence)
        english, vietnamese = (range(n, n + len(s)) for n, s in zip(counts, sides, strict=True))
        gold.append(Bead(english, vietnamese))
        counts = [english.stop, vietnamese.stop]
    return Case(Book.from_paragraphs(paragraphs[0]), Book.from_paragraphs(paragraphs[1]), gold)


def _beads(pairs: list[Pair], chance: random.Random) -> Iterator[list[list[str]]]:
    preface = len(pairs) // 30
    for pair in pairs[len(pairs) - preface :]:
        yield [[], [pair[1]]]
    pairs = pairs[: len(pairs) - preface]
    start = chance.randrange(len(pairs) // 4, len(pairs) * 3 // 4)
    chapter = range(start, start + len(pairs) // 12)
    done = 0
    while done < len(pairs):
        (shape,) = chance.choices(list(_SHAPE_WEIGHTS), list(_SHAPE_WEIGHTS.values()))
        if done in chapter:
            shape = (1, 0)
        # Each joint between two of the pairs is a sentence boundary on one side only.
        cuts = [0] * (shape[0] - 1) + [1] * (shape[1] - 1)
        chance.shuffle(cuts)
        used = pairs[done : done + len(cuts) + 1]
        if len(used) > len(cuts):
            yield [_regroup(used, side, cuts, chance) if shape[side] else [] for side in (0, 1)]
            done += len(used)


def _regroup(pairs: list[Pair], side: int, cuts: list[int], chance: random.Random) -> list[str]:
    sentences = [pairs[0][side]]
    for cut, pair in zip(cuts, pairs[1:], strict=True):
        if cut == side:
            sentences.append(pair[side])
        else:
            joint = chance.choice(_JOINTS[side])
            sentences[-1] = sentences[-1].rstrip(".?! ") + joint + pair[side]
    return sentences


def _blur(pairs: list[Pair], style: Style, chance: random.Random) -> list[Pair]:
    if style.nameless:
        pairs = [_without_names(pair) for pair in pairs]
    sides = []
    for side, mark in enumerate("qw"):
        lines = [pair[side] for pair in pairs]
        words = sorted({word.lower() for line in lines for word in _WORD.findall(line)})
        strange = {word for word in words if chance.random() < style.strange / 2}
        lines = [_respell(line, strange, mark) for line in lines]
        pool = " ".join(lines).split()
        sides.append([_reword(line, pool, style.reworded, chance) for line in lines])
    return list(zip(*sides, strict=True))


def _without_names(pair: Pair) -> Pair:
    shared = set(_WORD.findall(pair[0])) & set(_WORD.findall(pair[1]))
    english, vietnamese = (
        " ".join(word for word in line.split() if not _is_name(word, shared)) or line
        for line in pair
    )
    return english, vietnamese


def _is_name(word: str, shared: set[str]) -> bool:
    return bool(re.search(r"\d", word) or shared.intersection(_WORD.findall(word)))


def _respell(line: str, strange: set[str], mark: str) -> str:
    return _WORD.sub(lambda word: mark * (word[0].lower() in strange) + word[0], line)


def _reword(line: str, pool: list[str], rate: float, chance: random.Random) -> str:
    """Some sentences stay literal and others are retold, as in a real translation."""
    rate *= 2 * chance.random()
    words, result = line.split(), []
    for start in range(0, len(words), 2):
        phrase = words[start : start + 2]
        if chance.random() < rate:
            place = chance.randrange(len(pool))
            other = pool[place : place + 2]
            phrase = chance.choice([[], other, other, phrase + other])
        result += phrase
    return " ".join(result) or line


def shuffled(case: Case, chapter_beads: int, seed: int, headings: bool = False) -> Case:
    """Cut a case into chapters of about this many beads, and shuffle the Vietnamese ones.

    With `headings`, each starts with its number, which moves with it.
    """
    chance = random.Random(seed)
    count = max(2, len(case.gold) // chapter_beads)
    cuts = [0, *sorted(chance.sample(range(1, len(case.gold)), count - 1)), len(case.gold)]
    books, numbers = [], []
    for side, (book, word) in enumerate(((case.english, "Chapter"), (case.vietnamese, "Chương"))):
        breaks = set(book.paragraph_starts)
        paragraphs: list[list[str]] = []
        # The old numbers of the sentences, in their new order. Headings count down from -1.
        old: list[int] = []
        for chapter in chance.sample(range(count), count) if side else range(count):
            if headings:
                paragraphs.append([f"{word} {chapter + 1}"])
                old.append(-1 - chapter)
            own = [
                n for bead in case.gold[cuts[chapter] : cuts[chapter + 1]] for n in bead.sides[side]
            ]
            for number in own:
                if number in breaks or number == own[0]:
                    paragraphs.append([])
                paragraphs[-1].append(book.sentences[number])
            old += own
        books.append(Book.from_paragraphs(paragraphs))
        numbers.append({number: place for place, number in enumerate(old)})
    titles = [Bead([-1 - chapter], [-1 - chapter]) for chapter in range(count if headings else 0)]
    gold = [
        Bead([numbers[0][n] for n in bead.english], [numbers[1][n] for n in bead.vietnamese])
        for bead in case.gold + titles
    ]
    return Case(books[0], books[1], gold)


def write_case(case: Case, folder: Path) -> None:
    """Write the books in the `--presplit` form, and the beads."""
    write_lines(folder / "en.txt", case.english.presplit_lines())
    write_lines(folder / "vi.txt", case.vietnamese.presplit_lines())
    write_lines(folder / "gold", map(str, case.gold))


@click.command(help=__doc__)
@click.argument("corpus", type=STEM)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.option("--style", type=click.Choice(list(STYLES)), default="plain")
@click.option("--seed", default=1)
def main(corpus: Path, folder: Path, style: str, seed: int) -> None:
    write_case(make_case(read_corpus(corpus), STYLES[style], seed), folder)


if __name__ == "__main__":
    main()
