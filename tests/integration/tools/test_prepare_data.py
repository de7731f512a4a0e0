import io
import shutil
import subprocess
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from mosesprep.errors import MosesprepError
from tools.data.prepare import folder
from tools.data.prepare.__main__ import command
from tools.data.prepare.sources import (
    Commit,
    DebianFiles,
    GitFile,
    GitFiles,
    Origin,
    checksum,
    tree_checksum,
)
from tools.data.prepare.text import lines_of

COMMIT = Commit("owner/name", "c0ffee")
TEXT = "mèo\n".encode()
PAGES = {"part/a.md": TEXT}


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    """A loopback server that stands for every address."""
    root = tmp_path / "site"

    def publish(path, content):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield SimpleNamespace(publish=publish, address=address, origin=Origin(*[address] * 3))
        server.shutdown()


@pytest.fixture
def prepare(site, tmp_path, monkeypatch):
    """Run the command into `tmp_path/data`, with `alt` and `vtb` as one-line corpora."""
    corpora = ("alt", "vtb")
    for corpus in corpora:
        module = SimpleNamespace(
            SOURCES=[GitFile(COMMIT, corpus, checksum(TEXT))],
            prepare=lambda content: {"all.vi": lines_of(content)},
        )
        monkeypatch.setitem(folder.CORPORA, corpus, module)
    sums = tmp_path / "SHA256SUMS"
    sums.write_text("".join(f"{checksum(TEXT)}  {corpus}/all.vi\n" for corpus in corpora))
    monkeypatch.setattr(folder, "CHECKSUMS", sums)
    site.publish("owner/name/raw/c0ffee/vtb", TEXT)
    start = [str(tmp_path / "data"), "--github", site.address]
    return lambda *arguments: CliRunner().invoke(command, [*start, *arguments])


def tar(top, compression):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for path, content in {**PAGES, "logo.png": b"png"}.items():
            member = tarfile.TarInfo(f"{top}/{path}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def debian_package():
    members = {"debian-binary": b"2.0\n", "control.tar.xz": b"odd", "data.tar.xz": tar(".", "xz")}
    return b"!<arch>\n" + b"".join(
        f"{name:48}{len(content):<10}`\n".encode() + content + b"\n" * (len(content) % 2)
        for name, content in members.items()
    )


def test_a_failed_corpus_spares_the_others_and_a_second_run_resumes(prepare, site, tmp_path):
    first = prepare("alt", "vtb")
    assert first.exit_code == 1
    assert f"alt: error: cannot download {site.address}/owner/name/raw/c0ffee/alt" in first.stderr
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["vtb"]

    site.publish("owner/name/raw/c0ffee/alt", TEXT)
    second = prepare("alt", "vtb")
    assert (second.exit_code, second.stderr) == (0, "alt: prepared\nvtb: up to date\n")
    assert (tmp_path / "data/alt/all.vi").read_bytes() == TEXT


def test_a_changed_source_is_refused(prepare, site, tmp_path):
    site.publish("owner/name/raw/c0ffee/vtb", b"other\n")
    result = prepare("vtb")
    assert result.exit_code == 1
    assert f"not the pinned {checksum(TEXT)}" in result.stderr
    assert not (tmp_path / "data").exists()


def test_a_changed_result_is_refused(prepare, tmp_path):
    folder.CORPORA["vtb"].prepare = lambda _: {"all.vi": ["chó"]}
    result = prepare("vtb")
    assert result.exit_code == 1
    assert "the result differs" in result.stderr
    assert not (tmp_path / "data").exists()


def test_an_edited_file_is_replaced_only_by_force(prepare, tmp_path):
    prepare("vtb")
    edited = tmp_path / "data/vtb/all.vi"
    edited.write_bytes(b"mine\n")
    assert "--force" in prepare("vtb").stderr
    assert edited.read_bytes() == b"mine\n"
    assert prepare("vtb", "--force").exit_code == 0
    assert edited.read_bytes() == TEXT


def test_an_archive_is_checked_by_its_files(site):
    source = GitFiles(COMMIT, ".md", tree_checksum(PAGES))
    site.publish("owner/name/archive/c0ffee.tar.gz", tar("name-c0ffee", "gz"))
    assert source.read(site.origin) == PAGES
    with pytest.raises(MosesprepError, match="not the pinned"):
        GitFiles(COMMIT, ".png", source.sha256).read(site.origin)
    site.publish("owner/name/archive/c0ffee.tar.gz", b"<html>Sign in</html>")
    with pytest.raises(MosesprepError, match="damaged archive"):
        source.read(site.origin)


@pytest.mark.parametrize("place", ["pool/help_1_all.deb", "file/5a1"])
def test_a_package_comes_from_the_mirror_or_the_snapshots(site, place):
    package = debian_package()
    source = DebianFiles("pool/help_1_all.deb", ".md", checksum(package), "5a1")
    with pytest.raises(MosesprepError, match=r"pool/help_1_all\.deb.*file/5a1"):
        source.read(site.origin)
    site.publish(place, package)
    assert source.read(site.origin) == PAGES


@pytest.mark.parametrize("name", ["help_1_all.deb", "help_4%3a1_all.deb"])
def test_a_local_package_is_found_with_or_without_its_epoch(tmp_path, name):
    package = debian_package()
    source = DebianFiles("pool/help_1_all.deb", ".md", checksum(package), "5a1")
    with pytest.raises(MosesprepError, match="has no help_1_all"):
        source.read(Origin(local=tmp_path))
    (tmp_path / name).write_bytes(package)
    assert source.read(Origin(local=tmp_path)) == PAGES


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_clone_is_read_at_the_pinned_revision(tmp_path):
    clone = tmp_path / "owner/name"
    (clone / "part").mkdir(parents=True)
    (clone / "part/a.md").write_bytes(TEXT)
    for step in (["init", "-q"], ["add", "."], ["write-tree"]):
        printed = subprocess.check_output(["git", "-C", clone, *step], text=True)
    (clone / "part/a.md").write_bytes(b"edited since\n")

    pinned, origin = Commit("owner/name", printed.strip()), Origin(local=tmp_path)
    assert GitFile(pinned, "part/a.md", checksum(TEXT)).read(origin) == TEXT
    assert GitFiles(pinned, ".md", tree_checksum(PAGES)).read(origin) == PAGES
    with pytest.raises(MosesprepError, match="that has commit c0ffee"):
        GitFile(COMMIT, "part/a.md", checksum(TEXT)).read(origin)


@pytest.mark.parametrize("corpus", folder.CORPORA)
def test_every_corpus_is_pinned(corpus):
    assert folder.pinned_checksums(corpus)
    assert {len(source.sha256) for source in folder.CORPORA[corpus].SOURCES} == {64}
