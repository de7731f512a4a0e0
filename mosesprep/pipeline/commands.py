"""Running users' own line filters."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.pieces import split_at_values
from mosesprep.text.escaping import escape, unescape
from mosesprep.text.files.resources import check_not_full
from mosesprep.text.files.scratch import scratch_folder
from mosesprep.text.lines import encode_lines, read_lines, split_tokens, write_lines


class Command(NamedTuple):
    """What bash is given to run, and the command as its user wrote it."""

    arguments: list[str]
    written: str

    @classmethod
    def in_folder(cls, command: str, folder: str) -> Self:
        return cls(["-c", "\n".join(script_lines(command, folder))], command)

    @classmethod
    def of_script(cls, script: Path) -> Self:
        return cls([os.fspath(script.absolute())], ["", *read_lines(script)][-1])

    def on_tokens(self, lines: Iterable[str]) -> Iterator[str]:
        """Filter prepared lines as they are, and escape what the command adds."""
        return map(escape, self._run(lines))

    def between_values(self, lines: Iterable[str]) -> Iterator[str]:
        """Filter masked lines, of which the command gets only the unescaped words.

        Each stretch between placeholders is a line to it. So no filter can cut a placeholder or
        an escape, and what it writes comes back exactly to the filter that undoes it.
        """
        with scratch_folder() as scratch:
            write_lines(scratch / "lines", lines)
            stretches = (
                unescape(words)
                for line in read_lines(scratch / "lines", "utf-8")
                for words in split_at_values(line)[::2]
                if words
            )
            answers = (escape(answer.replace("&", "&amp;")) for answer in self._run(stretches))
            for line in read_lines(scratch / "lines", "utf-8"):
                parts = split_at_values(line)
                parts[::2] = [words and next(answers) for words in parts[::2]]
                yield " ".join(split_tokens(" ".join(parts)))

    def _run(self, lines: Iterable[str]) -> Iterator[str]:
        with scratch_folder() as scratch:
            given, answer = scratch / "input", scratch / "output"
            write_lines(given, lines)
            with given.open("rb") as stdin, answer.open("wb") as stdout:
                command = ["bash", "-o", "pipefail", *self.arguments]
                status = subprocess.run(command, stdin=stdin, stdout=stdout).returncode
            try:
                if status:
                    raise MosesprepError(f"it ended with status {status}")
                wanted, got = (sum(1 for _ in read_lines(path)) for path in (given, answer))
                if wanted != got:
                    raise MosesprepError(
                        f"it wrote {got} lines for {wanted}; a filter keeps each line"
                    )
            except MosesprepError as error:
                check_not_full(scratch)
                cause = str(error).removeprefix(f"{scratch}/")
                raise MosesprepError(f"the command `{self.written}` failed: {cause}") from None
            yield from read_lines(answer)


class UserFilter(NamedTuple):
    """A run of a user's command. Only running it again shows whether its output would change."""

    function: Callable[[Iterable[str]], Iterator[str]]
    given: str
    written: str

    def is_unchanged(self, folder: Path) -> bool:
        """Tell whether it would write the same again."""
        given, written = folder / self.given, folder / self.written
        if not (given.exists() and written.exists()):
            return False
        with written.open("rb") as stream:
            blocks = encode_lines(self.function(read_lines(given)))
            return all(stream.read(len(block)) == block for block in blocks) and not stream.read(1)


def script_lines(command: str, folder: str) -> list[str]:
    """Write a user's command as a script."""
    return [f"cd {shlex.quote(folder)} || exit", command]
