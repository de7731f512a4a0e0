"""NTREX-128: news pairs, with the document of each."""

from tools.data.prepare.sources import Commit, GitFile
from tools.data.prepare.text import Files, lines_of, parallel_files, tidy

_COMMIT = Commit("MicrosoftTranslator/NTREX", "8561f6a622db9edad1217683e5c83daefd8bb2bf")
SOURCES = (
    GitFile(
        _COMMIT,
        "NTREX-128/newstest2019-src.eng.txt",
        "389e8f5796c66db4f646dfad33e1ec622d74767af5ef112b42a1f2cd814df3cc",
    ),
    GitFile(
        _COMMIT,
        "NTREX-128/newstest2019-ref.vie.txt",
        "dd5d16cf246da57f5ccb7490ae13b8df428e7cb53e17fa04552406d657abfe3c",
    ),
    GitFile(
        _COMMIT,
        "DOCUMENT_IDS.tsv",
        "88a8b0ff1eae47e83f60dcde01075b8c87d75ced59ca09e0af1eb539958e05d5",
    ),
)


def prepare(english: bytes, vietnamese: bytes, documents: bytes) -> Files:
    columns = (map(tidy, lines_of(content)) for content in (english, vietnamese, documents))
    return parallel_files("all", zip(*columns, strict=True), ("en", "vi", "doc"))
