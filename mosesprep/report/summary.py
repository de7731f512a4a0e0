"""An experiment's results as printed text, `results.md` and `results.tex`."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mosesprep.metrics.significance import LEVEL
from mosesprep.report import tables
from mosesprep.report.tables import Rows, latex_text, markdown_text, plain_text
from mosesprep.report.verdict import listing, meaning_verdict, verdict

Results = Mapping[str, Any]
"""The content of `results.json`."""

_WIDTH = 100


@dataclass(frozen=True)
class ScoredSet:
    """One test set's part of the results."""

    key: str
    name: str
    sentences: int
    seeds: str
    """Which seeds the scores are from, if there are several."""
    scores: Mapping[str, Any]

    @property
    def title(self) -> str:
        """Its name and size."""
        return f"Scores on {self.name} ({_count(self.sentences, 'sentence')}){self.seeds}"

    @property
    def verdict(self) -> list[str]:
        """What the scores come to."""
        return [*verdict(self.scores, self.name), *meaning_verdict(self.scores)]

    @property
    def tables(self) -> list[Rows]:
        """The scores, the p of every pair if there are several, and the faults of meaning."""
        pairs = self.scores.get("pairs", ())
        found: list[Rows] = [tables.result_rows(self.scores["systems"], pairs)]
        if len(pairs) > 1:
            found.append(tables.pair_rows(pairs))
        if self.meaning["systems"]:
            found.append(tables.meaning_rows(self.meaning))
        return found

    @property
    def meaning(self) -> Mapping[str, Any]:
        """The checks of meaning. The results of an earlier release have none."""
        return self.scores.get("meaning", {"systems": {}})  # type: ignore[no-any-return]

    @property
    def examples(self) -> list[str]:
        """An example of each fault of meaning, as a sentence."""
        return [
            f"{caption}: {example['source']} → {example['output']}"
            for caption, example in tables.meaning_examples(self.meaning)
        ]


def scored_sets(results: Results) -> list[ScoredSet]:
    """List the test sets, the main one first."""
    sizes, seeds = results["corpus"]["test_sentences"], seed_count(results)
    main, other = (f", as means of {seeds} seeds", ", from seed 1") if seeds > 1 else ("", "")
    return [
        ScoredSet(
            key, _set_name(results, key), sizes[key], main if key == "test" else other, scores
        )
        for key, scores in {"test": results, **results["other_tests"]}.items()
    ]


def seed_count(results: Results) -> int:
    """The number of seeds that translated the main test set."""
    spreads = (system["seeds"] for system in results["systems"].values() if "seeds" in system)
    return max((len(spread["bleu"]) for spread in spreads), default=1)


def descriptions(results: Results) -> dict[str, str]:
    """Say what each system is."""
    systems = results["systems"].items()
    return {name: system["description"] for name, system in systems if "description" in system}


def data_notes(results: Results) -> list[str]:
    """Say what the systems trained on, and what was kept from them."""
    corpus = results["corpus"]
    notes = []
    if corpus["train_pairs"]:
        notes.append(f"Trained on {_count(corpus['train_pairs'], 'sentence pair')}.")
    for name, counts in corpus.get("filtered", {}).items():
        if parts := [f"{number:,} {reason}" for reason, number in counts.items()]:
            pairs = _count(sum(counts.values()), "pair")
            notes.append(f"The filter dropped {pairs} ({', '.join(parts)}); see {name}.")
    if held_out := [_set_name(results, key) for key in results["held_out"]]:
        verb = "sets were" if len(held_out) > 1 else "set was"
        notes.append(f"The {listing(held_out)} {verb} held out of the corpus.")
    for text, counts in corpus.get("left_out", {}).items():
        if parts := [f"{n:,} of {_set_name(results, key)}" for key, n in counts.items() if n]:
            what = "the training data" if text == "pool" else _lm_text_name(results, text)
            lines = _count(sum(counts.values()), "line")
            notes.append(
                f"Left out of {what} as test or development sentences: {lines} ({listing(parts)})."
            )
    return notes


def warnings(results: Results) -> list[str]:
    """Say which scores are not to be trusted."""
    corpus = results["corpus"]
    return [
        f"The training data holds {count:,} of the {corpus['test_sentences'][key]:,} sentences of "
        f"{_set_name(results, key)}, which inflates the scores."
        for key, count in corpus["seen_in_training"].items()
        if count
    ]


def method_note(results: Results) -> str:
    """Say what `significant` means here."""
    settings, pairs = results["settings"], len(results.get("pairs", ()))
    if not pairs:
        return ""
    note = f"Significant means p < {LEVEL} for case-insensitive BLEU by approximate randomisation"
    if seed_count(results) > 1:
        note += f", with the spread over {settings['seeds']} tuning seeds taken into account."
    elif settings["tuning_rounds"] and results["corpus"]["train_pairs"]:
        note += ", which leaves out the luck of tuning; --seeds 3 takes that in."
    else:
        note += "."
    if pairs > 1:
        note += f" The verdict uses the adjusted p, which allows for testing {pairs} pairs."
    return note


def text_summary(results: Results) -> str:
    """All that `experiment` prints: the verdict, the tables of every test set, and the systems."""

    def paragraph(*sentences: str) -> str:
        text = plain_text(" ".join(sentences)).replace("p = ", "p\0=\0")
        lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
        return "".join(line.replace("\0", " ") + "\n" for line in lines)

    sets, described = scored_sets(results), descriptions(results)
    width = max(map(len, described), default=0)
    blocks = [*(paragraph(*each.verdict) for each in sets), paragraph(*warnings(results))]
    for each in sets:
        blocks.append(paragraph(each.title) + "\n".join(map(tables.text_table, each.tables)))
        blocks.append(tables.example_text(each.meaning))
    blocks += [
        "".join(plain_text(f"{name:{width}}  {text}") + "\n" for name, text in described.items()),
        paragraph(*data_notes(results)),
        paragraph(method_note(results)),
        f"BLEU: {results['signatures']['bleu']}\n",
    ]
    return "\n".join(filter(None, blocks))


def markdown_summary(results: Results) -> str:
    """The same as Markdown."""

    def paragraph(*sentences: str) -> str:
        return markdown_text(" ".join(sentences)) + "\n" if any(sentences) else ""

    sets, described = scored_sets(results), descriptions(results).items()
    blocks = [*(paragraph(*each.verdict) for each in sets), paragraph(*warnings(results))]
    for each in sets:
        blocks += [f"## {paragraph(each.title)}", *map(tables.markdown_table, each.tables)]
        blocks.append("".join(f"- {paragraph(example)}" for example in each.examples))
    blocks += [
        "## Systems\n",
        "".join(f"- {paragraph(f'{name}: {text}')}" for name, text in described),
        paragraph(*data_notes(results)),
        paragraph(method_note(results)),
        paragraph(f"BLEU: {results['signatures']['bleu']}"),
    ]
    return "\n".join(filter(None, blocks))


def latex_summary(results: Results) -> str:
    """The tables under their titles, to `\\input`. The sentences are comments, for a caption."""
    sets = scored_sets(results)
    comments = [
        *(sentence for each in sets for sentence in each.verdict),
        *warnings(results),
        *(example for each in sets for example in each.examples),
        *(f"{name}: {text}" for name, text in descriptions(results).items()),
        *data_notes(results),
        method_note(results),
        f"BLEU: {results['signatures']['bleu']}",
    ]
    blocks = [
        block
        for each in sets
        for block in (latex_text(each.title) + "\n", *map(tables.latex_table, each.tables))
    ]
    header = "".join(f"% {latex_text(comment)}\n" for comment in comments if comment)
    return header + "\n\\medskip\n".join(blocks)


def _set_name(results: Results, key: str) -> str:
    return str(results.get("set_names", {}).get(key, key))


def _lm_text_name(results: Results, text: str) -> str:
    path = results["inputs"].get(f"{text}.{results['settings']['direction'][-2:]}")
    return f"the language model's text {path.rpartition('/')[2] if path else text}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
