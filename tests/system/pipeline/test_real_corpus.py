"""The main job on a slice of a real corpus, from a wheel installed outside the checkout."""

import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

from mosesprep.kernels.cache import cache_root
from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.challenge.sentences import pass_rate, read_sentences

CHECKOUT = Path(__file__).parents[3]
# A little under what `full` reaches on this slice, where many words are unknown.
LEAST_FULL_GAIN = 5.7
LEAST_FULL_PASS_RATE = 0.92


def test_reordering_and_transfer_beat_the_baseline(data, tmp_path):
    site = tmp_path / "site packages"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site]
    subprocess.run([*install, CHECKOUT], check=True)
    for name, size in [("train", 3000), ("dev", 200), ("test", 400)]:
        for language in ("en", "vi"):
            lines = islice(read_lines(data / f"alt/{name}.{language}"), size)
            write_lines(tmp_path / f"{name}.{language}", lines)

    def run(*arguments, text=""):
        # The installed code is the checkout's, so it need not be compiled again.
        variables = {"PYTHONPATH": str(site), "NUMBA_CACHE_DIR": str(cache_root().parent)}
        command, environment = [sys.executable, *arguments], os.environ | variables
        options = {"cwd": tmp_path, "env": environment, "encoding": "utf-8", "input": text}
        return subprocess.check_output(command, **options)

    assert str(site) in run("-c", "import mosesprep.pipeline.makefile as m; print(m.RECIPES)")
    experiment = "experiment --train train --dev dev --test test --tokenized -o out"
    run("-m", "mosesprep", *experiment.split())
    systems = json.loads((tmp_path / "out/results.json").read_bytes())["systems"]
    assert systems["baseline"]["bleu"] > 22
    assert systems["reordered"]["bleu"] > systems["baseline"]["bleu"] + 1
    assert systems["reordered"]["bleu_p"] < 0.05
    assert systems["full"]["bleu"] > systems["baseline"]["bleu"] + LEAST_FULL_GAIN
    translation = run("-m", "mosesprep", "translate", "out", text="The police didn't go to France.")
    assert translation.startswith("Cảnh sát")
    assert translation.endswith(" Pháp.\n")

    sentences = read_sentences()
    english = "\n".join(sentence.english for sentence in sentences)
    translations = run("-m", "mosesprep", "translate", "out", "--system", "full", text=english)
    assert pass_rate(sentences, translations.splitlines()) > LEAST_FULL_PASS_RATE
