"""Time `link` beside its peers, and score each linker against reference links.

    FAST_ALIGN_DIR=... python -m tools.benchmarks.links [--reference STEM] [--pairs N] [MODEL ...]

The corpus is the start of `alt/train` in MOSESPREP_DATA, after the tokenised pairs of STEM.en and
STEM.vi, whose reference is STEM.links. `tools.data.labse_links` makes such files. Links that touch
punctuation are not scored. FAST_ALIGN_DIR holds the C++ programs `fast_align` and `atools`.
"""

from collections.abc import Iterable, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.links.linking import MODELS
from mosesprep.links.links import USUAL_HEURISTIC, read_links
from mosesprep.text.escaping import unescape
from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import MOSESPREP, measure, peer_setting, show
from tools.data.corpora import read_tokenized


def word_links(path: Path, english: Sequence[str], vietnamese: Sequence[str]) -> set[object]:
    """Return the links between words, in as many pairs as are given."""

    def words(line: str) -> list[bool]:
        return [any(map(str.isalnum, unescape(token))) for token in line.split()]

    rows = zip(map(words, english), map(words, vietnamese), read_links(path).pairs(), strict=False)
    return {
        (number, i, j)
        for number, (source, target, pairs) in enumerate(rows)
        for i, j in pairs
        if source[i] and target[j]
    }


def fast_align(folder: Path, pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Return the command that its manual recommends, for both directions and their combination."""
    write_lines("pairs", (f"{english} ||| {vietnamese}".lower() for english, vietnamese in pairs))
    link = 'OMP_NUM_THREADS=1 "$0/fast_align" -i pairs -d -o -v'
    combine = f'"$0/atools" -i forward -j reverse -c {USUAL_HEURISTIC} > links'
    return ["sh", "-ec", f"{link} > forward; {link} -r > reverse; {combine}", str(folder)]


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Choice(MODELS))
@click.option("--reference", type=click.Path(resolve_path=True), metavar="STEM")
@click.option("--pairs", default=18_000, help="Of alt/train.")
def main(models: tuple[str, ...], reference: str | None, pairs: int) -> None:
    scored = [list(read_lines(f"{reference}.{end}")) if reference else [] for end in ("en", "vi")]
    english, vietnamese = (
        lines + read_tokenized("alt/train", end)[:pairs]
        for lines, end in zip(scored, ("en", "vi"), strict=True)
    )
    commands = {
        model: [*MOSESPREP, "link", "--model", model, "en", "vi", "-o", "links"]
        for model in models or MODELS
    }
    peer = peer_setting("FAST_ALIGN_DIR", "fast_align in C++")
    peer_folder = Path(peer).resolve() if peer else None
    with TemporaryDirectory() as folder, chdir(folder):
        write_lines("en", english)
        write_lines("vi", vietnamese)
        if peer_folder:
            both = zip(english, vietnamese, strict=True)
            commands["fast_align in C++"] = fast_align(peer_folder, both)
        print(f"{len(english):,} pairs")
        for name, command in commands.items():
            # The first run of ours may have to compile.
            cost, note = measure(command, repeats=2 if name == MODELS[0] else 1), ""
            if reference:
                right = word_links(Path(f"{reference}.links"), *scored)
                found = word_links(Path("links"), *scored)
                shared = len(right & found)
                note = (
                    f"precision {shared / len(found):.3f}  recall {shared / len(right):.3f}  "
                    f"F1 {2 * shared / (len(found) + len(right)):.3f}"
                )
            show(name, cost, note)


if __name__ == "__main__":
    main()
