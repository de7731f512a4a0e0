import csv
import re
from xml.etree import ElementTree

import pytest

from mosesprep.align.alignment import Pair
from mosesprep.align.beads import Bead, read_beads
from mosesprep.align.outputs import tmx_lines, tsv_lines
from mosesprep.align.user_dictionary import read_dictionary
from mosesprep.errors import MosesprepError


@pytest.fixture
def story(sample):
    return sample / "story.en.txt", sample / "story.vi.txt"


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def test_outputs(run, story, tmp_path):
    outcome = run("align", *story, "-o", tmp_path / "new dir/a.v1", "--tsv", "--tmx", "--review")
    assert (outcome.status, outcome.out) == (0, "")
    assert "unmatched: 1 of 56 English and 0 of 54 Vietnamese" in outcome.err
    written = {path.name.removeprefix("a.v1."): path for path in (tmp_path / "new dir").glob("a*")}
    assert set(written) == {"en", "vi", "beads", "paragraph-beads", "tsv", "tmx", "html"}
    english, vietnamese = lines(written["en"]), lines(written["vi"])
    assert (english[1], vietnamese[1]) == ("Chapter 1", "Chương 1")
    assert len(english) == len(vietnamese) == len(lines(written["tsv"])) - 1 == 51
    assert [seg.text for seg in ElementTree.parse(written["tmx"]).iter("seg")][1::2] == vietnamese
    assert re.fullmatch(r"\[4, 5\]:\[4\]:[01]\.\d\d", lines(written["beads"])[4])
    assert [bead[:2] for bead in read_beads(written["paragraph-beads"])] == [
        ((n,), (n,)) for n in range(25)
    ]


def test_presplit_output_of_split_aligns_alike_and_the_threshold_spares_beads(run, story, tmp_path):
    for language, path in zip(("en", "vi"), story, strict=True):
        (tmp_path / language).write_text(run("split", "-l", language, path).out, encoding="utf-8")
    run("align", *story, "-o", tmp_path / "a")
    run(
        "align",
        "--presplit",
        "--threshold",
        1,
        tmp_path / "en",
        tmp_path / "vi",
        "-o",
        tmp_path / "b",
    )
    assert lines(tmp_path / "a.beads") == lines(tmp_path / "b.beads")
    sure = [
        bead for bead in read_beads(tmp_path / "b.beads") if bead.matched and bead.confidence == 1
    ]
    assert len(lines(tmp_path / "b.en")) == len(sure) < len(lines(tmp_path / "a.en"))


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (("vi", "en"), r"story\.vi\.txt is in Vietnamese.*swapped"),
        (("en", "en"), r"story\.en\.txt is in English"),
        (("vi", "vi"), r"story\.vi\.txt is in Vietnamese"),
        (("en", "empty"), "empty is empty"),
        (("missing", "vi"), "missing' does not exist"),
    ],
)
def test_bad_books_write_nothing(run, story, tmp_path, names, message):
    (tmp_path / "empty").touch()
    known = dict(zip(("en", "vi"), story, strict=True))
    outcome = run(
        "align", *(known.get(name, tmp_path / name) for name in names), "-o", tmp_path / "a"
    )
    assert outcome.status != 0
    assert re.search(message, outcome.err)
    assert [path.name for path in tmp_path.iterdir()] == ["empty"]


def test_a_book_is_never_overwritten(run, story, tmp_path):
    (tmp_path / "a.en").write_text("It rained.")
    assert "is an input too" in run("align", tmp_path / "a.en", story[1], "-o", tmp_path / "a").err
    assert lines(tmp_path / "a.en") == ["It rained."]


def test_corrections_are_kept_and_a_private_book_gives_private_files(run, story, tmp_path):
    book, folder = tmp_path / "book.txt", tmp_path / "out"
    book.write_bytes(story[0].read_bytes())
    book.chmod(0o600)
    command = "align", book, story[1], "-o", folder / "a", "--review", "-q"
    run(*command)
    (folder / "a.vi").write_text("Mine.\n")
    assert "kept your changes" in run(*command).err
    assert lines(folder / "a.vi") == ["Mine."]
    assert run(*command, "--threshold", 1).status == 0
    assert lines(folder / "a.kept-1.vi") == ["Mine."]
    assert len(lines(folder / "a.vi")) == len(lines(folder / "a.en")) > 1
    assert {path.stat().st_mode & 0o077 for path in folder.iterdir()} == {0}


def test_unrelated_books(run, story, sample, tmp_path):
    outcome = run("align", story[0], sample / "train.vi", "-o", tmp_path / "a")
    assert "seem unrelated" in outcome.err
    assert len(lines(tmp_path / "a.en")) <= 2


def test_the_published_measure_reads_a_translation(run, tmp_path):
    texts = {
        "en": "It rained all day.\nThe cat slept.\nWe left the old house.\n",
        "vi": "Trời mưa cả ngày.\n\nChúng tôi rời ngôi nhà cũ.\n",
        "rough": "Sky rain all day.\n\nWe leave house old.\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = "align", tmp_path / "en", tmp_path / "vi", "-o", tmp_path / "a", "--translation"
    assert run(*command, tmp_path / "rough").status == 0
    assert lines(tmp_path / "a.en") == ["It rained all day.", "We left the old house."]
    (tmp_path / "rough").write_text("Sky rain all day.\n")
    assert "rough has 1 sentences, but" in run(*command, tmp_path / "rough").err


@pytest.mark.parametrize(
    "text",
    [
        "# Terms\nriver bank\tbờ sông\n",
        "My terms\n\nriver bank = bờ sông\r\n",
        '\ufeff"river bank","bờ sông",noun\n,,\n',
        "bờ sông @ river bank",
        "river bank; bờ sông;",
    ],
)
def test_dictionary_forms(tmp_path, text):
    (tmp_path / "terms").write_bytes(text.encode())
    assert read_dictionary(tmp_path / "terms") == [("river bank", "bờ sông")]


def test_a_bad_dictionary_line_is_named(tmp_path):
    (tmp_path / "terms").write_text("cat\tmèo\ndog chó\n", encoding="utf-8")
    with pytest.raises(MosesprepError, match="terms, line 2"):
        read_dictionary(tmp_path / "terms")


def test_exports_keep_text_as_text():
    pairs = [
        Pair("a < b & c\x0b\uffff", "=1+1", Bead((0,), (0,))),
        Pair('"Hi', "- Ừ", Bead((1,), (1,))),
    ]
    memory = ElementTree.fromstring("\n".join(tmx_lines(pairs)).encode())
    assert [seg.text.strip() for seg in memory.iter("seg")] == ["a < b & c", "=1+1", '"Hi', "- Ừ"]
    rows = list(csv.reader(tsv_lines(pairs), delimiter="\t"))
    assert [row[:2] for row in rows[1:]] == [["a < b & c", "'=1+1"], ['"Hi', "'- Ừ"]]
