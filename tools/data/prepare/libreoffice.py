"""LibreOffice's help: paragraphs and headings, paired by page and element id."""

import html
import re
from collections.abc import Mapping

from tools.data.prepare.sources import DebianFiles
from tools.data.prepare.text import VIETNAMESE_LETTER, Files, length_ratio, parallel_files, tidy

SOURCES = (
    DebianFiles(
        "pool/main/libr/libreoffice/libreoffice-help-en-us_7.4.7-1+deb12u14_all.deb",
        ".html",
        "8faa840285734d6cfe1ed25537b48f07e74bd6412e3917bf8e5f8a653f7b3712",
        "d4ccd840972b4de88129de9268cfdde5fa039296",
    ),
    DebianFiles(
        "pool/main/libr/libreoffice/libreoffice-help-vi_7.4.7-1+deb12u14_all.deb",
        ".html",
        "fcc4f84cd28d094f8663d1b68b98a7d562f3c71c8beeb71401c4859f1027aaaf",
        "55ada16f7bfc5d0dec5c82078cef518998751a8e",
    ),
)

# The pages are generated and pinned, so their markup is this regular.
_SEGMENT = re.compile(r'<(p|h[1-4]) id="([^"]+)"[^>]*>(.*?)</\1>', re.DOTALL)
_TAG = re.compile(r"<[^>]+>")


def prepare(english_pages: Mapping[str, bytes], vietnamese_pages: Mapping[str, bytes]) -> Files:
    first_translation: dict[str, str] = {}
    for path, page in sorted(english_pages.items()):
        translations = _segments(vietnamese_pages.get(path.replace("/en-US/", "/vi/"), b""))
        for element, english in _segments(page).items():
            if translations.get(element):
                first_translation.setdefault(english, translations[element])
    return parallel_files(
        "all", (pair for pair in first_translation.items() if _is_translated(*pair))
    )


def _segments(page: bytes) -> dict[str, str]:
    return {
        element: tidy(html.unescape(_TAG.sub("", content)))
        for _, element, content in _SEGMENT.findall(page.decode())
    }


def _is_translated(english: str, vietnamese: str) -> bool:
    return (
        english != vietnamese
        and VIETNAMESE_LETTER.search(vietnamese) is not None
        and 0.4 < length_ratio(english, vietnamese) < 3
    )
