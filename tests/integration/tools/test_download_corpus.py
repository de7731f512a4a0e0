"""recipes/corpora.mk, against a loopback server with made-up files."""

import io
import subprocess
import sys
import threading
import unicodedata
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from mosesprep.errors import MosesprepError
from tools.data.download import alt, iwslt15
from tools.data.download.folder import fill_folder
from tools.data.prepare.sources import checksum

ROOT = Path(__file__).parents[3]
TALKS = {name: f"{name} &apos;s mèo .\n\nlast\n".encode() for name in iwslt15.FILES}
ARCHIVE = f"{alt.RELEASE}.zip"


def archive(**texts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as members:
        for language, text in texts.items():
            members.writestr(f"{alt.RELEASE}/data_{language}.txt", text)
    return content.getvalue()


NEWS = {
    ARCHIVE: archive(
        en="\ufeffSNT.1.1\tA cat.\nSNT.1.2\tBlank.\nSNT.1.3\tMissing.\nSNT.1.4\tTwice.\n"
        "SNT.12.5\tA\u2028dog.\r\nSNT.7.6\tA fish.\nSNT.9.7\tUnlisted.\nSNT.1.8\tRain.\n",
        vi="SNT.1.8\tMưa.\nSNT.1.2\nSNT.1.4\tMột.\nSNT.1.4\tHai.\nSNT.9.7\tThừa.\n\n"
        + unicodedata.normalize("NFD", "SNT.1.1\tCon mèo.\nSNT.12.5\tCon chó.\nSNT.7.6\tCon cá."),
    ),
    "URL-train.txt": b"URL.1\tone\n",
    "URL-dev.txt": b"URL.12\ttwelve\r\n",
    "URL-test.txt": b"URL.7\tseven",
}


@pytest.fixture
def site():
    """Serves `files`, breaks off those named in `cut`, and notes what it was `asked` for."""
    state = SimpleNamespace(files=TALKS | NEWS, cut=set(), asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.removeprefix("/")
            state.asked.append(name)
            content = state.files.get(name, b"")
            self.send_response(200 if name in state.files else 404)
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[:5] if name in state.cut else content)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        state.address = f"http://127.0.0.1:{server.server_port}/"
        yield state
        server.shutdown()


@pytest.fixture
def fill(site, tmp_path, monkeypatch):
    """Fill `tmp_path`, with the made-up files pinned."""
    for corpus, files in [(iwslt15, TALKS), (alt, NEWS)]:
        monkeypatch.setattr(corpus, "FILES", {name: checksum(files[name]) for name in files})
    return lambda corpus, **options: fill_folder(corpus, tmp_path, site.address, **options)


def texts(folder):
    return {path.name: path.read_bytes().decode() for path in folder.iterdir() if path.is_file()}


def test_make_leaves_the_stems(site, tmp_path):
    folder = tmp_path / "Lan's corpora"
    command = ["make", "-f", "recipes/corpora.mk", "--old-file=install", "iwslt15", "alt"]
    command += [f"BIN={Path(sys.executable).parent}", f"CORPORA_DIR={folder}"]
    command += [f"IWSLT15_URL={site.address}", f"ALT_URL={site.address}"]
    refused = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "not the pinned" in refused.stderr
    assert refused.returncode and not folder.exists()

    subprocess.run([*command, "UNPINNED=1"], cwd=ROOT, check=True)
    assert texts(folder / "iwslt15") == {
        f"{stem}.{side}": TALKS[f"{name}.{side}"].decode()
        for stem, name in [("train", "train"), ("dev", "tst2012"), ("test", "tst2013")]
        for side in ("en", "vi")
    }
    assert texts(folder / "alt") == {
        "train.en": "A cat.\nRain.\n",
        "train.vi": "Con mèo.\nMưa.\n",
        "dev.en": "A dog.\n",
        "dev.vi": "Con chó.\n",
        "test.en": "A fish.\n",
        "test.vi": "Con cá.\n",
    }


def test_a_broken_download_leaves_no_part_and_is_resumed(fill, site, tmp_path):
    site.cut.add("tst2012.en")
    with pytest.raises(MosesprepError, match=r"cannot download .*tst2012\.en"):
        fill(iwslt15)
    assert texts(tmp_path) == {}
    assert texts(tmp_path / "downloads").keys() == {"train.en", "train.vi"}
    site.cut.clear()
    site.asked.clear()
    fill(iwslt15)
    fill(iwslt15)
    assert site.asked == list(TALKS)[2:]
    assert len(texts(tmp_path)) == 6


def test_a_copy_put_in_place_is_checked_and_used(fill, site, tmp_path):
    del site.files[ARCHIVE]
    with pytest.raises(MosesprepError, match=r"404.*put a copy at"):
        fill(alt)
    (tmp_path / "downloads").mkdir()
    (tmp_path / "downloads" / ARCHIVE).write_text("<html>")
    with pytest.raises(MosesprepError, match="delete it"):
        fill(alt)
    (tmp_path / "downloads" / ARCHIVE).write_bytes(NEWS[ARCHIVE])
    fill(alt)
    assert texts(tmp_path)["test.vi"] == "Con cá.\n"


def test_an_edited_file_is_kept(fill, tmp_path):
    fill(alt)
    (tmp_path / "dev.vi").write_text("mine\n")
    with pytest.raises(MosesprepError, match=r"dev\.vi has other content"):
        fill(alt)
    assert texts(tmp_path)["dev.vi"] == "mine\n"


@pytest.mark.parametrize(
    ("corpus", "name", "content", "message"),
    [
        (iwslt15, "tst2013.vi", b"one\n", "tst2013.vi has 1"),
        (iwslt15, "train.vi", b"\xff", "can't decode"),
        (alt, ARCHIVE, b"<html>", "not a zip"),
        (alt, ARCHIVE, archive(en="SNT.1.1\tA cat."), "data_vi.txt"),
        (alt, "URL-dev.txt", b"<html>", "lists no article"),
    ],
    ids=["unequal", "bad byte", "no archive", "no Vietnamese", "no list"],
)
def test_unusable_downloads_give_no_stems(fill, site, tmp_path, corpus, name, content, message):
    site.files[name] = content
    with pytest.raises(MosesprepError, match=message):
        fill(corpus, pinned=False)
    assert texts(tmp_path) == {}
