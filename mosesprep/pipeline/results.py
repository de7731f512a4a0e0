"""The figures and examples that a folder's translations give, as `results.json` and reports."""

import json
import platform
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.metrics.breakdowns import largest_changes, scores_by_length, unknown_word_rates
from mosesprep.metrics.meaning import check_meaning
from mosesprep.metrics.translation import METRICS, Metric, Seeds, compare_outputs
from mosesprep.pair_filter.verdicts import count_reasons
from mosesprep.pipeline.folder import PLAN, REPORTS, RESULTS, blaming, has_translated, record_bytes
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.preparation import make_scorable
from mosesprep.pipeline.progress import needed_steps, pending_steps, read_times, step_times
from mosesprep.pipeline.systems import form_name
from mosesprep.report.examples import Example, Translation
from mosesprep.report.experiment import Changes, experiment_page
from mosesprep.report.summary import latex_summary, markdown_summary
from mosesprep.text.files.atomic import PathLike, write_together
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
    plan = Plan.load(folder)
    # The results of the earlier systems stay while a new one trains.
    reported = (folder / RESULTS).exists() and all(has_translated(folder, n) for n in plan.systems)
    graph = Graph(plan)
    translations = [file for name in plan.systems for file in graph.system_files[name]]
    if not (force or reported) and pending_steps(folder, graph, translations):
        raise MosesprepError(f"the experiment in {folder} is unfinished; run it again to resume")
    scorer, needed = _Scorer(folder, plan), needed_steps(graph, translations)
    steps = [times for step in needed if (times := step_times(folder, step))]
    scores = scorer.scores()
    by_length, changes = scorer.contrasts()
    results = {
        **scores,
        "corpus": {
            **scorer.corpus_facts(),
            "left_out": _left_out(folder, plan),
            "filtered": _filtered(folder, plan),
        },
        "steps": steps,
        **plan.record(),
        "versions": _versions(),
        "bleu_by_length": by_length,
    }
    contents = (
        experiment_page(results, changes).encode(),
        markdown_summary(results).encode(),
        latex_summary(results).encode(),
        record_bytes(results),
    )
    write_together({folder / name: text for name, text in zip(REPORTS, contents, strict=True)})


class _Scorer:
    """Reads the texts of a finished experiment."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self._folder, self._plan = folder, plan
        self._trained = [name for name, system in plan.systems.items() if system.is_trained]
        self._lines = cache(lambda name: list(read_lines(folder / name)))
        self._bleu = cache(lambda name: Metric("bleu", self._references(name)))

    def scores(self) -> dict[str, Any]:
        """Score the main test set, and under `other_tests` each one that a system translated."""
        main = self._compare("test", Seeds({name: self._reruns(name) for name in self._trained}))
        systems = main["systems"]
        spreads = {name: each["seeds"]["bleu"] for name, each in systems.items() if "seeds" in each}
        others = {
            test: self._compare(test, Seeds(scores=spreads))
            for test in self._plan.data.tests[1:]
            if self._outputs(test)
        }
        for name, system in self._plan.systems.items():
            systems[name]["description"] = str(system)
        for name in self._trained:
            systems[name] |= self._decoding(name)
        for name, test, rate in self._unknown_rates():
            others.get(test, main)["systems"][name]["unknown_rate"] = rate
        return {**main, "other_tests": others}

    def corpus_facts(self) -> dict[str, Any]:
        """Count the pairs, and the test sentences that training has seen."""
        tests = self._plan.data.tests
        sources = {
            test: [line.lower() for line in self._source("plain", test)] if self._trained else []
            for test in tests
        }
        wanted = {line for lines in sources.values() for line in lines if line}
        seen, train_pairs = set(), 0
        for line in self._training("plain") if self._trained else ():
            train_pairs += 1
            if line.lower() in wanted:
                seen.add(line.lower())
        return {
            "train_pairs": train_pairs,
            "test_sentences": {test: len(self._references(test)[0]) for test in tests},
            "seen_in_training": {
                test: sum(line in seen for line in lines) for test, lines in sources.items()
            },
        }

    def contrasts(self) -> tuple[list[dict[str, Any]], Changes]:
        """Return BLEU by length, and each system's largest changes from the first system."""
        bleu, outputs = self._bleu("test"), self._outputs("test")
        sources = self._parallel(f"raw/test.{self._plan.settings.source}", "test")
        counts = {
            system: list(map(bleu.statistics, [lines, *self._reruns(system)]))
            for system, lines in outputs.items()
        }
        first, *others = outputs

        def translation(name: str, index: int) -> Translation:
            given = self._source(self._form(name), "test")[index] if name in self._trained else None
            return Translation(name, given, outputs[name][index])

        def example(name: str, index: int, change: float) -> Example:
            return Example(
                line=index + 1,
                change=change,
                source=sources[index],
                tokens=self._source("plain", "test")[index] if self._trained else "",
                reference=self._references("test")[0][index],
                before=translation(first, index),
                after=translation(name, index),
            )

        changes = {
            name: [
                [example(name, *entry) for entry in group]
                for group in largest_changes(bleu, counts[first][0], counts[name][0], _EXAMPLES)
            ]
            for name in others
        }
        return scores_by_length(bleu, counts, [len(line.split()) for line in sources]), changes

    def _compare(self, test: str, seeds: Seeds) -> dict[str, Any]:
        references, target = self._references(test), self._plan.settings.target
        detokenized = [make_scorable(lines, lines, target) for lines in references]
        outputs = self._outputs(test)
        sources = self._parallel(f"raw/{test}.{self._plan.settings.source}", test)
        return {
            **compare_outputs(outputs, references, METRICS, seeds, detokenized),
            "meaning": check_meaning(sources, references, outputs, target),
        }

    def _reruns(self, name: str) -> list[list[str]]:
        """The main test set as a system's later seeds translated it."""
        seeds = range(2, self._plan.settings.seeds + 1) if name in self._trained else ()
        return [self._parallel(f"{name}/test.seed{seed}.out", "test") for seed in seeds]

    def _decoding(self, name: str) -> dict[str, Any]:
        words = sum(len(split_tokens(line)) for line in self._source("plain", "test"))

        def bleu(set_name: str, run: str) -> float:
            metric, output = self._bleu(set_name), self._parallel(f"{name}/{run}.out", set_name)
            return round(metric.score(metric.statistics(output)), 2)

        def speed(run: str) -> int | None:
            seconds = read_times(self._folder, f"{name}/{run}.decoded").get("cpu_seconds")
            return round(words / seconds) if seconds else None

        return {
            "dev_bleu": bleu("dev", "dev"),
            "words_per_second": speed("test"),
            "monotone": {
                "bleu": bleu("test", "test.monotone"),
                "words_per_second": speed("test.monotone"),
            },
        }

    def _unknown_rates(self) -> Iterator[tuple[str, str, float]]:
        """Yield system, test set and rate, reading each form of the training text once."""
        users = defaultdict(list)
        for name in self._trained:
            users[self._form(name)].append(name)
        for form, names in users.items():
            tests = {test: self._source(form, test) for test in self._plan.data.tests}
            for test, rate in unknown_word_rates(self._training(form), tests).items():
                yield from ((name, test, rate) for name in names)

    def _outputs(self, test: str) -> dict[str, list[str]]:
        names = (name for name in self._plan.systems if test in self._plan.tests_of(name))
        return {name: self._parallel(f"{name}/{test}.out", test) for name in names}

    def _references(self, set_name: str) -> list[list[str]]:
        target = self._plan.settings.target
        names = self._plan.data.references[set_name]
        return [self._lines(f"raw/{name}.{target}") for name in names]

    def _parallel(self, name: str, set_name: str) -> list[str]:
        """Read a file that must have a line for each sentence of a set."""
        lines, wanted = self._lines(name), len(self._references(set_name)[0])
        if len(lines) != wanted:
            raise MosesprepError(
                f"{self._folder / name} has {len(lines)} lines, and its reference {wanted}; "
                "delete it and run the experiment again"
            )
        return lines

    def _form(self, name: str) -> str:
        return form_name(self._plan.systems[name].source)

    def _source(self, form: str, test: str) -> list[str]:
        return self._parallel(f"text/{form}/{test}.{self._plan.settings.source}", test)

    def _training(self, form: str) -> Iterator[str]:
        return read_lines(self._folder / f"text/{form}/train.{self._plan.settings.source}")


def _left_out(folder: Path, plan: Plan) -> dict[str, dict[str, int]]:
    """For each training text, the lines that were dropped as sentences of each set."""
    texts = ["pool", *plan.data.numbered("lm")]
    texts += [text for system in plan.systems.values() for text in system.lm_texts]
    counts = {}
    for text in texts:
        if (path := folder / f"raw/{text}.counts").exists():
            with blaming(path):
                record = json.loads(path.read_bytes())["left_out"]
                counts[text] = {name: int(count) for name, count in record.items()}
    return counts


def _filtered(folder: Path, plan: Plan) -> dict[str, dict[str, int]]:
    """For each file of dropped pairs, how many went for each reason."""
    stems = [*(f"books/{book}" for book in plan.data.books), "text/plain/filtered"]
    counts = {}
    for name in (f"{stem}.dropped" for stem in stems if plan.settings.filter):
        if (folder / name).exists():
            with blaming(folder / name):
                counts[name] = dict(count_reasons(folder / name).most_common())
    return counts


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            versions[name] = "not installed"
    return versions
