"""Reading the public corpora, in the folder that `MOSESPREP_DATA` names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from mosesprep.pipeline.preparation import LANGUAGES
from mosesprep.segment.training import TaggedSentence, read_tagged
from mosesprep.text.lines import read_lines
from mosesprep.text.normalize import normalize

Pair = tuple[str, str]

_BRACKETS = {"LBKT": "(", "RBKT": ")"}
_ASIDE = re.compile(r"\([^)]*\)|\[[^]]*\]|\{[^}]*\}")
_FILLER = re.compile(r"^(?:to be|to|be|a|an|the) |\b(?:sb|sth|someone|something|one’s)\b")


def data_folder() -> Path:
    if not os.environ.get("MOSESPREP_DATA"):
        raise SystemExit("set MOSESPREP_DATA to the folder of corpora")
    return Path(os.environ["MOSESPREP_DATA"])


def read_normalized(*names: str) -> list[str]:
    """Return the lines of files in the folder of corpora."""
    return [normalize(line) for name in names for line in read_lines(data_folder() / name)]


def read_tokenized(stem: str, language: str) -> list[str]:
    """Return one side of a corpus as tokens, which `alt` is already."""
    lines = read_normalized(f"{stem}.{language}")
    return lines if stem.startswith("alt/") else list(map(LANGUAGES[language].tokenize, lines))


def read_corpus(stem: Path) -> list[Pair]:
    """Read the line-parallel files `STEM.en` and `STEM.vi`, wherever they are."""
    english, vietnamese = (map(normalize, read_lines(f"{stem}.{end}")) for end in ("en", "vi"))
    return list(zip(english, vietnamese, strict=True))


def split_tatoeba() -> tuple[list[Pair], list[Pair]]:
    """Return four fifths, and a fifth for tuning the aligner. Runs keep near copies together."""
    parts: tuple[list[Pair], list[Pair]] = ([], [])
    for number, pair in enumerate(read_corpus(data_folder() / "tatoeba/all")):
        parts[number // 100 % 5 == 4].append(pair)
    return parts


def d2l_paragraphs(data: Path) -> list[list[str]]:
    """Return the paragraphs of the English book and of the Vietnamese one."""
    texts = ((data / f"d2l/book.{end}.txt").read_text(encoding="utf-8") for end in ("en", "vi"))
    return [text.strip().split("\n\n") for text in texts]


def read_vtb(part: str) -> list[str]:
    """Return segmented sentences with brackets restored, and none of the test's in the others."""
    folder = data_folder() / "vtb"
    lines = list(read_lines(folder / f"{part}.txt"))
    if part != "test":
        held_out = {line.replace("_", " ").lower() for line in read_lines(folder / "test.txt")}
        lines = [line for line in lines if line.replace("_", " ").lower() not in held_out]
        lines = list(dict.fromkeys(lines))
    return [re.sub("|".join(_BRACKETS), lambda name: _BRACKETS[name[0]], line) for line in lines]


def read_vtb_syllables(part: str) -> list[str]:
    """Return the sentences of `read_vtb` without their joins."""
    return [line.replace("_", " ") for line in read_vtb(part)]


def read_vtb_tagged(part: str) -> list[TaggedSentence]:
    """Return the sentences of `read_vtb` as tagged words."""
    kept = set(read_vtb_syllables(part))
    sentences = (
        [(_BRACKETS.get(word, word), tag) for word, tag in sentence]
        for sentence in read_tagged(data_folder() / "vtb" / f"{part}.conllu")
    )
    return [each for each in sentences if " ".join(word for word, _ in each) in kept]


def dictionary_pairs() -> Iterator[Pair]:
    """Yield each gloss of each headword as a tiny sentence pair."""
    for line in read_normalized("lexicons/vnedict.txt"):
        headword, _, glosses = _ASIDE.sub("", line).partition(" : ")
        for gloss in re.split("[,;]", glosses):
            if 0 < len(gloss.split()) <= 6:
                yield _FILLER.sub("", gloss.strip()), headword
    for line in read_normalized("lexicons/en-vi-enwiktionary.txt"):
        headword, _, glosses = _ASIDE.sub("", line).partition(" :: ")
        for gloss in glosses.split(","):
            if gloss.strip() and not line.startswith("#"):
                yield headword, gloss
