"""A plan as the Make variables that the recipes read.

Make sees fixed names and checked values only, so no text that a user wrote can break it.
"""

from collections.abc import Hashable
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import version
from typing import Any

from mosesprep.links.linking import MODELS as LINK_MODELS
from mosesprep.links.linking import is_random
from mosesprep.model_file import shipped_model
from mosesprep.pipeline.folder import digest_files
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.systems import FILTER, SEGMENT, Form, Step, System, form_name


@cache
def software_version() -> str:
    """Name this release and its models. All work depends on them."""
    return f"{version('mosesprep')} {digest_files(shipped_model('').glob('*.npz'))}"


def make_variables(plan: Plan) -> dict[str, str]:
    """Return each variable's value. Those of a system, form or pair of forms are `NAME.KEY`."""
    settings, data, systems = plan.settings, plan.data, plan.definitions.values()
    values: dict[str, Any] = {name.upper(): value for name, value in asdict(settings).items()}
    values |= {
        "SOURCE": settings.source,
        "TARGET": settings.target,
        "CORPORA": data.numbered("corpus"),
        "BOOK_NAMES": list(data.books),
        "SETS": list(data.references),
        "HELD_OUT": data.held_out,
        "ALL_REFERENCES": [name for names in data.references.values() for name in names],
        "DEV_REFERENCES": data.references["dev"],
        "GIVEN_LINKS": data.has_links,
        "BOOK_ENCODING": data.book_encoding,
        "LATER_SEEDS": [str(seed) for seed in range(2, settings.seeds + 1)],
        "COMMANDS": sorted({step.name for each in systems for step in each.commands}),
        "VERSION": software_version(),
    }
    work = _SharedWork(plan)
    for name, system in plan.definitions.items():
        work.add(name, system)
    return {name: _make_value(value) for name, value in (values | work.values).items()}


class _SharedWork:
    """Names each piece of work after what goes into it, so that equal pieces are done once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        lists = ["TRAINED", "SEED_RUNS", "OUTSIDE", "FORMS", "GUIDED_PAIRS"]
        lists += ["LANGUAGE_MODELS", "LM_TEXTS"]
        self.values: dict[str, Any] = {name: [] for name in lists}
        self.first_with: dict[Hashable, str] = {}

    def define(self, group: str, name: str, **variables: Any) -> str:
        if name not in self.values[group]:
            self.values[group].append(name)
        self.values |= {f"{name}.{key}": value for key, value in variables.items()}
        return name

    def add(self, name: str, system: System) -> None:
        if not system.is_trained:
            self.define("OUTSIDE", name, SETS=self.plan.tests_of(name))
            return
        engine, options = self.plan.engine_of(name), system.moses_options
        model = self.language_model(system, engine)
        encodings = _ending(system.source_encoding), _ending(system.target_encoding)
        training = system.training_key + ("-".join(encodings) if any(encodings) else "")
        for seed in range(1, self.plan.settings.seeds + 1):
            run = name if seed == 1 else f"{name}/seed{seed}"
            # A corpus that the linker samples is large enough for the learner to do so.
            if seed > 1 and is_random(LINK_MODELS[0], self.plan.data.training_bytes):
                system = system.with_seed(seed)
            links = self.links(system, seed)
            self.define(
                "TRAINED" if seed == 1 else "SEED_RUNS",
                run,
                FORMS=[self.form(system.source), self.form(system.target)],
                LINKS=links,
                LM=model,
                ENGINE=engine,
                SEED=seed,
                OPTIONS=f"{name}.moses-options" if options else "",
                TRAINING=training,
                SOURCE_ENCODING=encodings[0],
                TARGET_ENCODING=encodings[1],
                OUTPUT_STEPS=_ending(system.undoing + system.output_steps),
                TABLES_OF=self.first_with.setdefault((links, engine, training), run),
                WEIGHTS_OF=self.first_with.setdefault(
                    (links, encodings, model, seed, options and run), run
                ),
            )

    def form(self, form: Form) -> str:
        if not form:
            return form_name(form)
        *earlier, step = form
        parent = self.form(tuple(earlier))
        return self.define("FORMS", form_name(form), PARENT=parent, STEP=step.name, KIND=step.kind)

    def links(self, system: System, seed: int) -> str:
        # A user's filter does not say where it put each word, so given links cannot follow it.
        filtered = any(step.kind == FILTER for step in (*system.source, *system.target))
        kind = "given" if self.plan.data.has_links and not filtered else "links"
        random = is_random(self.plan.settings.link_model, self.plan.data.training_bytes)
        variant = f"-{seed}" if seed > 1 and random else ""
        pair = self.pair(system) + variant * (kind == "links" or system.guided)
        if not system.guided:
            return f"{pair}.{kind}"
        side = "target" if self.plan.settings.target == "vi" else "source"
        words: Any = (*getattr(system, side), Step(SEGMENT))
        in_words = self.pair(replace(system, **{side: words})) + variant
        self.define("GUIDED_PAIRS", pair, IN_WORDS=in_words, WORDS=form_name(words), BASE=kind)
        return f"{pair}.guided"

    def pair(self, system: System) -> str:
        return f"{self.form(system.source)}-{self.form(system.target)}"

    def language_model(self, system: System, engine: str) -> str:
        texts = [*self.plan.data.numbered("lm"), *system.lm_texts]
        for text in texts:
            self.define("LM_TEXTS", text)
        form = form_name(system.target)
        # Moses reads only ARPA text, which the built-in engine leaves out of a large model.
        other_engine = [engine] if engine != self.plan.settings.engine else []
        encoding = _ending(system.target_encoding)
        name = "+".join([form, *system.lm_texts, *other_engine]) + encoding
        return self.define(
            "LANGUAGE_MODELS",
            name,
            LM_FORM=form,
            LM_ENGINE=engine,
            TEXTS=["train", *texts],
            ENCODING=encoding,
        )


def _ending(commands: Form) -> str:
    """Say what these commands add to the name of a masked text."""
    return "".join(f".{step.name}" for step in commands)


def _make_value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return " ".join(value) if isinstance(value, list | tuple) else str(value)
