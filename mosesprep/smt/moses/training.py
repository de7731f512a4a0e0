"""Tables and language models from Moses's own programs."""

import math
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from mosesprep.smt.config import MAX_PHRASE_LENGTH
from mosesprep.smt.moses.options import OSM_FILE, parse_options
from mosesprep.smt.moses.programs import LMPLZ, TRAIN, TRAIN_OSM, Workspace, find_moses, workspace
from mosesprep.smt.moses.reordering import DEFAULT_REORDERING
from mosesprep.smt.training import PHRASE_TABLE
from mosesprep.text.files.atomic import PathLike, atomic_write, atomic_writes, refuse_overwrite
from mosesprep.text.files.resources import DEFAULT_RESOURCES, Resources
from mosesprep.text.lines import read_lines, write_lines

_OSM_LMPLZ_OPTIONS = "--discount_fallback --memory 1G"
_SORTS_AT_ONCE = 3  # Of the extracted phrases, their inverse, and their orientations.
_CORPUS = ("corpus.f", "corpus.e", "model/a.links")


def build_lm(lines: Iterable[str], output: PathLike, order: int, resources: Resources) -> None:
    """Write the ARPA file that lmplz estimates."""
    with workspace(find_moses()) as work:
        write_lines(work / "text", lines)
        memory = f"--memory {resources.memory >> 10}K"
        options = f"--order {order} --discount_fallback {memory} --text text --arpa arpa"
        work.run(LMPLZ, *options.split(), "--temp_prefix", work.folder)
        with atomic_write(output) as stream, (work / "arpa").open("rb") as arpa:
            shutil.copyfileobj(arpa, stream)


def build_tables(
    corpus: Sequence[PathLike],
    folder: Path,
    *,
    max_length: int = MAX_PHRASE_LENGTH,
    good_turing: bool = True,
    encoding: str | None = None,
    moses_options: str = "",
    resources: Resources = DEFAULT_RESOURCES,
) -> None:
    """Run train-model.perl's steps 4 to 7 on source, target and links, and train any OSM."""
    options = parse_options(moses_options)
    root = find_moses(osm=bool(options.osm_order))
    names = ["lex.f2e", "lex.e2f", *dict.fromkeys(model.file for model in options.reordering)]
    # The phrase table comes last, so that it vouches for the others.
    names += [OSM_FILE, PHRASE_TABLE] if options.osm_order else [PHRASE_TABLE]
    outputs = [folder / name for name in names]
    refuse_overwrite(corpus, outputs)
    sort_memory = resources.memory // (_SORTS_AT_ONCE + 1)
    with workspace(root) as work:
        for name, path in zip(_CORPUS, corpus, strict=True):
            write_lines(work / name, read_lines(path, encoding))
        arguments = (
            "--first-step 4 --last-step 7 --root-dir . --corpus corpus --f f --e e "
            f"--sort-buffer-size {sort_memory >> 10}K "
            f"--alignment-file model/a --alignment links --reordering {DEFAULT_REORDERING} "
            f"--max-phrase-length {max_length}"
        ).split()
        if good_turing and options.allows_good_turing:
            arguments.append("--score-options=--GoodTuring")
        # With more cores than this, the script may start `extract` on a share that does not exist.
        most = max(1, math.isqrt(sum(1 for _ in read_lines(work / _CORPUS[-1], "utf-8"))))
        cores = min(most, [resources.workers, *map(int, options.values("cores"))][-1])
        # Of an option that is given twice, the script takes the last.
        work.run(TRAIN, *arguments, *options.training_arguments, f"--cores={cores}")
        if options.osm_order:
            _train_osm(work, options.osm_order)
        # The tables are compressed already, so they must not pass through a writer that gzips.
        with atomic_writes(*outputs, inputs=corpus, compress=False) as streams:
            for name, stream in zip(names, streams, strict=True):
                with (work / "model" / name).open("rb") as table:
                    shutil.copyfileobj(table, stream)


def _train_osm(work: Workspace, order: int) -> None:
    source, target, links = (work / name for name in _CORPUS)
    work.run(
        TRAIN_OSM,
        *("--corpus-f", source, "--corpus-e", target, "--alignment", links),
        *("--order", str(order), "--out-dir", work / "osm", "--moses-src-dir", work.watched),
        *("--lmplz", f"{work.watched / LMPLZ} {_OSM_LMPLZ_OPTIONS}"),
    )
    (work / "osm/operationLM.bin").rename(work / "model" / OSM_FILE)
