"""XQuAD: Wikipedia paragraphs and the questions about them."""

import json

from tools.data.prepare.sources import Commit, GitFile
from tools.data.prepare.text import Files, tidy

_COMMIT = Commit("google-deepmind/xquad", "7d30520c717524000f0d9d2f9c10a069acd9d285")
SOURCES = (
    GitFile(
        _COMMIT,
        "xquad.en.json",
        "e4c57d1c9143aaa1c5d265ba5987a65f4e69528d2a98f29d6e75019b10344f29",
    ),
    GitFile(
        _COMMIT,
        "xquad.vi.json",
        "f619a1eb11fb42d3ab0834259e488a65f585447ef6154437bfb7199d85161a04",
    ),
)


def prepare(english: bytes, vietnamese: bytes) -> Files:
    files = {}
    for language, content in (("en", english), ("vi", vietnamese)):
        articles = json.loads(content)["data"]
        paragraphs = [paragraph for article in articles for paragraph in article["paragraphs"]]
        files[f"paragraphs.{language}"] = [tidy(paragraph["context"]) for paragraph in paragraphs]
        files[f"questions.{language}"] = [
            tidy(entry["question"]) for paragraph in paragraphs for entry in paragraph["qas"]
        ]
    return files
