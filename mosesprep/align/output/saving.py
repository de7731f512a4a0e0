"""Writes an alignment's files, and never loses what a user changed in the earlier ones."""

import logging
from collections.abc import Iterable, Mapping
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path

from mosesprep.text.files.atomic import PathLike, write_together

log = logging.getLogger(__name__)


def write_files(
    stem: PathLike, contents: Mapping[str, Iterable[str]], sources: Iterable[PathLike] = ()
) -> None:
    """Write `STEM.ENDING` for each ending: all or none, and no more readable than `sources`.

    If the user has changed an earlier file, it stays as long as the alignment is the same.
    Otherwise the earlier files are first copied to `STEM.kept-1.ENDING`.
    """
    paths = {ending: Path(f"{stem}.{ending}") for ending in contents}
    record = Path(f"{stem}.written")
    record = record.with_name(f".{record.name}")
    texts = {
        ending: "".join([f"{line}\n" for line in lines]).encode()
        for ending, lines in contents.items()
    }
    new = {ending: sha256(text).hexdigest() for ending, text in texts.items()}
    recorded = _read_record(record)
    present = {ending: _digest(path) for ending, path in paths.items() if path.is_file()}
    changed = [e for e, digest in present.items() if digest not in (recorded.get(e), new[e])]

    # Corrections of one side fit only the other side as the user left it.
    complete = all(ending in present for ending in paths if ending in ("en", "vi"))
    names = " and ".join(str(paths[ending]) for ending in changed)
    if changed and complete and all(recorded.get(ending) == new[ending] for ending in present):
        log.warning(
            "kept your changes in %s, as the alignment is the same; "
            "delete the files to have them written again",
            names,
        )
        for ending in present:
            paths[ending].touch()  # For Make, they are up to date.
            del texts[ending]
    elif changed:
        copy = keep_copies(stem, {ending: paths[ending] for ending in present})
        log.warning("%s may hold your own work, so the earlier files are now %s.*", names, copy)

    lines = [f"{digest} {ending}\n" for ending, digest in (recorded | new).items()]
    files = {paths[ending]: text for ending, text in texts.items()}
    write_together(files | {record: "".join(lines).encode()}, inputs=sources)


def _read_record(path: Path) -> dict[str, str]:
    """Return the checksums of what was last written. Without one, a file counts as the user's."""
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    return {ending: digest for digest, _, ending in (line.partition(" ") for line in lines)}


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return file_digest(stream, sha256).hexdigest()


def keep_copies(stem: PathLike, earlier: Mapping[str, Path]) -> str:
    """Copy all the files, so that they stay a corpus, and return its stem."""
    folder = next(iter(earlier.values())).parent
    taken = {str(path).rpartition(".")[0] for path in folder.iterdir()}
    copy = next(name for n in count(1) if (name := str(Path(f"{stem}.kept-{n}"))) not in taken)
    copies = {Path(f"{copy}.{ending}"): path.read_bytes() for ending, path in earlier.items()}
    write_together(copies, inputs=earlier.values())
    return copy
