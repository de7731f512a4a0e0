"""Prints how many challenge sentences keep their meaning, by kind and system.

python -m tools.benchmarks.challenge EXPERIMENT [--system NAME]... [--show failures]
"""

from collections import Counter
from pathlib import Path

import click

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.translator import Translator
from tools.benchmarks.challenge.sentences import DEVELOPMENT, HELD_BACK, read_sentences


def translators(experiment: Path, systems: tuple[str, ...]) -> list[Translator]:
    try:
        known = Plan.load(experiment).systems
        names = systems or [name for name, system in known.items() if system.is_trained]
        return [Translator(experiment, name) for name in names]
    except (MosesprepError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.command()
@click.argument("experiment", type=Path)
@click.option("--system", "systems", multiple=True, help="A system to run.  [default: all]")
@click.option("--held-back", is_flag=True, help="Use the third kept for measuring finished work.")
@click.option("--show", type=click.Choice(["failures", "all"]), help="Print these translations.")
def main(experiment: Path, systems: tuple[str, ...], held_back: bool, show: str | None) -> None:
    """Translate the challenge sentences with an English to Vietnamese experiment."""
    sentences = read_sentences(HELD_BACK if held_back else DEVELOPMENT)
    passed: dict[str, Counter[str]] = {}
    for translator in translators(experiment, systems):
        counts = passed[translator.system] = Counter()
        translations = translator.translate(sentence.english for sentence in sentences)
        for sentence, translation in zip(sentences, translations, strict=True):
            faults = sentence.faults(translation)
            if not faults:
                counts.update([sentence.kind, "all"])
            if show == "all" or (show and faults):
                verdict = "; ".join(faults) or "passes"
                row = translator.system, sentence.kind, sentence.english, translation, verdict
                print(*row, sep="\t")
    totals = Counter(sentence.kind for sentence in sentences) + Counter(all=len(sentences))
    print(f"{'kind':10}{'sentences':>10}", *(f"{system:>14}" for system in passed))
    for kind, total in totals.items():
        cells = (f"{counts[kind]:7} {counts[kind] / total:6.1%}" for counts in passed.values())
        print(f"{kind:10}{total:10}", *cells)


if __name__ == "__main__":
    main()
