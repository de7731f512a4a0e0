"""The choice between the built-in engine and a real Moses."""

from collections.abc import Callable
from functools import partial

from mosesprep.smt.config import Config

ENGINES = ("builtin", "moses")
BLOCK_BYTES = {"builtin": 80_000, "moses": 1_000_000}
"""Text to decode in one call, for each thread. Little keeps output flowing and workers equally
busy, but Moses loads its model for each call."""


def translation_function(engine: str, config: Config) -> Callable[[list[str], int], list[str]]:
    """Return a function that decodes tokenised lines with this model, on so many threads."""
    if engine == "moses":
        from mosesprep.smt import moses

        moses.find_moses()
        return partial(moses.decode, config)

    from mosesprep.smt.decoder import Decoder

    return Decoder(config).translate
