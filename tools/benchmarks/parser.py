"""Time the parser beside spaCy's small model, from tokens to trees, and score both by the teacher.

OMP_NUM_THREADS=1 python -m tools.benchmarks.parser $MOSESPREP_DATA/ntrex/all.en
"""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.english.parser import Parser
from mosesprep.english.spacy_parser import SpacyParser
from tools.benchmarks.measuring import cpu_seconds
from tools.models.parser.evaluate import agreement, describe, read_sentences

Sentences = list[list[str]]
Parse = Callable[[Sentences], Any]

NO_SPACY = "skipping spaCy: this Python lacks it or en_core_web_sm (make bench reads SPACY_PYTHON)"
TEACHER_EVERY = 4  # It parses a few hundred words a second.


def load_spacy() -> Parse:
    """Only its tagger and parser run, and nothing is read out of its documents."""
    import spacy
    from spacy.tokens import Doc

    pipeline = spacy.load("en_core_web_sm", exclude=["attribute_ruler", "lemmatizer", "ner"])
    return lambda lines: list(pipeline.pipe(Doc(pipeline.vocab, words) for words in lines))


def load_spacy_with_numpy_blas() -> Parse:
    from thinc.api import use_ops

    with use_ops("numpy", use_blis=False):
        return load_spacy()


def report(name: str, load: Callable[[], Parse], sentences: Sentences) -> None:
    load()(sentences[:1])  # Imports and compiles.
    loading, parse = cpu_seconds(load), load()
    speed = sum(map(len, sentences)) / cpu_seconds(lambda: parse(sentences))
    singles = sentences[:200]
    single = cpu_seconds(lambda: [parse([words]) for words in singles]) / len(singles)
    print(
        f"{name:24} {speed:9,.0f} words/s, {1000 * single:.2f} ms for one sentence, "
        f"{loading:.2f} s to load"
    )


def report_agreement(sentences: Sentences) -> None:
    if not find_spec("en_core_web_trf"):
        print("skipping agreement: this Python lacks en_core_web_trf")
        return
    from tools.models.parser.teacher import load_teacher

    wanted = load_teacher(quantized=False).parse(sentences)
    lowered = [[word.lower() for word in words] for words in sentences]
    for name, parser in (("mosesprep", Parser.load()), ("spaCy", SpacyParser())):
        for case, text in (("as written", sentences), ("lower case", lowered)):
            print(f"{name}, {case}: {describe(agreement(parser.parse(text), wanted))}")


@click.command(help=__doc__)
@click.argument("file", type=INPUT_FILE)
def main(file: Path) -> None:
    sentences = read_sentences(file)
    report("mosesprep", lambda: Parser.load().parse, sentences)
    parse = Parser.load().parse
    try:
        report("spaCy", load_spacy, sentences)
        report("spaCy with numpy's BLAS", load_spacy_with_numpy_blas, sentences)
    except (ImportError, OSError):
        print(NO_SPACY)
    else:
        report_agreement(sentences[::TEACHER_EVERY])

    words = [word for sentence in sentences for word in sentence]
    for repeats in (1, 10):
        speed = len(words) * repeats / cpu_seconds(partial(parse, [words * repeats]))
        print(f"one line of {len(words) * repeats:,} words: {speed:,.0f} words/s")


if __name__ == "__main__":
    main()
