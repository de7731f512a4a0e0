"""The built-in engine. Each step imports its own kernels, so that the others start quickly."""

from collections.abc import Sequence

from mosesprep.errors import MosesprepError
from mosesprep.segment import desegment
from mosesprep.smt.config import UNKNOWN_PENALTY, config_of
from mosesprep.smt.engines import Model
from mosesprep.smt.ini import MosesIni, Weights
from mosesprep.text.files.atomic import PathLike


class BuiltinEngine:
    block_bytes = 80_000  # Little keeps output flowing and threads equally busy.
    own_threads = False  # With a block for each thread, a search hides other blocks' Python.

    def check(
        self, *, tuning: bool = False, moses_options: str = "", folder: PathLike = ""
    ) -> None:
        if moses_options.strip():
            raise MosesprepError(f"the moses-options {moses_options!r} need --engine moses")

    def tune(
        self,
        ini: MosesIni,
        source: Sequence[str],
        references: Sequence[Sequence[str]],
        **settings: int,
    ) -> Weights:
        from mosesprep.smt.decoder import Decoder
        from mosesprep.smt.tuning import tune

        tuned = tune(Decoder(config_of(ini)), source, references, desegment=desegment, **settings)
        return {tuned.config.names[role]: values for role, values in tuned.config.weights.items()}

    def show_weights(self, ini: MosesIni) -> list[str]:
        from mosesprep.smt.decoder.features import COLUMNS

        config = config_of(ini)
        return [
            f"{config.names[role]} UNTUNEABLE"
            if role == UNKNOWN_PENALTY
            else " ".join([f"{config.names[role]}=", *(f"{x:f}" for x in config.weights[role])])
            for role in COLUMNS  # The order of the n-best lists.
            if role in config.weights
        ]

    def load(self, ini: MosesIni) -> Model:
        from mosesprep.smt.decoder import Decoder

        return Decoder(config_of(ini))
