"""VNEDICT and three extracts of Wiktionary."""

import json
import unicodedata

from tools.data.prepare.sources import Commit, GitFile
from tools.data.prepare.text import Files, lines_of

SOURCES = (
    GitFile(
        Commit("HelioslangAU/Helios", "839c064627a9e1f18532e6716aa574259245b96c"),
        "vnedict.txt",
        "35312da16f37cf1242e7ff0912077af9b87a6a24aba521529d85cd44840cc7f4",
    ),
    GitFile(
        Commit("undertheseanlp/dictionary", "2c078cfc373b06e2980d324ce1d7bd13740c3319"),
        "dictionaries/wiktionary/words.txt",
        "68611253f09362132e5b3d31be72c94212952f46a262feb7772863305d7601de",
    ),
    GitFile(
        Commit("open-dsl-dict/wiktionary-dict", "74c2c11f3398606ef334dd6d0d3ecb9555a44faf"),
        "src/en-vi-enwiktionary.txt",
        "ff854b1864266ff9d9ec59c634c1e30e90cb2530d0287d7daf9d5b5c5ede086c",
    ),
    GitFile(
        Commit("omwn/omw-data", "f75be19ec590da12a7a5665e361690b5badb7a25"),
        "wns/wikt/wn-wikt-vie.tab",
        "2f74ee9d80a96aeb44f7639a9cf39d66af69e376f0c7cb8bfa9a7efd87ddbce7",
    ),
)


def prepare(vnedict: bytes, page_titles: bytes, translations: bytes, synonyms: bytes) -> Files:
    titles = [json.loads(line)["text"] for line in lines_of(page_titles)]
    return {
        "vnedict.txt": [unicodedata.normalize("NFC", line) for line in lines_of(vnedict)],
        # A colon marks a template or a user's page.
        "viwiktionary-words.txt": sorted(title for title in titles if ":" not in title),
        "en-vi-enwiktionary.txt": lines_of(translations),
        "wn-wikt-vie.tab": lines_of(synonyms),
    }
