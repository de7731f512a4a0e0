"""UD Vietnamese VTB: the treebank as it is, and its words as segmented text."""

from itertools import groupby

from tools.data.prepare.sources import Commit, GitFile
from tools.data.prepare.text import Files, lines_of

_COMMIT = Commit(
    "UniversalDependencies/UD_Vietnamese-VTB", "e8fa54835582fb5d0c767f19f0992675726fa084"
)
SOURCES = (
    GitFile(
        _COMMIT,
        "vi_vtb-ud-train.conllu",
        "1df180722db99b724f7368aca50597133bee28606de3394cd8d12a57da89978d",
    ),
    GitFile(
        _COMMIT,
        "vi_vtb-ud-dev.conllu",
        "0b779257b9225575b3b30e15d64cc4ef9945a77f8cceb9f92d794b483a2752dd",
    ),
    GitFile(
        _COMMIT,
        "vi_vtb-ud-test.conllu",
        "abc1b0ea98661bbb494a8c0da123ba2fe1a3ef71322c380fe66468884d9b4285",
    ),
)


def prepare(train: bytes, dev: bytes, test: bytes) -> Files:
    files = {}
    for stem, content in (("train", train), ("dev", dev), ("test", test)):
        lines = lines_of(content)
        files[f"{stem}.conllu"] = lines
        files[f"{stem}.txt"] = [
            " ".join(row.split("\t")[1].replace(" ", "_") for row in rows if row[0] != "#")
            for is_sentence, rows in groupby(lines, bool)
            if is_sentence
        ]
    return files
