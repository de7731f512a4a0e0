"""Finding and checking the user's files, before an experiment's folder is touched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.links.links import read_corpus_links
from mosesprep.pipeline.preparation import prepare
from mosesprep.pipeline.settings import RULE_SOURCES, Inputs, Settings
from mosesprep.smt.training import check_corpus_size
from mosesprep.text.atomic import PathLike
from mosesprep.text.columns import VIETNAMESE_LETTER
from mosesprep.text.lines import encoding_name, lines_block, split_tokens
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import Corpus, corpus_file, find_corpus

_SAMPLE_LINES = 2000
_JOINED_SYLLABLES = re.compile(r"[À-ỹ][a-z]{0,3}_[^\W\d_]")


@dataclass(frozen=True)
class Text:
    """One side of a corpus."""

    corpus: Corpus
    side: int = 0

    @property
    def path(self) -> Path:
        """The file that holds it."""
        return self.corpus.files[self.side]

    def lines(self, encoding: str | None) -> Iterator[str]:
        """Yield its sentences."""
        return (row[self.side] for row in self.corpus.rows(encoding))


@dataclass
class Sources:
    """The user's files, each under the name that the recipes know it by."""

    texts: dict[str, Text] = field(default_factory=dict)
    books: dict[str, tuple[Path, Path]] = field(default_factory=dict)
    book_encoding: str = ""
    corpora: list[str] = field(default_factory=list)
    references: dict[str, list[str]] = field(default_factory=dict)
    """For `dev`, `test`, `test2` and so on, the names of the set's references."""
    held_out: list[str] = field(default_factory=list)
    lm_texts: list[str] = field(default_factory=list)
    rules: bytes | None = None
    """The transfer rules in full, unless they are to be learned or no system needs them."""

    def paths(self) -> list[Path]:
        """Return the user's texts and books."""
        books = (path for book in self.books.values() for path in book)
        return [*(text.path for text in self.texts.values()), *books]

    def add_texts(
        self,
        names: list[str],
        corpus: Corpus,
        encoding: str | None,
        tokens: list[int] | None = None,
    ) -> None:
        """Check and add the sides of a corpus, under names that end in their language."""
        _check_texts(names, corpus, encoding, tokens)
        self.texts |= {name: Text(corpus, side) for side, name in enumerate(names)}


def find_sources(inputs: Inputs, settings: Settings) -> Sources:
    """Name the inputs, and read them through so that a fault shows before any work starts."""
    if not (inputs.train or inputs.books):
        raise MosesprepError("nothing to train on; give --train STEM or --books EN VI")
    found = Sources()
    _add_training_corpora(found, inputs, settings)
    for number, (english, vietnamese) in enumerate(inputs.books, 1):
        found.books[f"book{number}"] = _existing(english), _existing(vietnamese)
    if inputs.encoding:
        found.book_encoding = encoding_name(inputs.encoding)

    tests = {f"test{number}": stem for number, stem in enumerate(inputs.tests[1:], 2)}
    for name, stem in {"dev": inputs.dev, "test": next(iter(inputs.tests), None), **tests}.items():
        _add_set(found, name, stem, settings, inputs.encoding)

    for number, path in enumerate(inputs.lm_texts, 1):
        found.lm_texts.append(f"lm{number}")
        found.add_texts([f"lm{number}.{settings.target}"], Corpus((Path(path),)), inputs.encoding)

    if inputs.rule_file and not inputs.rule_file.exists():
        choices = ", ".join(RULE_SOURCES)
        raise MosesprepError(
            f"there is no {inputs.rule_file}; --rules is a file or one of {choices}"
        )
    reordering = any(settings.forms(system).source == "reordered" for system in settings.systems)
    if reordering and inputs.rules != "learn":
        found.rules = _rules_text(None if inputs.rules == "shipped" else inputs.rules)
    return found


def _add_training_corpora(found: Sources, inputs: Inputs, settings: Settings) -> None:
    tokens = [0, 0] if settings.engine == "builtin" else None
    for number, stem in enumerate(inputs.train, 1):
        found.corpora.append(f"corpus{number}")
        languages = settings.source, settings.target
        corpus = find_corpus(stem, languages)
        names = [f"corpus{number}.{language}" for language in languages]
        found.add_texts(names, corpus, inputs.encoding, tokens)
    if inputs.links is not None:
        if not settings.tokenized or len(inputs.train) != 1 or inputs.books:
            raise MosesprepError("--links needs --tokenized, one --train corpus and no --books")
        _check_links(inputs.links, corpus, inputs.encoding)
        found.texts["corpus1.links"] = Text(Corpus((Path(inputs.links),)))


def _add_set(
    found: Sources, name: str, stem: PathLike | None, settings: Settings, encoding: str | None
) -> None:
    found.references[name] = [name]
    if stem is None:
        found.held_out.append(name)
        return
    corpus = find_corpus(stem, [settings.source])
    if corpus.languages:
        corpus = find_corpus(stem, [settings.source, settings.target])
    else:
        corpus = Corpus((*corpus.files, *_references(stem, settings.target)))
    found.references[name] += [f"{name}-ref{n}" for n in range(2, len(corpus.files))]
    references = [f"{reference}.{settings.target}" for reference in found.references[name]]
    found.add_texts([f"{name}.{settings.source}", *references], corpus, encoding)


def _rules_text(source: PathLike | None) -> bytes:
    from mosesprep.reorder.rule_file import format_rules, load_rules

    return lines_block(format_rules(load_rules(source)))


def _existing(path: PathLike) -> Path:
    if not Path(path).exists():
        raise MosesprepError(f"{path} does not exist")
    return Path(path)


def _references(stem: PathLike, language: str) -> list[Path]:
    """Find `STEM.vi`, and Moses's numbered references `STEM.vi0`, `STEM.vi1` and so on."""
    numbered = [path for path in [Path(f"{stem}.{language}0")] if path.exists()]
    numbered += takewhile(Path.exists, (Path(f"{stem}.{language}{n}") for n in count(1)))
    try:
        return [corpus_file(stem, language), *numbered]
    except MosesprepError:
        if not numbered:
            raise
        return numbered


def _check_texts(
    names: list[str], corpus: Corpus, encoding: str | None, tokens: list[int] | None
) -> None:
    """`tokens` totals each side, against the engine's size limit."""
    sample: list[tuple[str, ...]] = []
    for row in corpus.rows(encoding):
        if len(sample) < _SAMPLE_LINES and all(map(str.strip, row)):
            sample.append(row)
        if tokens is not None:
            tokens[:] = (total + len(line.split()) for total, line in zip(tokens, row, strict=True))
            check_corpus_size(max(tokens))
    if not sample:
        files = dict.fromkeys(map(str, corpus.files))
        raise MosesprepError(f"no text to use in {' and '.join(files)}")

    for name, file, column in zip(names, corpus.files, zip(*sample, strict=True), strict=True):
        path = f"the {name[-2:]} side of {file}" if corpus.languages else file
        lines = [normalize(line) for line in column]
        if name.endswith(".en") and _mostly(VIETNAMESE_LETTER, lines, times=3):
            raise MosesprepError(f"{path} is Vietnamese, not English; are the two sides swapped?")
        if name.endswith(".vi") and _mostly(_JOINED_SYLLABLES, lines, times=1):
            raise MosesprepError(
                f"{path} is already segmented, which would leave no baseline to compare with; "
                "undo that with 'mosesprep desegment'"
            )


def _mostly(pattern: re.Pattern[str], lines: Sequence[str], times: int) -> bool:
    return 2 * sum(len(pattern.findall(line)) >= times for line in lines) > len(lines)


def _check_links(links: PathLike, corpus: Corpus, encoding: str | None) -> None:
    lengths: list[list[int]] = [[0], [0]]
    for number, pair in enumerate(corpus.rows(encoding), 1):
        for path, line, side in zip(corpus.files, pair, lengths, strict=True):
            side.append(len(split_tokens(line)))
            if len(split_tokens(prepare(line, "en", tokenized=True))) != side[-1]:
                raise MosesprepError(
                    f"{path}, line {number}: an unusual space or an invisible token makes the "
                    f"positions in {links} ambiguous; run 'mosesprep normalize' before linking"
                )
    source_offsets, target_offsets = np.cumsum(lengths, axis=1)
    read_corpus_links(links, encoding, source_offsets, target_offsets)
