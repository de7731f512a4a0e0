import logging
from itertools import count

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.text.files import resources
from mosesprep.text.files.atomic import atomic_write
from mosesprep.text.files.resources import Resources, check_disk
from mosesprep.text.files.shards import Stage, sharded_job

STAGE = Stage("sorting", 0, 1)


def test_a_shard_is_one_piece_of_each_file(tmp_path):
    with sharded_job(tmp_path / "out", Resources(workers=2)) as job:
        files = job.files("letters")
        words = ["abc", "xyz"]
        list(job.run(STAGE, lambda number: files.save(number, words[number]), range(2)))
        assert [files.shard(2, piece) for piece in (0, 2)] == [["a", "x"], ["c", "z"]]


def test_the_scratch_folder_is_private_and_goes_on_any_exit(tmp_path):
    def interrupted():
        with sharded_job(tmp_path / "new/out", Resources(workers=2)) as job:
            assert job.folder.match("new/.out.*.part.d")
            assert job.folder.stat().st_mode & 0o077 == 0
            files = job.files("numbers")
            results = job.run(STAGE, lambda number: files.save(number, [number]), range(99))
            next(results)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert not list(tmp_path.iterdir())


def test_a_worker_without_the_folder_says_so(tmp_path):
    with sharded_job(tmp_path / "out", Resources()) as job:
        files = job.files("numbers")
    with pytest.raises(MosesprepError, match="under the same path"):
        files.save(0, [])
    assert not list(tmp_path.iterdir())


def test_progress_is_seldom_and_estimates_the_time_left(monkeypatch, caplog):
    monkeypatch.setattr(resources, "monotonic", count(0, 10).__next__)
    monkeypatch.setattr(resources, "log", logging.getLogger("test"))
    report = resources.Progress("model").report
    with caplog.at_level(logging.INFO, "test"):
        for share in (0.05, 0.1, 0.4, 0.5):
            report("sorting", share)
    assert caplog.messages == [
        "model: sorting; 10% done, about 3 min left",
        "model: sorting; 50% done, about 40 s left",
    ]


def test_too_little_disk_is_named(tmp_path):
    check_disk(tmp_path / "not/yet", 1)
    with pytest.raises(MosesprepError, match=r"about 1000000\.0 GB .* only"):
        check_disk(tmp_path / "not/yet", 10**15)


def test_gzip_does_not_depend_on_how_the_text_is_cut(tmp_path):
    text = b"".join(b"%d\n" % (n * n) for n in range(100_000))
    for size in (777, len(text)):
        with atomic_write(tmp_path / f"{size}.gz") as stream:
            stream.writelines(text[start : start + size] for start in range(0, len(text), size))
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1
