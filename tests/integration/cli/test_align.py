import csv
import json
import re
from xml.etree import ElementTree

import pytest

from mosesprep.align.output.alignment import Pair
from mosesprep.align.output.beads import Bead, read_beads
from mosesprep.align.output.texts import tmx_lines, tsv_lines
from mosesprep.align.scores.user_dictionary import read_dictionary
from mosesprep.errors import MosesprepError

RETELLING = """Ngày xưa có cô bé Lan, nhà nghèo mà ham học. Ai trong xóm cũng thương Lan.
Điều Lan ao ước nhất trên đời là một chiếc xe đạp. May sao, kỷ vật của bà vẫn còn đó.
Hai ông cháu bèn bàn nhau hái cam đổi lấy bánh xe. Chú Minh vốn mang ơn bà nên chẳng tính toán gì.
Cam thì ít, mà tình nghĩa thì nhiều. Chẳng bao lâu xe đạp lại lăn bánh, đỏ rực cả con đê.
Từ đó người làng hay kể chuyện chiếc xe đạp ấy để dạy con cháu ăn ở cho phải đạo."""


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
    assert set(written) == {"en", "vi", "beads", "paragraph-beads", "dropped", "tsv", "tmx", "html"}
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
    run("align", *story, "--no-filter", "-o", tmp_path / "a")
    run(
        "align",
        "--presplit",
        "--no-filter",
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
        (("vi", "en"), r"story\.vi\.txt is Vietnamese, not English.*swapped"),
        (("en", "en"), r"story\.en\.txt has next to no Vietnamese"),
        (("vi",), r"story\.vi\.txt has next to no English"),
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


def test_unrelated_books(run, story, tmp_path):
    news = (f"Ngân hàng tăng lãi suất thêm {n} điểm vì lạm phát." for n in range(100, 140))
    (tmp_path / "vi").write_text(" ".join(news), encoding="utf-8")
    outcome = run("align", story[0], tmp_path / "vi", "-o", tmp_path / "a")
    assert "seem unrelated" in outcome.err
    assert len(lines(tmp_path / "a.en")) <= 2


def test_a_free_retelling(run, story, tmp_path):
    (tmp_path / "vi").write_text(RETELLING, encoding="utf-8")
    assert "free retelling" in run("align", story[0], tmp_path / "vi", "-o", tmp_path / "a").err


def test_pairs_are_filtered_unless_the_user_says_otherwise(run, tmp_path):
    copy = "Press the red button to restart the server."
    english = ["The teacher opened the door.", copy, '"Where are you going?" she asked.']
    vietnamese = ["Cô giáo mở cửa.", copy, "- Anh đi đâu đấy? - Cô hỏi."]
    for name, text in ("en", english), ("vi", vietnamese):
        (tmp_path / name).write_text("\n\n".join(text), encoding="utf-8")
    command = "align", tmp_path / "en", tmp_path / "vi", "-o", tmp_path / "a"
    assert "kept 2 of 3 pairs; dropped: 1 untranslated" in run(*command).err
    assert lines(tmp_path / "a.en") == english[::2]
    assert lines(tmp_path / "a.vi") == vietnamese[::2]
    assert lines(tmp_path / "a.dropped") == [f"2\tuntranslated\t{copy}\t{copy}"]
    assert len(lines(tmp_path / "a.beads")) == 3
    run(*command, "--no-filter")
    assert (lines(tmp_path / "a.vi"), lines(tmp_path / "a.dropped")) == (vietnamese, [])

    for decision, number in ("accept", 1), ("reject", 2):
        line = {"decision": decision, "en": [english[number]], "vi": [vietnamese[number]]}
        (tmp_path / "download").write_text(json.dumps(line))
        run(*command, "--corrections", tmp_path / "download")
    assert "pairs accepted: 1, sentences rejected: 2" in run(*command).err
    assert lines(tmp_path / "a.vi") == vietnamese[:2]


def test_pairs_below_the_confidence_are_listed_as_dropped(run, tmp_path):
    (tmp_path / "en").write_text("=Yes.\n\nOh.")
    (tmp_path / "vi").write_text("Ừ.\n\nỒ.\n\nÀ.")
    options = "--threshold", 1, "--no-filter", "-o", tmp_path / "a"
    run("align", tmp_path / "en", tmp_path / "vi", *options)
    assert lines(tmp_path / "a.dropped")[0].startswith("1\tbelow confidence 1\t'=Yes.\tỪ.")


@pytest.mark.parametrize("times", [1, 2])
def test_one_file_with_both_languages(run, tmp_path, times):
    turns = ["The teacher opened the door.", "Cô giáo mở cửa.", "It rained.", "Trời mưa."]
    (tmp_path / "both.txt").write_text("\n\n".join(turns), encoding="utf-8")
    assert run("align", *[tmp_path / "both.txt"] * times, "-o", tmp_path / "a").status == 0
    assert (lines(tmp_path / "a.en"), lines(tmp_path / "a.vi")) == (turns[::2], turns[1::2])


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
