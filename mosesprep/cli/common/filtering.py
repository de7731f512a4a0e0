"""What all filters share: their input, Moses's flags, workers and progress."""

import functools
import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from mosesprep.cli.common.options import encoding_option, quiet_option
from mosesprep.errors import MosesprepError
from mosesprep.text.language import LANGUAGES
from mosesprep.text.lines import BLOCK_BYTES, RawBlock, block_lines, lines_block, read_raw_blocks
from mosesprep.text.parallel import ordered_map, usable_cores

Result = TypeVar("Result")
Callback = Callable[..., None]
Transform = Callable[[bytes], bytes]

MAX_WORKERS = 256


@dataclass(frozen=True)
class Streams:
    """A filter's input and flags. A file of None is standard input."""

    files: tuple[Path | None, ...]
    encoding: str | None
    live: bool
    workers: int
    language: str
    scheduler: str | None = None
    threads: bool = False
    """Whether local workers are threads, not processes."""


def _count_workers(_context: click.Context, _option: click.Parameter, value: str) -> int:
    if value == "all":
        return usable_cores()
    if not (value.isdecimal() and 1 <= int(value) <= MAX_WORKERS):
        raise click.BadParameter(f"give a number from 1 to {MAX_WORKERS}, or 'all'")
    return int(value)


def _silence_dask(
    _context: click.Context, _option: click.Parameter, value: str | None
) -> str | None:
    """It logs tracebacks, from many modules, for faults that end in a message of ours."""
    if value:
        # Dask adds no handler of its own when the root logger has one.
        logging.getLogger().addHandler(logging.NullHandler())
    return value


threads_option = click.option(
    "-threads",
    "--threads",
    "workers",
    default="1",
    metavar="N|all",
    callback=_count_workers,
    help="Number of cores to use. [1]",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_silence_dask,
    help="Work on the Dask cluster that has this scheduler.",
)


def filter_options(*languages: str, required: bool = False) -> Callable[[Callback], Callback]:
    """Add the arguments of a filter; the command gets them as a `Streams` named `streams`.

    `-l` takes one of `languages`, by default the first unless it is `required`.
    """
    languages = languages or LANGUAGES
    presence: dict[str, Any] = {"required": True} if required else {"default": languages[0]}

    def decorate(callback: Callback) -> Callback:
        @click.argument(
            "files", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
        )
        @click.option(
            "-l",
            "--language",
            type=click.Choice(languages),
            help="The text's language.",
            **presence,
        )
        @click.option("-b", "live", is_flag=True, help="Answer each line as it arrives.")
        @threads_option
        @scheduler_option
        @quiet_option
        @encoding_option
        @functools.wraps(callback)
        def with_streams(
            files: tuple[str, ...],
            language: str,
            live: bool,
            workers: int,
            scheduler: str | None,
            encoding: str | None,
            **options: Any,
        ) -> None:
            paths = tuple(None if name == "-" else Path(name) for name in files or "-")
            if live and scheduler:
                raise click.UsageError("-b answers line by line here; give it or --scheduler")
            live = live or (None in paths and sys.stdin.isatty())
            if live:  # Workers read ahead, which would stall a live pipe.
                workers, scheduler = 1, None
            callback(Streams(paths, encoding, live, workers, language, scheduler), **options)

        return with_streams

    return decorate


def on_text(function: Callable[[str], str]) -> Transform:
    """Adapt a function on LF-separated text, which keeps the line count, to blocks."""
    return lambda block: function(block[:-1].decode()).encode() + b"\n"


def on_lines(function: Callable[[list[str]], Iterable[str]]) -> Transform:
    """Adapt a function on a list of lines to blocks."""
    return lambda block: lines_block(function(block_lines(block)))


def input_blocks(streams: Streams, block_bytes: int = BLOCK_BYTES) -> Iterator[RawBlock]:
    """Yield the input in blocks of whole lines, with progress on a terminal."""
    _refuse_own_output(streams.files)
    blocks = (
        block
        for path in streams.files
        for block in read_raw_blocks(path, streams.encoding, block_bytes, streams.live)
    )
    wanted = logging.getLogger(__name__).isEnabledFor(logging.INFO) and not streams.live
    shown = wanted and sys.stderr.isatty() and not sys.stdout.isatty()
    return _with_progress(blocks) if shown else blocks


def map_blocks(
    streams: Streams, function: Callable[[bytes], Result], block_bytes: int = BLOCK_BYTES
) -> Iterator[Result]:
    """Yield `function` of each block of whole input lines, in order."""
    return ordered_map(
        lambda block: function(block.checked()),
        input_blocks(streams, block_bytes),
        streams.workers,
        streams.scheduler,
        threads=streams.threads,
    )


def run_filter(streams: Streams, transform: Transform, block_bytes: int = BLOCK_BYTES) -> None:
    """Send the input through `transform` to standard output."""
    for block in map_blocks(streams, transform, block_bytes):
        write_output(block)


def write_output(block: bytes) -> None:
    """Write UTF-8 to standard output at once, whatever the locale."""
    sys.stdout.buffer.write(block)
    sys.stdout.buffer.flush()


def _refuse_own_output(files: Iterable[Path | None]) -> None:
    """`filter a >> a` would never end, and `filter a > a` would hide that it emptied `a`."""
    output = Path("/dev/stdout")
    for path in files:
        source = path or Path("/dev/stdin")
        if source.is_file() and output.is_file() and output.samefile(source):
            raise MosesprepError(f"{path or 'the input'} is the output too; write to another file")


def _with_progress(blocks: Iterator[RawBlock]) -> Iterator[RawBlock]:
    from tqdm import tqdm

    with tqdm(unit=" lines", unit_scale=True, delay=1, leave=False) as progress:
        for block in blocks:
            yield block
            progress.update(block.content.count(b"\n"))
