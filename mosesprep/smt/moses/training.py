"""Tables and language models from Moses's own programs."""

import math
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from mosesprep.smt.engines import LinkedCorpus, LmSettings, TableSettings
from mosesprep.smt.moses.options import OSM_FILE, parse_options
from mosesprep.smt.moses.programs import LMPLZ, TRAIN, TRAIN_OSM, Workspace, find_moses, workspace
from mosesprep.smt.moses.reordering import DEFAULT_REORDERING
from mosesprep.smt.training import PHRASE_TABLE
from mosesprep.text.files.atomic import PathLike, atomic_write, atomic_writes, refuse_overwrite
from mosesprep.text.lines import read_lines, write_lines

_OSM_LMPLZ_OPTIONS = "--discount_fallback --memory 1G"
_SORTS_AT_ONCE = 3  # Of the extracted phrases, their inverse, and their orientations.
_CORPUS = ("corpus.f", "corpus.e", "model/a.links")


def build_lm(lines: Iterable[str], output: PathLike, settings: LmSettings) -> None:
    """Write the ARPA file that lmplz estimates."""
    with workspace(find_moses()) as work:
        write_lines(work / "text", lines)
        memory = f"--memory {settings.resources.memory >> 10}K"
        options = f"--order {settings.order} --discount_fallback {memory} --text text --arpa arpa"
        work.run(LMPLZ, *options.split(), "--temp_prefix", work.folder)
        with atomic_write(output) as stream, (work / "arpa").open("rb") as arpa:
            shutil.copyfileobj(arpa, stream)


def build_tables(corpus: LinkedCorpus, folder: Path, settings: TableSettings) -> None:
    """Write the tables of train-model.perl's steps 4 to 7, and any operation sequence model."""
    options = parse_options(settings.moses_options)
    root = find_moses(osm=bool(options.osm_order))
    names = ["lex.f2e", "lex.e2f", *dict.fromkeys(model.file for model in options.reordering)]
    # The phrase table comes last, so that it vouches for the others.
    names += [OSM_FILE, PHRASE_TABLE] if options.osm_order else [PHRASE_TABLE]
    refuse_overwrite(corpus[:3], [folder / name for name in names])
    sort_memory = settings.resources.memory // (_SORTS_AT_ONCE + 1)
    with workspace(root) as work:
        for name, path in zip(_CORPUS, corpus[:3], strict=True):
            write_lines(work / name, read_lines(path, corpus.encoding))
        arguments = (
            "--first-step 4 --last-step 7 --root-dir . --corpus corpus --f f --e e "
            f"--sort-buffer-size {sort_memory >> 10}K "
            f"--alignment-file model/a --alignment links --reordering {DEFAULT_REORDERING} "
            f"--max-phrase-length {settings.max_length}"
        ).split()
        if settings.good_turing and options.allows_good_turing:
            arguments.append("--score-options=--GoodTuring")
        # With more cores than this, the script may start `extract` on a share that does not exist.
        most = max(1, math.isqrt(sum(1 for _ in read_lines(work / _CORPUS[-1], "utf-8"))))
        cores = min(most, [settings.resources.workers, *map(int, options.values("cores"))][-1])
        # Of an option that is given twice, the script takes the last.
        work.run(TRAIN, *arguments, *options.training_arguments, f"--cores={cores}")
        if options.osm_order:
            _train_osm(work, options.osm_order)
        _deliver({work / "model" / name: folder / name for name in names}, corpus[:3])


def _train_osm(work: Workspace, order: int) -> None:
    source, target, links = (work / name for name in _CORPUS)
    work.run(
        TRAIN_OSM,
        *("--corpus-f", source, "--corpus-e", target, "--alignment", links),
        *("--order", str(order), "--out-dir", work / "osm", "--moses-src-dir", work.watched),
        *("--lmplz", f"{work.watched / LMPLZ} {_OSM_LMPLZ_OPTIONS}"),
    )
    (work / "osm/operationLM.bin").rename(work / "model" / OSM_FILE)


def _deliver(copies: Mapping[Path, Path], inputs: Iterable[PathLike]) -> None:
    # The tables are compressed already, so they must not pass through a writer that gzips.
    with atomic_writes(*copies.values(), inputs=inputs, compress=False) as streams:
        for path, stream in zip(copies, streams, strict=True):
            with path.open("rb") as table:
                shutil.copyfileobj(table, stream)
