"""Finding and checking the user's files, before an experiment's folder is touched."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count, takewhile
from pathlib import Path

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.links.links import read_corpus_links
from mosesprep.pipeline.checks.corpus import Survey, check_corpus
from mosesprep.pipeline.checks.leaks import check_apart
from mosesprep.pipeline.plan import Data
from mosesprep.pipeline.preparation import prepare
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.encodings import encoding_name
from mosesprep.text.lines import read_lines, split_tokens
from mosesprep.text.pairs import Corpus, corpus_file, find_corpus

_BYTES_PER_CHARACTER = 1.2  # In UTF-8, over both languages.


@dataclass
class Sources:
    """What is to be copied into `input/`."""

    folder: Path
    encoding: str | None = None
    data: Data = field(default_factory=Data)
    contents: dict[str, Callable[[], Iterable[str]]] = field(default_factory=dict)
    """For each name in `input/`, what yields its lines."""
    books: dict[str, tuple[Path, Path]] = field(default_factory=dict)
    paths: list[Path] = field(default_factory=list)
    """All of the user's files."""
    training_sample: list[str] = field(default_factory=list)
    """Source sentences from all over the training corpora."""

    def add_texts(self, names: list[str], corpus: Corpus, *, scored: bool = False) -> Survey:
        """Check and add the sides of a corpus, under names that end in their language."""
        survey = check_corpus(corpus, [name[-2:] for name in names], self.encoding, scored=scored)
        for side, name in enumerate(names):
            self.contents[name] = partial(_side, corpus, side, self.encoding)
        self.paths += corpus.files
        return survey

    def add_data(self, names: list[str], corpus: Corpus, *, scored: bool = False) -> Survey:
        """`add_texts` for what all systems share."""
        self.data.inputs |= dict(zip(names, map(str, corpus.files), strict=True))
        return self.add_texts(names, corpus, scored=scored)

    def lines(self, name: str) -> Iterable[str]:
        """Yield the lines of `input/NAME`, be they new or in the folder already."""
        if name in self.contents:
            return self.contents[name]()
        return read_lines(self.folder / "input" / name)


def find_sources(inputs: Inputs, settings: Settings, folder: Path) -> Sources:
    """Name the data, and read it through so that a fault shows before any work starts."""
    if not (inputs.train or inputs.books):
        raise MosesprepError("nothing to train on; give --train STEM or --books EN VI")
    found = Sources(folder, inputs.encoding)
    _add_training_corpora(found, inputs, settings)
    for number, editions in enumerate(inputs.books, 1):
        english, vietnamese = map(existing, editions)
        found.books[f"book{number}"] = english, vietnamese
        found.data.books[f"book{number}"] = [str(english), str(vietnamese)]
        found.paths += english, vietnamese
        files = (file for book in (english, vietnamese) for file in [book, *book.rglob("*")])
        found.data.training_bytes += sum(file.stat().st_size for file in files if file.is_file())
    if inputs.encoding:
        found.data.book_encoding = encoding_name(inputs.encoding)

    tests = {f"test{number}": stem for number, stem in enumerate(inputs.tests[1:], 2)}
    sets = {"dev": inputs.dev, "test": next(iter(inputs.tests), None), **tests}
    for name, stem in sets.items():
        _add_set(found, name, stem, settings)
    found.data.set_names = _short_names({name: Path(stem) for name, stem in sets.items() if stem})
    for name in found.data.tests if inputs.dev and inputs.tests else ():
        dev, test = (found.lines(f"{stem}.{settings.source}") for stem in ("dev", name))
        check_apart(dev, test, found.data.set_names[name])

    for number, path in enumerate(inputs.lm_texts, 1):
        found.add_data([f"lm{number}.{settings.target}"], Corpus((Path(path),)))
    return found


def existing(path: PathLike) -> Path:
    """Return `path`, or raise if there is nothing by that name."""
    if not Path(path).exists():
        raise MosesprepError(f"{path} does not exist")
    return Path(path)


def _side(corpus: Corpus, side: int, encoding: str | None) -> Iterator[str]:
    return (row[side] for row in corpus.rows(encoding))


def _add_training_corpora(found: Sources, inputs: Inputs, settings: Settings) -> None:
    languages = settings.source, settings.target
    for number, stem in enumerate(inputs.train, 1):
        corpus = find_corpus(stem, languages)
        survey = found.add_data([f"corpus{number}.{language}" for language in languages], corpus)
        found.training_sample += (row[0] for row in survey.sample)
        found.data.training_bytes += round(survey.characters * _BYTES_PER_CHARACTER)
    if inputs.links is not None:
        if not settings.tokenized or len(inputs.train) != 1 or inputs.books:
            raise MosesprepError("--links needs --tokenized, one --train corpus and no --books")
        _check_links(inputs.links, corpus, inputs.encoding)
        found.contents["corpus1.links"] = partial(read_lines, inputs.links, inputs.encoding)
        found.data.inputs["corpus1.links"] = str(inputs.links)
        found.paths.append(Path(inputs.links))


def _add_set(found: Sources, name: str, stem: PathLike | None, settings: Settings) -> None:
    references = found.data.references[name] = [name]
    if stem is None:
        found.data.held_out.append(name)
        return
    corpus = find_corpus(stem, [settings.source])
    if corpus.languages:
        corpus = find_corpus(stem, [settings.source, settings.target])
    else:
        corpus = Corpus((*corpus.files, *_references(stem, settings.target)))
    references += [f"{name}-ref{n}" for n in range(2, len(corpus.files))]
    targets = [f"{reference}.{settings.target}" for reference in references]
    found.add_data([f"{name}.{settings.source}", *targets], corpus, scored=True)


def _short_names(stems: dict[str, Path]) -> dict[str, str]:
    """Call each set by its last folder and its stem, or by more of the path if that is needed."""
    parts = {name: stem.parts for name, stem in stems.items()}
    for length in count(2):
        names = {name: str(Path(*path[-length:])) for name, path in parts.items()}
        if len(set(names.values())) == len(set(parts.values())):
            break
    return names


def _references(stem: PathLike, language: str) -> list[Path]:
    """Find `STEM.vi`, and Moses's numbered references `STEM.vi0`, `STEM.vi1` and so on."""

    def find(ending: object) -> Path | None:
        with suppress(MosesprepError):
            return corpus_file(stem, f"{language}{ending}")
        return None

    found = filter(None, [find(""), find(0), *takewhile(bool, map(find, count(1)))])
    return list(found) or [corpus_file(stem, language)]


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
