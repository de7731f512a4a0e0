"""Experiments on the sample, as fixtures."""

import json
import re
import shutil

import pytest


class Lab:
    """A copy of the sample and an experiment's folder, both under names that shells dislike."""

    def __init__(self, run, root):
        self.run = run
        self.corpus = root / "dữ liệu $(x) 'a'"
        self.folder = root / "thử nghiệm #1 100%"

    def arguments(self, *options, sets=("train", "dev", "test")):
        stems = [part for name in sets for part in (f"--{name}", self.corpus / name)]
        return ["experiment", *stems, "-o", self.folder, *options]

    def experiment(self, *options, **sets):
        """Run to the end, and return the names of the steps that ran."""
        self.outcome = self.run(*self.arguments(*options, **sets))
        assert self.outcome.status == 0, self.outcome.err
        return set(re.findall(r"\[\d+/\d+\] (\S+)", self.outcome.err))

    def append(self, name, text):
        with (self.corpus / name).open("a", encoding="utf-8") as stream:
            stream.write(text)

    @property
    def results(self):
        return json.loads((self.folder / "results.json").read_bytes())


@pytest.fixture
def lab(run, sample, tmp_path):
    lab = Lab(run, tmp_path)
    shutil.copytree(sample, lab.corpus)
    return lab


@pytest.fixture(scope="session")
def four_systems(run, sample, tmp_path_factory):
    """A finished experiment with default settings, whose corpus has the tokens that break Moses."""
    lab = Lab(run, tmp_path_factory.mktemp("finished"))
    shutil.copytree(sample, lab.corpus)
    for name in ("train", "dev", "test"):
        lab.append(f"{name}.en", "News | Sport [2] ||| <s> max_len\n\n")
        lab.append(f"{name}.vi", "Tin mới | Thể thao [2] ||| <s> max_len\nỪ.\n")
    lab.experiment()
    return lab


@pytest.fixture
def finished(run, four_systems, tmp_path):
    """A moved copy of `four_systems`, to change freely."""
    shutil.copytree(four_systems.folder.parent, tmp_path / "copy")
    return Lab(run, tmp_path / "copy")
