"""The engine's steps, done by a real Moses that `MOSES_DIR` names."""

from mosesprep.smt.moses.programs import find_moses

__all__ = ["find_moses"]
