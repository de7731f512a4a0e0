"""A command that takes the Moses decoder's flags beside its own options."""

import re
from itertools import takewhile

import click

from mosesprep.smt.parameters import LONG_NAMES, NUMBERS, PARAMETERS, SWITCHES

OUTPUT_SWITCHES = (
    "show-weights",
    "report-segmentation",
    "print-alignment-info",
    "print-id",
    "print-passthrough",
)
MOSES_FLAGS = "mosesprep.moses_flags"
"""The key of the flags and their values in the context's `meta`."""

_OWN = ("config", "input-file", "n-best-list", "threads")
_FLAG = re.compile(r"(--?)([A-Za-z][\w-]*)(=.*)?", re.DOTALL)
_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")
_TRUTH = re.compile("true|false|yes|no|[yn01]", re.IGNORECASE)


class MosesStyleCommand(click.Command):
    """Moses's flags have one dash, and some take any number of values, which click cannot parse."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {
            name: option
            for option in self.get_params(ctx)
            if isinstance(option, click.Option)
            for name in option.opts
        }
        own: list[str] = []
        flags = ctx.meta[MOSES_FLAGS] = []
        rest = list(args)
        while rest and rest[0] != "--":
            word = rest.pop(0)
            if not (flag := _FLAG.fullmatch(word)):
                own.append(word)
                continue
            dashes, given, attached = flag.groups("")
            name = LONG_NAMES.get(given, given)
            spelled = f"--{name}" if name in _OWN else dashes + given
            # Our -b takes no value, and Moses's does.
            is_beam = word == "-b" and bool(rest) and bool(_NUMBER.fullmatch(rest[0]))
            if spelled in options and not is_beam:
                option = options[spelled]
                count = 0 if option.is_flag else option.nargs - bool(attached)
                own += [spelled + attached, *rest[:count]]
                del rest[: count + (name == "n-best-list" and rest[count:][:1] == ["distinct"])]
            elif name in PARAMETERS or (dashes == "-" and name.strip("qb")):
                count = 0 if attached else _count_values(name, rest)
                flags += [word, *rest[:count]]
                del rest[:count]
            else:
                own.append(word)
        return super().parse_args(ctx, own + rest)


def _count_values(name: str, following: list[str]) -> int:
    """Moses takes all words up to the next flag; we leave those that must be input files."""
    values = list(takewhile(lambda word: not _FLAG.fullmatch(word) and word != "--", following))
    if name in SWITCHES or name in OUTPUT_SWITCHES:
        return int(bool(values and _TRUTH.fullmatch(values[0])))
    if name in NUMBERS or name in ("inputtype", "xml-input"):
        return min(len(values), 1)
    if name.startswith("weight-") and name != "weight-file":
        return len(list(takewhile(lambda word: "=" in word or _NUMBER.fullmatch(word), values)))
    return len(values)
