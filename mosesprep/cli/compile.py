import io
import os
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import click

from mosesprep.cli.main import run
from mosesprep.kernels.cache import NOT_KEPT, cache_root
from mosesprep.pipeline.makefile import RECIPES
from mosesprep.text.files.scratch import scratch_folder
from mosesprep.text.parallel import ordered_map, usable_cores

# Commands on the sample that between them call every kernel; a test checks this. A kernel's types
# do not depend on options or input, so nothing else is needed. The longest jobs come first.
JOBS = {
    "the engine": """
        link test.en test.vi -o links
        build-tables test.en test.vi links -o . --text always
        build-lm test.vi -o lm.arpa --text always
        configure --tables . --lm lm.arpa -o moses.ini
        tune -f moses.ini --source test.en --reference test.vi --rounds 1 -o tuned.ini""",
    "reordering": """
        reorder --rules full test.en
        learn-rules --source train.en --target train.vi --max-rules 1 -o rules""",
    "segmentation": """
        segment test.vi > segmented
        segment --method forward test.vi
        segment --method backward --pos --words test.vi test.vi
        train-segmenter segmented --tagged tagged --epochs 1 -o model.npz""",
    "spelling and new words": """
        spellcheck --learn test.vi --words test.vi test.vi
        spellcheck --rank test.vi
        discover train.vi""",
    "alignment": """
        align story.en.txt story.vi.txt -o adaptive
        align story.en.txt story.vi.txt --method published -o published
        align story.en.txt story.vi.txt --method gale-church -o gale-church""",
    "language models": "build-lm test.vi -o lm.arpa --text always",
    "scores": "score --ter -r test.vi dev.vi",
}
_TAGGED = "1\txe\t_\tNOUN\t_\t_\t0\troot\t_\t_\n"


@click.command()
@click.option("--threads", type=click.IntRange(1), metavar="N", help="Cores to use. [all]")
@click.option("-q", "--quiet", is_flag=True, help="Print only errors.")
def command(threads: int | None, quiet: bool) -> None:
    """Compile all kernels for this machine now, so that no later command has to.

    They are kept in the installation if you may write there, and else in your cache folder.
    NUMBA_CACHE_DIR chooses another place. Other users need only be able to read it.

    \b
    Example:
      mosesprep compile
    """
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):  # The jobs run in other folders.
        os.environ["NUMBA_CACHE_DIR"] = str(Path(chosen).absolute())
    root, workers = cache_root(), min(threads or usable_cores(), len(JOBS))
    if not quiet:
        click.echo(f"mosesprep: compiling into {root}", err=True)
    with scratch_folder() as folder:
        for done, name in enumerate(ordered_map(partial(_run_job, folder), JOBS, workers), 1):
            if not quiet:
                click.echo(f"mosesprep: [{done}/{len(JOBS)}] {name}", err=True)


def _run_job(scratch: Path, name: str) -> str:
    (folder := scratch / name).mkdir()
    with chdir(folder):
        for path in (RECIPES / "sample").iterdir():
            shutil.copyfile(path, path.name)
        Path("tagged").write_text(_TAGGED)
        for line in JOBS[name].strip().splitlines():
            arguments, _, output = line.partition(" > ")
            with (
                Path(output or os.devnull).open("w", encoding="utf-8") as stream,
                redirect_stdout(stream),
                redirect_stderr(io.StringIO()) as messages,
            ):
                status = run(arguments.split())
            if status > 128:  # Ctrl-C
                raise click.exceptions.Exit(status)
            if status or NOT_KEPT in messages.getvalue():
                raise click.ClickException(f"could not compile {name}:\n{messages.getvalue()}")
            for binary in folder.glob("*.mmap"):  # So that the readers of text models run too.
                binary.unlink()
    return name
