import shutil


def test_too_little_disk_is_reported_before_any_work(lab, finished, monkeypatch):
    usage = shutil.disk_usage(lab.corpus)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=100_000))
    outcome = lab.run(*lab.arguments())
    assert (outcome.status, "of disk" in outcome.err) == (1, True)
    assert not lab.folder.exists()
    assert finished.experiment() <= {"results.json"}  # What is built needs no more room.
