"""Vietnamese books in the public domain, read from pinned commits of local clones.

They come from the library Khu đọc mở, whose e-books volunteers of vnthuquan and TVE-4u typed.
Only authors who died before 1955 are taken, and no book that Nhất Linh (d. 1963) helped to write.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.books.reading import read_book
from mosesprep.cli.common.options import INPUT_FOLDER
from tools.data.prepare.sources import Commit

_LIBRARY = Commit("khudocmo/khudocmo.github.io", "286207b0e40212de83576988fd336d0752237a70")
_STORIES = Commit("khudocmo/truyen-ngan-nam-cao", "049faf18d1313ded145258e4da1a4725cace9fbe")
_TITLES = {  # The comments give the year of death.
    "hoang-dao": "bun-lay-nuoc-dong truoc-vanh-mong-ngua",  # 1948
    "khai-hung": "ban-khoan dep gia-dinh hanh hon-buom-mo-tien thua-tu trong-mai",  # 1947
    "nam-cao": "song-mon",  # 1951
    "ngo-tat-to": "leu-chong tat-den viec-lang",  # 1954
    "nguyen-du": "truyen-kieu",  # 1820
    "thach-lam": "ha-noi-36-pho-phuong nang-trong-vuon soi-toc",  # 1942
    "tran-trong-kim": "luan-ly-giao-khoa-thu nho-giao",  # 1953
    "vu-trong-phung": (  # 1939
        "cam-bay-nguoi com-thay-com-co dut-tinh giong-to ky-nghe-lay-tay lam-di lay-nhau-vi-tinh "
        "luc-xi so-do trung-so-doc-dac vo-de"
    ),
}
_BOOKS = {
    f"{author}/{title}": (_LIBRARY, f"tac-gia/{author}/{title}.epub")
    for author, titles in _TITLES.items()
    for title in titles.split()
} | {"nam-cao/truyen-ngan": (_STORIES, "files/truyen-ngan-nam-cao.epub")}

TEST_BOOKS = ("nam-cao/song-mon", "vu-trong-phung/so-do")
"""No model is trained or tuned on these."""
TRAINING_BOOKS = tuple(name for name in _BOOKS if name not in TEST_BOOKS)

clones_option = click.option(
    "--clones",
    envvar="CLONES",
    show_envvar=True,
    type=INPUT_FOLDER,
    required=True,
    help="A folder with the clones that docs/data.md names, each at OWNER/NAME.",
)


def read_literature(clones: Path, name: str) -> list[str]:
    """Return the sentences of one of `TRAINING_BOOKS` or `TEST_BOOKS`, normalised."""
    commit, path = _BOOKS[name]
    with TemporaryDirectory() as folder:
        book = Path(folder, "book.epub")
        book.write_bytes(commit.read_clone(clones, path))
        return list(read_book(book, "vi").sentences)
