"""Time the plain text steps beside sacremoses, sacrebleu and, with MOSES_DIR, Moses's scripts."""

import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import MOSESPREP, cpu_seconds, measure, moses_folder
from tools.data.corpora import data_folder

CORPORA = {"small": ["ntrex/all"], "large": ["bible/all", "alt/train", "libreoffice/all"]}
LARGEST_SCORED = 20_000


def corpus_lines(data: Path, size: str, language: str) -> Iterator[str]:
    for stem in CORPORA[size]:
        yield from read_lines(data / f"{stem}.{language}")


def write_inputs(data: Path, size: str) -> None:
    for language in ("en", "vi"):
        write_lines(f"{size}.{language}", corpus_lines(data, size, language))
        measure(
            [*MOSESPREP, "tokenize", "-l", language], f"{size}.{language}", f"{size}.tok.{language}"
        )
    write_lines(f"{size}.ref", islice(corpus_lines(data, size, "vi"), LARGEST_SCORED))
    references = (line.split() for line in islice(corpus_lines(data, size, "vi"), LARGEST_SCORED))
    outputs = ([word for place, word in enumerate(words) if place % 5 != 4] for words in references)
    write_lines(f"{size}.out", map(" ".join, outputs))


def compare_commands(size: str, moses: Path | None) -> None:
    """Peers' `normalize` changes punctuation, and Moses's scorer gives BLEU alone."""
    clean = f"{size}.tok en vi cleaned 1 80"
    metrics = f"sacrebleu {size}.ref -lc --chrf-lowercase -m bleu chrf"
    # A step's input, our command, the Python peers, and Moses's script.
    steps = [
        ("en", "normalize", ["sacremoses -q normalize"], "tokenizer/normalize-punctuation.perl"),
        ("en", "tokenize -l en", ["sacremoses -q tokenize"], "tokenizer/tokenizer.perl -l en"),
        ("tok.en", "detokenize -l en", ["sacremoses -q detokenize"], "tokenizer/detokenizer.perl"),
        ("tok.vi", "detokenize -l vi", [], "tokenizer/detokenizer.perl"),
        ("en", f"clean {clean}", [], f"training/clean-corpus-n.perl {clean}"),
        ("out", f"score -r {size}.ref", [metrics], f"generic/multi-bleu-detok.perl -lc {size}.ref"),
    ]
    for ending, ours, peers, script in steps:
        programs = {"mosesprep": [*MOSESPREP, *ours.split()]}
        programs |= {peer.split()[0]: [sys.executable, "-m", *peer.split()] for peer in peers}
        if moses:
            name, *arguments = script.split()
            programs["Moses"] = ["perl", f"{moses}/scripts/{name}", *arguments]
        costs = {name: measure(program, f"{size}.{ending}") for name, program in programs.items()}
        figures = (f"{name} {cost.cpu:.2f} s {cost.megabytes} MB" for name, cost in costs.items())
        print(f"{size} {ours[:16]:17}", ", ".join(figures), flush=True)


def compare_functions(size: str) -> None:
    """Line by line, as the peers work."""
    import sacremoses
    from sacrebleu import BLEU, CHRF

    from mosesprep.english.tokens import detokenize, tokenize
    from mosesprep.metrics.translation import Metric
    from mosesprep.text.clean import PairLimits, clean_corpus
    from mosesprep.text.normalize import normalize

    def seconds(call: Callable[[], object]) -> str:
        return f"{cpu_seconds(call):.3f} s"

    def over(lines: list[str], function: Callable[[str], object]) -> str:
        function("Warm up.")
        return seconds(lambda: list(map(function, lines)))

    raw, tokens, output, reference = (
        list(read_lines(f"{size}.{ending}")) for ending in ("en", "tok.en", "out", "ref")
    )
    joiner = sacremoses.MosesDetokenizer("en")
    bleu, chrf = BLEU(lowercase=True, force=True), CHRF(lowercase=True)

    def score(metric: Metric) -> float:
        return metric.score(metric.statistics(output))

    times = {
        "normalize": (over(raw, normalize), over(raw, sacremoses.MosesPunctNormalizer().normalize)),
        "tokenize": (over(raw, tokenize), over(raw, sacremoses.MosesTokenizer("en").tokenize)),
        "detokenize": (
            over(tokens, detokenize),
            over(tokens, lambda x: joiner.tokenize(x.split())),
        ),
        "clean": (seconds(lambda: clean_corpus(size, ("en", "vi"), "kept", PairLimits())), "none"),
        "BLEU": (
            seconds(lambda: score(Metric("bleu", [reference]))),
            seconds(lambda: bleu.corpus_score(output, [reference])),
        ),
        "chrF": (
            seconds(lambda: score(Metric("chrf", [reference]))),
            seconds(lambda: chrf.corpus_score(output, [reference])),
        ),
    }
    for name, (ours, theirs) in times.items():
        print(f"{size} API {name:13} mosesprep {ours}, peer {theirs}", flush=True)


@click.command(help=__doc__)
def main() -> None:
    data, moses = data_folder().resolve(), moses_folder()
    with TemporaryDirectory() as folder, chdir(folder):
        for size in CORPORA:
            write_inputs(data, size)
            compare_commands(size, moses)
        for size in CORPORA:
            compare_functions(size)


if __name__ == "__main__":
    main()
