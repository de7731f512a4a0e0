"""The built-in engine. Each step imports its own kernels, so that the others start quickly."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.segment import desegment
from mosesprep.smt import training
from mosesprep.smt.config import UNKNOWN_PENALTY, config_of
from mosesprep.smt.engines import (
    LinkedCorpus,
    LmSettings,
    Model,
    NBestList,
    TableSettings,
    TuningSettings,
)
from mosesprep.smt.ini import MosesIni, Weights, feature_names
from mosesprep.text.files.atomic import PathLike


class BuiltinEngine:
    block_bytes = 80_000  # Little keeps output flowing and threads equally busy.
    own_threads = False  # With a block for each thread, a search hides other blocks' Python.

    def check(
        self, *, tuning: bool = False, moses_options: str = "", folder: PathLike = ""
    ) -> None:
        if moses_options.strip():
            raise MosesprepError(f"the moses-options {moses_options!r} need --engine moses")

    def build_lm(self, lines: Iterable[str], output: PathLike, settings: LmSettings) -> None:
        from mosesprep.lm.kneser_ney import build_lm

        build_lm(lines, output, settings.order, text=settings.text, resources=settings.resources)

    def build_tables(self, corpus: LinkedCorpus, folder: Path, settings: TableSettings) -> None:
        self.check(moses_options=settings.moses_options)
        training.build_tables(
            corpus.source,
            corpus.target,
            corpus.links,
            folder,
            max_length=settings.max_length,
            good_turing=settings.good_turing,
            encoding=corpus.encoding,
            text=settings.text,
            resources=settings.resources,
        )

    def tune(
        self,
        ini: MosesIni,
        source: Sequence[str],
        references: Sequence[Sequence[str]],
        settings: TuningSettings,
    ) -> Weights:
        from mosesprep.smt.decoder import Decoder
        from mosesprep.smt.tuning import tune

        config = config_of(ini)
        tuned = tune(
            Decoder(config),
            source,
            references,
            rounds=settings.rounds,
            seed=settings.seed,
            desegment=desegment,
            threads=settings.threads,
        ).config.weights
        names = zip(feature_names(ini.features), config.weights, strict=True)
        return {name: tuned[role] for name, role in names}

    def show_weights(self, ini: MosesIni) -> list[str]:
        return weight_lines(ini)

    def load(self, ini: MosesIni) -> Model:
        return BuiltinModel(ini)


class BuiltinModel:
    def __init__(self, ini: MosesIni) -> None:
        from mosesprep.smt.decoder import Decoder

        self._decoder = Decoder(config_of(ini))
        self._names = _names_by_role(ini)
        self.translate = self._decoder.translate

    def n_best(
        self,
        lines: Iterable[str],
        count: int,
        threads: int = 1,
        *,
        report_segmentation: bool = False,
    ) -> Iterator[NBestList]:
        lists = self._decoder.n_best(lines, count, threads, report_segmentation=report_segmentation)
        for number, found in enumerate(lists):
            entries = self._decoder.format_n_best(number, found, self._names)
            yield NBestList(found.texts[0], entries)


def weight_lines(ini: MosesIni) -> list[str]:
    """What Moses's -show-weights prints: the features in the order of the n-best lists."""
    from mosesprep.smt.decoder.features import COLUMNS

    weights, names = config_of(ini).weights, _names_by_role(ini)
    return [
        f"{names[role]} UNTUNEABLE"
        if role == UNKNOWN_PENALTY
        else " ".join([f"{names[role]}=", *(f"{weight:f}" for weight in weights[role])])
        for role in COLUMNS
        if role in weights
    ]


def _names_by_role(ini: MosesIni) -> dict[str, str]:
    return dict(zip(config_of(ini).weights, feature_names(ini.features), strict=True))
