"""A phrase-based decoder with Moses's model. Importing it loads numba."""

from mosesprep.smt.decoder.decoder import Decoder, NBest

__all__ = ["Decoder", "NBest"]
