"""Translating with the Moses decoder, which gets the user's moses.ini with all that it holds."""

import re
import shutil
from collections.abc import Iterable
from itertools import count as numbers
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.smt.engines import NBestList
from mosesprep.smt.ini import MosesIni, feature_arguments, named_files, with_gz_if_missing
from mosesprep.smt.moses.programs import (
    DECODER,
    FILTER,
    SHELL_SAFE,
    Workspace,
    find_moses,
    workspace,
)
from mosesprep.smt.parameters import DECISION_RULES, OUTPUT_FILES
from mosesprep.text.files.compression import FORMATS, open_input
from mosesprep.text.lines import read_lines, split_tokens, write_lines

_FILTERED_TABLES = ("PhraseDictionaryMemory", "LexicalReordering")
_LONGEST_FILTERED_PHRASE = 10
_SPAN = re.compile(r" \|(\d+)-(\d+)\|")


class MosesModel:
    """Moses loads the model for each call, with its tables filtered to that call's lines."""

    def __init__(self, ini: MosesIni) -> None:
        self._root = find_moses()
        check_model(ini)
        self._ini = ini

    def translate(
        self,
        lines: Iterable[str],
        threads: int = 1,
        *,
        report_segmentation: bool = False,
        print_alignment_info: bool = False,
    ) -> list[str]:
        given = _as_list(lines)
        report_segmentation |= "report-segmentation" in self._ini.sections
        print_alignment_info |= self._ini.is_on("print-alignment-info")
        # Consensus decoding and lattice MBR crash on an empty line.
        worded = [line for line in given if split_tokens(line)]
        found = iter(self._best(worded, threads, report_segmentation, print_alignment_info))
        results = (next(found) if split_tokens(line) else ("", "") for line in given)
        return [f"{text} ||| {links}" if print_alignment_info else text for text, links in results]

    def n_best_lists(
        self,
        lines: Iterable[str],
        count: int,
        threads: int = 1,
        *,
        report_segmentation: bool = False,
    ) -> list[NBestList]:
        given = _as_list(lines)
        flags = ["-n-best-list", "lists", str(count), "distinct", *["-t"] * report_segmentation]
        with workspace(self._root) as work:
            lists = [NBestList(text, []) for text in self._decode(work, given, threads, flags)]
            for entry in read_lines(work / "lists", "utf-8") if lists else ():
                lists[int(entry.partition(" ")[0])].entries.append(entry)
        return lists

    def _best(
        self, lines: list[str], threads: int, spans: bool, linked: bool
    ) -> Iterable[tuple[str, str]]:
        """Each translation, and its word links."""
        with workspace(self._root) as work:
            if self._ini.is_on("lminimum-bayes-risk"):  # It writes only lists, of bare words.
                flags = ["-n-best-list", "lists", "1"]
                entries = self._decode(work, lines, threads, flags, output="lists")
                return [(entry.split("|||")[1].strip(" "), "") for entry in entries]
            if not (linked and lines):
                return [(text, "") for text in self._decode(work, lines, threads, ["-t"] * spans)]
            # Moses leaves out -print-alignment-info under a decision rule, but not this file.
            marked = self._decode(work, lines, threads, ["-t", "-alignment-output-file", "links"])
            links = [line.strip() for line in read_lines(work / "links")]
        if any(map(self._ini.is_on, DECISION_RULES)):
            links = [_sentence_links(*pair) for pair in zip(marked, links, strict=True)]
        return zip(marked if spans else [_SPAN.sub("", x) for x in marked], links, strict=True)

    def _decode(
        self,
        work: Workspace,
        given: list[str],
        threads: int,
        flags: list[str],
        output: str = "stdout",
    ) -> list[str]:
        if not given:
            return []
        write_lines(work / "input", given)
        path = link_model(self._ini.with_sections({"print-alignment-info": ()}), work)
        if can_filter(self._ini):
            work.run(FILTER, "filtered", path, "input")
            path = work / "filtered/moses.ini"
        work.run(DECODER, "-f", path, "-i", "input", "-threads", str(threads), "-v", "0", *flags)
        texts = [line.rstrip(" ") for line in read_lines(work / output, "utf-8")]
        if len(texts) != len(given):
            raise work.failure(f"moses wrote {len(texts)} lines for {len(given)}")
        return texts


def _as_list(lines: Iterable[str]) -> list[str]:
    if isinstance(lines, str):
        raise TypeError("give a list of lines, not one string")
    return [line.replace("\n", " ") for line in lines]


def _sentence_links(marked: str, links: str) -> str:
    """Mend the links of a decision rule, whose target positions count from each phrase's start."""
    start_of: dict[int, int] = {}
    parts, start = _SPAN.split(marked), 0
    for words, first, last in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        start_of |= dict.fromkeys(range(int(first), int(last) + 1), start)
        start += len(split_tokens(words))
    pairs = (map(int, link.split("-")) for link in links.split())
    return " ".join(f"{source}-{start_of[source] + target}" for source, target in pairs)


def check_model(ini: MosesIni) -> None:
    """Raise for a missing file, and for output that would be lost with the temporary folder."""
    if not ini.features:
        raise MosesprepError(f"{ini.path} has no [feature] section; is this a moses.ini?")
    for section in sorted(OUTPUT_FILES & ini.sections.keys()):
        raise MosesprepError(f"{ini.path}: [{section}] writes a file; run Moses itself for that")
    try:
        for line in ini.features:
            feature_arguments(line)
        for name in ini.file_names:
            named_files(ini.folder / name)
    except MosesprepError as error:
        raise MosesprepError(f"{ini.path}: {error}") from None


def link_model(ini: MosesIni, work: Workspace) -> Path:
    """Write moses.ini over links to the model's files, by the plain paths that scripts need."""
    counter = numbers()

    def link(name: str) -> str:
        path = ini.folder / name
        if len(files := named_files(path)) == 1:
            path = with_gz_if_missing(path)
        if path.suffix in FORMATS.keys() - {".gz"}:  # Moses unpacks only gzip.
            copy = work / f"file{next(counter)}"
            with open_input(path) as packed, copy.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
            return str(copy)
        ending = path.suffix if SHELL_SAFE.fullmatch(path.suffix) else ""
        alias = work / f"file{next(counter)}{ending}"
        for file in files:
            Path(f"{alias}{file.name.removeprefix(path.name)}").symlink_to(file.resolve())
        return str(alias)

    sections = dict(ini.with_paths(link).sections)
    # Moses reads the pop limit only for cube pruning, which is the nearest to our own search.
    if "cube-pruning-pop-limit" in sections:
        sections.setdefault("search-algorithm", ["1"])
    MosesIni(work / "moses.ini", sections).write()
    return work / "moses.ini"


def can_filter(ini: MosesIni) -> bool:
    """Whether filter-model-given-input.pl keeps every entry that the decoder could use."""
    tables = [
        ini.folder / arguments.get("path", "")
        for kind, arguments in map(feature_arguments, ini.features)
        if kind in _FILTERED_TABLES
    ]
    longest = ini.value("max-phrase-length")
    return (
        bool(tables)
        and all(named_files(table) == [with_gz_if_missing(table)] for table in tables)
        and ini.value("search-algorithm") in ("", "0", "1")
        and ini.value("inputtype") in ("", "0")
        and not ini.sections.keys() & {"factor-delimiter", "xml-brackets"}
        and "path=" not in ini.value("feature-overwrite")
        and not (longest.isdigit() and int(longest) > _LONGEST_FILTERED_PHRASE)
    )
