"""Score and time `filter-pairs` beside OpusFilter, on `ntrex` with half of its pairs spoilt.

    OPUSFILTER=venv/bin/opusfilter python -m tools.benchmarks.pair_filter [--bleu] [CLEAN_STEM ...]

OpusFilter needs py3langid before 0.4, and eflomal, whose priors it learns from `alt/train`. Its
thresholds are fitted on the very pairs that it is scored on, which favours it. For each further
corpus, such as fiction, the share of kept pairs is shown. `--bleu` trains the baseline on clean
and on spoilt `alt`, untuned, so that the noise of tuning hides no loss.
"""

import json
import random
import re
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np

from mosesprep.kernels.arrays import Doubles, Mask
from mosesprep.pair_filter.pairs import filter_pairs
from mosesprep.pipeline.experiment import run_experiment
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import MOSESPREP, cpu_seconds, measure, peer_setting, show
from tools.data.corpora import Pair, data_folder, read_corpus

LANGUAGES = "en", "vi"
NUMBER, DENIAL = re.compile(r"\d+"), re.compile(r"\bnot\b|n['’]t\b|\bnever\b")
NEGATOR = re.compile(r"\b(?:không|chưa|chẳng|đừng) ", re.IGNORECASE)
ENTRY = re.compile(r"([^{#]+) \{\w+\}.* :: ([A-Za-zÀ-ỹ -]*[A-Za-zÀ-ỹ])(?:$|,| [/{(\[])")
TOKENIZERS = {"src_tokenizer": ["moses", "en"], "tgt_tokenizer": ["moses", "en"]}
RULES = [
    {"LengthRatioFilter": {"unit": "char"}},
    {"LangidFilter": {"languages": LANGUAGES}},
    *({name: {}} for name in ("AlphabetRatioFilter", "SimilarityFilter", "NonZeroNumeralsFilter")),
]
EFLOMAL = {"WordAlignFilter": {"priors": "priors", **TOKENIZERS}}


def spoil_half(pairs: list[Pair]) -> tuple[list[Pair], Mask]:
    """Return the pairs of six words or more, half of them spoilt, and which ones are clean."""
    rng, pairs = random.Random(0), [pair for pair in pairs if len(pair[0].split()) > 5]
    targets = [vi for _, vi in pairs] * 2
    clean, result = np.array([rng.random() < 0.5 for _ in pairs]), []
    for index, (en, vi) in enumerate(pairs):
        stranger = min((abs(len(other) - len(vi)), other) for other in rng.sample(targets, 10))[1]
        start = " ".join(vi.split()[: round(0.4 * len(vi.split()))])
        contents = f"{index % 9}.1 {'. ' * 12}{index}"
        padded = " ".join(targets[index : index + 3])
        wrong = [(en, other) for other in (stranger, targets[index + 1], en, f"{start}.", padded)]
        result.append((en, vi) if clean[index] else rng.choice([*wrong, (vi, en), (contents,) * 2]))
    return result, clean


def slightly_spoilt(pairs: list[Pair]) -> dict[str, list[Pair]]:
    """Return right pairs with a digit added to a number, and others without their negators."""
    numbers = [(en, vi) for en, vi in pairs if NUMBER.findall(en) == NUMBER.findall(vi) != []]
    denials = [(en, vi) for en, vi in pairs if DENIAL.search(en) and NEGATOR.search(vi)]
    return {
        "with a changed number": [(en, NUMBER.sub(r"7\g<0>", vi, count=1)) for en, vi in numbers],
        "with a lost negation": [(en, NEGATOR.sub("", vi)) for en, vi in denials],
    }


def glossary() -> list[Pair]:
    """Return Wiktionary's English terms, each with a translation that is no copy of it."""
    entries = map(ENTRY.match, read_lines(data_folder() / "lexicons/en-vi-enwiktionary.txt"))
    return [(entry[1], entry[2]) for entry in entries if entry and entry[1] != entry[2]]


def write_corpus(stem: str, pairs: list[Pair]) -> None:
    for language, side in zip(LANGUAGES, zip(*pairs, strict=True), strict=True):
        write_lines(f"{stem}.{language}", side)


def kept(pairs: list[Pair]) -> Mask:
    return np.array([not verdict.reason for verdict in filter_pairs(pairs, keep_repeats=True)])


def opusfilter_step(program: str, kind: str, **parameters: Any) -> list[str]:
    steps = [{"type": kind, "parameters": parameters}]
    Path("steps.yaml").write_text(json.dumps({"common": {"output_directory": "."}, "steps": steps}))
    return [program, "--overwrite", "steps.yaml"]


def numbers(scores: Any) -> Iterator[float]:
    """Flatten a line of OpusFilter's scores."""
    if isinstance(scores, dict | list):
        for value in scores.values() if isinstance(scores, dict) else scores:
            yield from numbers(value)
    else:
        yield scores


def best_accuracy(scores: Doubles, clean: Mask) -> float:
    """Fit a lower and an upper bound for each row of scores, each in turn."""
    scores = np.vstack([scores, -scores]).clip(-1e9, 1e9)
    passed = np.ones(scores.shape, np.bool_)
    for _ in range(20 * len(scores)):
        options = []
        for row, values in enumerate(scores):
            others = np.logical_and.reduce(np.delete(passed, row, axis=0))
            order = np.argsort(values)
            gains = np.append(0, np.cumsum(np.where(clean, -1, 1)[order] * others[order]))[:-1]
            gains[1:][np.diff(values[order]) == 0] = -len(clean)
            bounded = values >= values[order[gains.argmax()]]
            options.append((np.mean((others & bounded) == clean), row, bounded))
        accuracy, row, passed_now = max(options, key=lambda option: option[0])
        if accuracy <= np.mean(passed.all(axis=0) == clean):
            break
        passed[row] = passed_now
    return float(accuracy)


def run_opusfilter(program: str, clean: Mask) -> None:
    source, target = (str(data_folder() / f"alt/train.{language}") for language in LANGUAGES)
    priors = {"src_data": source, "tgt_data": target, "parameters": TOKENIZERS, "output": "priors"}
    show("OpusFilter, training", measure(opusfilter_step(program, "train_alignment", **priors)))
    for name, filters in ("OpusFilter, rules", RULES), ("and eflomal", [*RULES, EFLOMAL]):
        files = {"inputs": ["noisy.en", "noisy.vi"], "output": "scores"}
        cost = measure(opusfilter_step(program, "score", filters=filters, **files))
        scores = np.array([list(numbers(json.loads(line))) for line in read_lines("scores")])
        show(name, cost, f"right: {best_accuracy(scores.T, clean):.1%}")


def compare_bleu(train: list[Pair]) -> None:
    alt = data_folder() / "alt"
    for name, pairs in ("clean", train), ("spoilt", spoil_half(train)[0]):
        write_corpus(name, pairs)
        for on in False, True:
            settings = Settings(systems=("baseline",), tokenized=True, tuning_rounds=0, filter=on)
            inputs = Inputs([name], dev=alt / "dev", tests=[alt / "test"])
            bleu = run_experiment(inputs, "out", settings)["systems"]["baseline"]["bleu"]
            print(f"  {name} alt, {'with' if on else 'without'} the filter: BLEU {bleu:.2f}")


@click.command(help=__doc__)
@click.argument("stems", nargs=-1, type=click.Path(resolve_path=True, path_type=Path))
@click.option("--bleu", is_flag=True)
def main(stems: tuple[Path, ...], bleu: bool) -> None:
    news = read_corpus(data_folder() / "ntrex/all")
    noisy, clean = spoil_half(news)
    train, peer = read_corpus(data_folder() / "alt/train"), peer_setting("OPUSFILTER", "OpusFilter")
    program = peer and str(Path(peer).absolute())
    with TemporaryDirectory() as folder, chdir(folder):
        print(f"{len(noisy):,} pairs of ntrex, of which {clean.sum():,} are clean")
        write_corpus("noisy", noisy)
        command, right = [*MOSESPREP, "filter-pairs", "-o", "kept"], np.mean(kept(noisy) == clean)
        show("filter-pairs", measure([*command, "noisy"]), f"right: {right:.1%}")
        if program:
            run_opusfilter(program, clean)
        print("alt/train")
        seconds = cpu_seconds(lambda: kept(train))
        print(
            f"  {'filter_pairs()':28}{seconds:7.2f} s  {len(train) / seconds:,.0f} pairs a second"
        )
        for times in 1, 10:
            write_corpus("large", train * times)
            show(f"{len(train) * times:,} pairs", measure([*command, "large"]))
        for stem in data_folder() / "bible/all", *stems:
            print(f"kept of {stem.parent.name}/{stem.name}: {kept(read_corpus(stem)).mean():.1%}")
        for name, pairs in {"as it is": news, **slightly_spoilt(news)}.items():
            print(f"kept of ntrex {name}: {kept(pairs).sum():,} of {len(pairs):,}")
        print(f"kept of Wiktionary's terms: {kept(glossary()).mean():.1%}")
        if bleu:
            compare_bleu(train)


if __name__ == "__main__":
    main()
