"""Scoring a folder's translations, and writing `results.json` and the reports."""

import platform
import statistics
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.metrics.contrast import largest_changes, scores_by_length
from mosesprep.metrics.translation import Metric, compare_outputs
from mosesprep.pipeline.folder import PLAN, REPORTS, RESULTS, blaming, read_record, record_bytes
from mosesprep.pipeline.make import is_translated, step_times
from mosesprep.pipeline.settings import Settings
from mosesprep.report.experiment import experiment_page
from mosesprep.report.tables import latex_table, markdown_table, result_rows
from mosesprep.text.atomic import PathLike, write_together
from mosesprep.text.lines import read_lines, split_tokens

_EXAMPLES = 5
_LIBRARIES = ("mosesprep", "sacrebleu", "sacremoses", "sil-thot", "numba", "numpy")


def write_results(folder: PathLike, *, force: bool = False) -> None:
    """Score the translations in an experiment's folder, and write its `REPORTS`.

    An unfinished experiment may hold the translations of an earlier run, so it needs `force`.
    """
    folder = Path(folder)
    if not (folder / PLAN).exists():
        raise MosesprepError(f"{folder} is no experiment: it has no {PLAN}")
    experiment = _Experiment(folder)
    if not (force or (folder / RESULTS).exists() or is_translated(folder)):
        raise MosesprepError(f"the experiment in {folder} is unfinished; run it again to resume")
    results = experiment.results()
    by_length, changes = experiment.contrasts()
    results["bleu_by_length"] = by_length
    rows = result_rows(results["systems"])
    contents = (
        experiment_page(results, changes).encode(),
        markdown_table(rows).encode(),
        latex_table(rows).encode(),
        record_bytes(results),
    )
    write_together({folder / name: text for name, text in zip(REPORTS, contents, strict=True)})


class _Experiment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.plan = read_record(folder / PLAN)
        with blaming(folder / PLAN):
            self.settings = Settings(**self.plan["settings"])
            self.reference_names = {
                name: list(self.plan["references"][name])
                for name in dict.fromkeys(["dev", "test", *self.plan["references"]])
            }
        self.source, self.target = self.settings.source, self.settings.target
        self.bleu = Metric("bleu", self.references("test"))

    def lines(self, name: str) -> list[str]:
        return list(read_lines(self.folder / name))

    def references(self, set_name: str) -> list[list[str]]:
        return [self.lines(f"raw/{name}.{self.target}") for name in self.reference_names[set_name]]

    def outputs(self, name: str) -> dict[str, Any]:
        return {system: self.lines(f"{system}/{name}.out") for system in self.settings.systems}

    def bleu_of(self, name: str, metric: Metric) -> dict[str, float]:
        outputs = self.outputs(name).items()
        return {system: round(metric.score(metric.statistics(out)), 2) for system, out in outputs}

    def results(self) -> dict[str, Any]:
        tests = [name for name in self.reference_names if name != "dev"]
        scores = {
            name: compare_outputs(self.outputs(name), self.references(name)) for name in tests
        }
        results = scores.pop("test")
        steps = step_times(self.folder)
        self.add_details(results["systems"], {step["step"]: step["cpu_seconds"] for step in steps})
        return {
            **results,
            "other_tests": scores,
            "corpus": self.corpus_facts(tests),
            "steps": steps,
            **{key: value for key, value in self.plan.items() if key != "format_version"},
            "versions": _versions(),
        }

    def add_details(self, systems: dict[str, Any], cpu_seconds: dict[str, float]) -> None:
        dev = self.bleu_of("dev", Metric("bleu", self.references("dev")))
        monotone = self.bleu_of("test.monotone", self.bleu)
        seeds = range(2, self.settings.seeds + 1)
        reruns = [self.bleu_of(f"test.seed{seed}", self.bleu) for seed in seeds]
        words = sum(
            len(split_tokens(line)) for line in self.lines(f"text/plain/test.{self.source}")
        )

        def speed(step: str) -> int | None:
            return round(words / cpu_seconds[step]) if cpu_seconds.get(step) else None

        for name, system in systems.items():
            system["dev_bleu"] = dev[name]
            system["words_per_second"] = speed(f"{name}/test.decoded")
            system["monotone"] = {
                "bleu": monotone[name],
                "words_per_second": speed(f"{name}/test.monotone.decoded"),
            }
            if reruns:
                runs = [system["bleu"], *(rerun[name] for rerun in reruns)]
                system["seeds"] = {
                    "bleu": runs,
                    "mean": round(statistics.mean(runs), 2),
                    "deviation": round(statistics.stdev(runs), 2),
                }

    def corpus_facts(self, tests: list[str]) -> dict[str, Any]:
        """Count the pairs, and the test sentences that training has seen."""
        sources = {
            name: [line.lower() for line in self.lines(f"text/plain/{name}.{self.source}")]
            for name in tests
        }
        wanted = {line for lines in sources.values() for line in lines if line}
        seen, train_pairs = set(), 0
        for line in read_lines(self.folder / f"text/plain/train.{self.source}"):
            train_pairs += 1
            if line.lower() in wanted:
                seen.add(line.lower())
        return {
            "train_pairs": train_pairs,
            "test_sentences": {name: len(lines) for name, lines in sources.items()},
            "seen_in_training": {
                name: sum(line in seen for line in lines) for name, lines in sources.items()
            },
        }

    def contrasts(self) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """Return BLEU by length, and each system's largest changes from the first system."""
        outputs, sources = self.outputs("test"), self.lines(f"raw/test.{self.source}")
        reference = self.references("test")[0]
        counts = {system: self.bleu.statistics(lines) for system, lines in outputs.items()}
        first, *others = outputs
        changes = {
            system: [
                [
                    {
                        "line": index + 1,
                        "change": change,
                        "source": sources[index],
                        "reference": reference[index],
                        "before": outputs[first][index],
                        "after": outputs[system][index],
                    }
                    for index, change in group
                ]
                for group in largest_changes(self.bleu, counts[first], counts[system], _EXAMPLES)
            ]
            for system in others
        }
        return scores_by_length(self.bleu, counts, [len(line.split()) for line in sources]), changes


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            versions[name] = "not installed"
    return versions
