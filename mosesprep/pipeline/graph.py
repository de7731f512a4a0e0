"""The steps of an experiment: the one definition of what is made from what, and how.

The Makefile, the progress of a run and `Translator` all come from here. Each method of `Graph`
adds the steps for one kind of file, and returns its name. A file is named after what goes into
it, so systems share equal work. Names are fixed or checked, and users' text stays in `input/`.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import partial, reduce
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from mosesprep.links.linking import MODELS as LINK_MODELS
from mosesprep.links.linking import is_random
from mosesprep.pipeline.commands import Command, UserFilter
from mosesprep.pipeline.folder import PLAN, REPORTS
from mosesprep.pipeline.plan import Plan, book_copies
from mosesprep.pipeline.systems import FILTER, REORDER, SEGMENT, Change, Form, System, form_name
from mosesprep.smt.training import PHRASE_TABLE, TABLES

Lines = Callable[[list[str]], Iterable[str]]
Stage = TypeVar("Stage")

CORPUS = "The corpus: without the sentences of the sets, tokenised, filtered and cleaned"
TEXT = "Preprocessing: text/FORM/ holds each text after the changes that FORM names"
LINKS = "Word links: links/F-E.* join the training text's source form F and target form E"
MASKED = "What the engine reads: lower/ is in lower case, with placeholders such as @num@"
LANGUAGE_MODELS = "Language models"
RESULTS = "Scores and reports"
ON_REQUEST = "On request: Moses's text files, which are left out above 8 million tokens"

_LIGHT = 0.1, 0
_ONE_PASS = 0.1, 60
_KEEP_NUMBERED = "awk 'NR == FNR { kept[$$1]; next } FNR in kept'"


@dataclass(frozen=True)
class Step:
    """A rule of the Makefile. `command` is in Make's notation, and is one line for the shell."""

    section: str
    outputs: list[str]
    inputs: list[str]
    command: str
    cost: tuple[float, float] = _LIGHT
    """Seconds for any corpus, and for each gigabyte of it. Only their proportions matter."""
    note: str = ""
    after: list[str] = field(default_factory=list)
    """Files that must exist, but whose dates do not count."""
    updates: list[str] = field(default_factory=list)
    """Further outputs, whose dates may be earlier, as when `hold-out` leaves a file alone."""
    key: str = ""
    """What else the outputs depend on."""
    user_filters: list[UserFilter] = field(default_factory=list)
    on_lines: Callable[[Path], Lines] | None = None
    """Given the folder, loads what turns lines of the first input into lines of the output."""


class Stages(NamedTuple, Generic[Stage]):
    """Source text, or its files, at each stage. The last is what the decoder reads."""

    plain: Stage
    text: Stage
    masked: Stage
    pieces: Stage


class Graph:
    """All steps of a plan, each after those that it needs."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.settings, self.data = plan, plan.settings, plan.data
        self.source, self.target = plan.settings.source, plan.settings.target
        self.steps: list[Step] = []
        self.maker: dict[str, Step] = {}
        """For each file, the step that writes it."""
        self.tables: set[str] = set()
        self.language_models: set[str] = set()
        self._first: dict[Hashable, str] = {}
        self._commands = {
            change.name: Command.in_folder(change.argument, system.folder)
            for system in plan.definitions.values()
            for change in system.commands
        }
        self.corpus = [self._pool()]
        """The steps that decide which sentences are trained on, and which are tested."""
        self.system_files = {name: self._system(name) for name in plan.definitions}
        self.reports = self._reports()

    @property
    def sections(self) -> dict[str, str]:
        """The titles of the Makefile's sections, in order. A system's goes by its name."""
        shared = {title: title for title in (CORPUS, TEXT, LINKS, MASKED, LANGUAGE_MODELS)}
        systems = {name: f"The system {name}" for name in self.plan.definitions}
        return shared | systems | {title: title for title in (RESULTS, ON_REQUEST)}

    def cost(self, step: Step) -> float:
        """Estimate a step's seconds on this corpus."""
        return step.cost[0] + step.cost[1] * self.data.training_bytes / 1e9

    def function(self, folder: Path, given: str, made: str) -> Callable[[list[str]], list[str]]:
        """Return what does to any lines what the steps do between the files `given` and `made`."""
        functions: list[Lines] = []
        while made != given:
            step = self.maker[made]
            assert step.on_lines
            functions.insert(0, step.on_lines(folder))
            made = step.inputs[0]
        return partial(reduce, lambda lines, function: list(function(lines)), functions)

    def source_files(self, system: System, name: str) -> Stages[str]:
        """Name the stages of the set `name` on its way to a system's decoder."""
        file = f"{name}.{self.source}"
        masked = self._masked(system.source, file)
        pieces = self._pieces(masked, system.source_encoding)
        return Stages(self._text((), file), self._text(system.source, file), masked, pieces)

    def _add(
        self, section: str, outputs: str | list[str], inputs: list[str], command: str, **more: Any
    ) -> str:
        """Add a step unless it is there already, and return its first output."""
        step = Step(section, _listed(outputs), list(dict.fromkeys(inputs)), command, **more)
        if step.outputs[0] not in self.maker:
            self.steps.append(step)
            self.maker |= dict.fromkeys(step.outputs + step.updates, step)
        return step.outputs[0]

    def _sides(self, stem: str) -> list[str]:
        return [f"{stem}.{self.source}", f"{stem}.{self.target}"]

    def _sized(self, file: str, cost: tuple[float, float]) -> tuple[str, tuple[float, float]]:
        """Give a filter workers, and the corpus's cost, unless its `file` is only a set's."""
        is_set = any(file.partition(".")[0] in names for names in self.data.references.values())
        return ("", (cost[0], 0)) if is_set else (" $(WORKERS)", cost)

    # The corpus

    def _book(self, name: str) -> str:
        """Return the stem of a book's sentence pairs."""
        stem, encoding = f"books/{name}", self.data.book_encoding
        editions = book_copies(Path("input", name), self.data.books[name])
        options = f" --encoding {encoding}" * bool(encoding)
        options += " --no-filter" * (not self.settings.filter)
        command = f"$(MOSESPREP) align {' '.join(map(_quoted, editions))}{options} --review"
        inputs = [f"input/{name}/digest"]
        self._add(CORPUS, self._sides(stem), inputs, f"{command} -o {stem}", cost=(1, 300))
        if not self.settings.tokenized:
            return stem
        for side in self._sides(name):
            command = f"$(MOSESPREP) tokenize -l {side[-2:]} $< > $@"
            self._add(CORPUS, f"books/tokenized/{side}", [f"books/{side}"], command)
        return f"books/tokenized/{name}"

    def _set_files(self, name: str) -> list[str]:
        """Return a set's source and its references, as they came."""
        references = (f"{each}.{self.target}" for each in self.data.references[name])
        files = [f"{name}.{self.source}", *references]
        for file in files if name not in self.data.held_out else ():
            self._add(CORPUS, f"raw/{file}", [f"input/{file}"], "cat $< > $@")
        return [f"raw/{file}" for file in files]

    def _pool(self) -> str:
        held = [f"raw/{name}" for name in self.data.held_out]
        given = [name for name in self.data.references if name not in self.data.held_out]
        excluded = [(name, file) for name in given for file in self._set_files(name)]
        stems = [f"input/{name}" for name in self.data.numbered("corpus")]
        stems += map(self._book, self.data.books)
        endings = [self.source, self.target, *["links"] * self.data.has_links]
        options = [*(f"--set {stem}" for stem in held), *map(_excluding, excluded)]
        return self._add(
            CORPUS,
            "raw/pool.counts",
            [f"{stem}.{end}" for stem in stems for end in endings] + [file for _, file in excluded],
            f"$(MOSESPREP) hold-out --update {' '.join(stems)} -o raw/pool "
            f"--extensions {','.join(endings)} {' '.join(options)}",
            cost=_ONE_PASS,
            note="An unchanged file keeps its date, so a new test set does not mean new training.",
            updates=[f"{stem}.{end}" for stem in ("raw/pool", *held) for end in endings],
        )

    def _lm_text(self, name: str) -> str:
        """Add a further text for language models, and return its file's name."""
        file, sets = f"{name}.{self.target}", self.data.references
        excluded = [(each, path) for each in sets for path in self._set_files(each)[1:]]
        counts = self._add(
            CORPUS,
            f"raw/{name}.counts",
            [f"input/{file}", *(path for _, path in excluded)],
            f"$(MOSESPREP) hold-out --update input/{name} -o raw/{name} "
            f"--extensions {self.target} {' '.join(map(_excluding, excluded))}",
            updates=[f"raw/{file}"],
        )
        self.corpus += {counts} - set(self.corpus)
        return file

    def _tokens(self, file: str) -> str:
        language, inputs = file[-2:], [f"raw/{file}"]
        workers, cost = self._sized(file, _ONE_PASS)
        options = " --tokenized" * self.settings.tokenized + " --source" * (language == self.source)
        if language == "vi":
            inputs.append("raw/pool.vi")
            options += " --like raw/pool.vi" + " --keep-tokens" * self.data.has_links
        command = f"$(MOSESPREP) prepare{workers} -l {language}{options} $< > $@"
        return self._add(CORPUS, f"text/plain/{file}", inputs, command, cost=cost)

    def _training_pairs(self) -> None:
        stem, advice = "text/plain/pool", "is there one sentence on each line?"
        pairs = list(map(self._tokens, self._sides("pool")))
        if self.settings.filter:
            # `align` has filtered the books' pairs already, and the user may have overruled it.
            books = [f"books/{name}" for name in self.data.books]
            inputs = pairs + [side for book in books for side in self._sides(book)]
            command = f"$(MOSESPREP) filter-pairs $(WORKERS) {stem} -o text/plain/filtered"
            command += "".join(f" --keep {book}" for book in books)
            stem, pairs = "text/plain/filtered", self._sides("text/plain/filtered")
            outputs = [*pairs, f"{stem}.lines", f"{stem}.dropped"]
            self._add(CORPUS, outputs, inputs, command, cost=(1, 300))
            advice += f" See {stem}.dropped, or give --no-filter"
        self._add(
            CORPUS,
            [*self._sides("text/plain/train"), "text/plain/train.lines"],
            pairs,
            f"$(MOSESPREP) clean --dedup {stem} {self.source} {self.target} text/plain/train "
            "1 $(MAX_LENGTH) text/plain/train.lines && { test -s text/plain/train.lines || { "
            f"echo 'mosesprep: error: no training pair is left;' '{advice}'; false; }}; }}",
            cost=_ONE_PASS,
            note="Repeated pairs would leave the smoothing too few singletons to go by.",
        )

    # Preprocessing

    def _text(self, form: Form, file: str) -> str:
        """Return a text, such as `dev.en`, after the changes of `form`."""
        made = f"text/{form_name(form)}/{file}"
        if not form and file in self._sides("train"):
            self._training_pairs()
            return made
        if not form:
            return self._tokens(file)
        given, change = self._text(form[:-1], file), form[-1]
        if change.kind == FILTER:
            return self._filtered(TEXT, change, given, made)
        if change.kind == SEGMENT:
            workers, cost = self._sized(file, (1, 60))
            command = f"$(MOSESPREP) segment{workers} --tokenized $< > $@"
            return self._add(TEXT, made, [given], command, cost=cost, on_lines=_segmenting)
        workers, cost = self._sized(file, (1, 1100))
        rules = self._rules(form)
        orders = [_order_file(made)] * (self.data.has_links and file == "train.en")
        options = " ".join([f"--rules {rules}", *(f"--order {order}" for order in orders)])
        return self._add(
            TEXT,
            made,
            [given, rules],
            f"$(MOSESPREP) reorder{workers} --tokenized {options} $< > $@",
            cost=cost,
            updates=orders,
            on_lines=partial(_reordering, rules),
        )

    def _rules(self, form: Form) -> str:
        change, made = form[-1], f"text/{form_name(form)}/rules"
        if not change.learns_rules:
            return self._add(TEXT, made, [f"input/{change.name}"], "cat $< > $@")
        inputs = [self._text((), file) for file in self._sides("train")]
        command = f"$(MOSESPREP) learn-rules --tokenized --source {inputs[0]} --target {inputs[1]}"
        # Left to itself, learn-rules makes links that teach better than those of the systems.
        if self.data.has_links:
            inputs.append(self._given_links((), (), 0))
            command += f" --links {inputs[-1]}"
        command += " --inflection --function-words" * (not change.only_moves_words)
        return self._add(TEXT, made, inputs, f"{command} --seed {change.seed} -o $@", cost=(60, 0))

    def _filtered(self, section: str, change: Change, given: str, made: str) -> str:
        """Run a user's command, on tokens or else on the words between placeholders."""
        own, script, masked = self._commands[change.name], f"input/{change.name}", section == MASKED
        function = own.between_values if masked else own.on_tokens
        return self._add(
            section,
            made,
            [given],
            f"$(MOSESPREP) run-filter{' --masked' * masked} {script} $< > $@",
            after=[script],
            user_filters=[UserFilter(function, given, made)],
            on_lines=lambda _: function,
        )

    # Word links

    def _training_text(self, source: Form, target: Form) -> list[str]:
        return list(map(self._text, (source, target), self._sides("train")))

    def _links(self, system: System, seed: int) -> str:
        source, target = system.source, system.target
        # A user's filter does not say where it put each word, so given links cannot follow it.
        if self.data.has_links and all(change.kind != FILTER for change in source + target):
            links = self._given_links(source, target, seed)
        else:
            links = self._found_links(source, target, seed) + ".links"
        if not system.guided:
            return links
        side = "target" if self.target == "vi" else "source"
        forms = {"source": source, "target": target}
        forms[side] += (Change(SEGMENT),)
        sure = self._found_links(forms["source"], forms["target"], seed) + ".sure"
        words = self._text(forms[side], "train.vi")
        return self._add(
            LINKS,
            _links_stem(source, target, seed) + ".guided",
            [sure, words, links],
            f"$(MOSESPREP) map-links $< --{side} split {words} --over {links} -o $@",
            cost=_ONE_PASS,
            note="The sure links of whole words correct those of their syllables.",
        )

    def _found_links(self, source: Form, target: Form, seed: int) -> str:
        """Return the stem of the link model's files."""
        stem = _links_stem(source, target, seed)
        self._add(
            LINKS,
            [f"{stem}.links", f"{stem}.sure"],
            self._training_text(source, target),
            f"{_linking(seed)} -o {stem}.links --sure {stem}.sure",
            cost=(1, 300),
            note="grow-diag-final-and, and the sure links that both directions found.",
        )
        return stem

    def _given_links(self, source: Form, target: Form, seed: int) -> str:
        self._training_pairs()
        kept = ["text/plain/train.lines", "raw/pool.links"]
        command = f"{_KEEP_NUMBERED} $^ > $@"
        if self.settings.filter:
            numbered = ["text/plain/filtered.lines", kept[1]]
            kept[1] = self._add(LINKS, "links/filtered.given", numbered, command)
        links = self._add(LINKS, "links/plain-plain.given", kept, command)
        inputs, options = [links], ""
        texts = self._training_text(source, target)
        for side, form, text in zip(("source", "target"), (source, target), texts, strict=True):
            for change in form:
                inputs.append(text)
                how = f"join {text}" if change.kind == SEGMENT else f"order {_order_file(text)}"
                options += f" --{side} {how}"
        # No user has linked the words that rules insert, so the link model does.
        if inserts := any(each.kind == REORDER and not each.only_moves_words for each in source):
            inputs.append(self._found_links(source, target, seed) + ".links")
            options += f" --inserted {inputs[-1]}"
        made = _links_stem(source, target, seed * inserts) + ".given"
        command = f"$(MOSESPREP) map-links $<{options} -o $@"
        return self._add(LINKS, made, inputs, command, cost=_ONE_PASS)

    # What the engine reads

    def _masked(self, form: Form, file: str) -> str:
        workers, cost = self._sized(file, _ONE_PASS)
        command = f"$(MOSESPREP) mask{workers} -l {file[-2:]} $< > $@"
        made, on_lines = f"lower/{form_name(form)}/{file}", partial(_masking, file[-2:])
        inputs = [self._text(form, file)]
        return self._add(MASKED, made, inputs, command, cost=cost, on_lines=on_lines)

    def _pieces(self, masked: str, encoding: Form) -> str:
        """Return a masked text after a user's reversible command, if there is one."""
        for change in encoding:
            masked = self._filtered(MASKED, change, masked, f"{masked}.{change.name}")
        return masked

    def _masked_corpus(self, linked: list[str]) -> list[str]:
        stem = f"lower/{linked[-1].removeprefix('links/')}/train"
        outputs = [*self._sides(stem), f"{stem}.links"]
        command = f"$(MOSESPREP) mask-corpus $(WORKERS) -l {self.source} $^ -o {stem}"
        note = "Each value is linked to its counterpart, so no phrase pair gains or loses one."
        self._add(MASKED, outputs, linked, command, cost=(0.1, 220), note=note)
        return outputs

    # The models

    def _engine_option(self, engine: str) -> str:
        return f"--engine {'$(ENGINE)' if engine == self.settings.engine else engine}"

    def _model(
        self,
        engine: str,
        section: str,
        texts: list[str],
        inputs: list[str],
        command: str,
        **more: Any,
    ) -> str:
        """Build the model whose files in Moses's format are `texts`; the last names the binary."""
        command = f"$(MOSESPREP) {command} $(WORKERS) {self._engine_option(engine)}"
        if engine != "builtin":
            return self._add(section, texts[::-1], inputs, command, **more)
        binary = self._add(section, f"{texts[-1]}.mmap", inputs, f"{command} --text small", **more)
        command += f' && touch -r "$$(ls -t $^ | head -n 1)" {binary}'
        note = "The binary gets an early date again, so that nothing is tuned anew."
        self._add(ON_REQUEST, texts, inputs, command, note=note, after=[binary])
        return binary

    def _language_model(self, system: System, engine: str) -> str:
        further = [*self.data.numbered("lm"), *system.lm_texts]
        files = [f"train.{self.target}", *map(self._lm_text, further)]
        masked = (self._masked(system.target, file) for file in files)
        # Moses reads only ARPA text, which the built-in engine leaves out of a large model.
        names = [form_name(system.target), *system.lm_texts, *{engine} - {self.settings.engine}]
        text = f"lm/{'+'.join(names)}{_ending(system.target_encoding)}.arpa.gz"
        self.language_models.add(text)
        return self._model(
            engine,
            LANGUAGE_MODELS,
            [text],
            [self._pieces(file, system.target_encoding) for file in masked],
            f"build-lm --order $(LM_ORDER) --dedup $^ -o {text}",
            cost=(1, 110),
        )

    def _tables(self, name: str, run: str, linked: list[str], seed: int) -> str:
        system, engine = self.plan.definitions[name], self.plan.engine_of(name)
        encodings = system.source_encoding, system.target_encoding
        key = "tables", linked[-1], engine, system.training_key, *map(_ending, encodings)
        run = self._first.setdefault(key, run)
        corpus = f, e, links = self._masked_corpus(linked)
        if any(encodings):
            pieces = list(map(self._pieces, (f, e), encodings))
            command = f"{_linking(seed)} -o $@"
            found = self._add(name, f"{run}/pieces.links", pieces, command, cost=(1, 300))
            command = f"$(MOSESPREP) link-pieces --source {f} {pieces[0]} --target {e} {pieces[1]} "
            command += f"--links {links} {found} > $@"
            inputs = [*corpus, *pieces, found]
            corpus = [*pieces, self._add(name, f"{run}/train.links", inputs, command)]
        options, files = _moses_options(name, system)
        self.tables.add(f"{run}/{PHRASE_TABLE}")
        return self._model(
            engine,
            name,
            [f"{run}/{table}" for table in ([PHRASE_TABLE] if options else TABLES)],
            corpus,
            f"build-tables $^ -o {run}{options}",
            cost=(2, 400),
            after=files,
            key=system.training_key,
        )

    def _recaser(self, name: str, run: str, linked: list[str]) -> str:
        made = f"{run}/recaser.npz"
        first = self._first.setdefault(("recaser", linked[-1]), made)
        if first == made:
            return self._add(
                name, made, linked, "$(MOSESPREP) train-recaser $^ -o $@", cost=(1, 30)
            )
        return self._add(name, made, [first], "cat $< > $@") if run == name else first

    def _tuned(self, name: str, run: str, system: System, models: list[str], seed: int) -> str:
        options, files = _moses_options(name, system)
        tables, lm = models[0].rpartition("/")[0], models[1].removesuffix(".mmap")
        untuned = self._add(
            name,
            f"{run}/untuned.ini",
            models + files,
            f"$(MOSESPREP) configure --tables {tables} --lm {lm}{options} "
            "--distortion-limit $(DISTORTION_LIMIT) --pop-limit $(POP_LIMIT) -o $@",
        )
        made = f"{run}/moses.ini"
        if not self.settings.tuning_rounds:
            return self._add(name, made, [untuned], "cat $< > $@")
        first = self._first.setdefault(("weights", *models, seed, options), made)
        if first != made:
            command = rf"{{ sed '/^\[weight\]/,$$d' $<; sed -n '/^\[weight\]/,$$p' {first}; }} > $@"
            note = "An earlier system has the same models, so its weights serve here too."
            return self._add(name, made, [untuned, first], command, note=note)
        source = self.source_files(system, "dev").pieces
        names = (f"{each}.{self.target}" for each in self.data.references["dev"])
        masked = (self._masked(system.target, file) for file in names)
        references = [self._pieces(file, system.target_encoding) for file in masked]
        return self._add(
            name,
            made,
            [untuned, source, *references],
            f"$(MOSESPREP) tune -q {self._engine_option(self.plan.engine_of(name))} -f $< "
            f"--source {source} {' '.join(f'--reference {file}' for file in references)} "
            f"--rounds $(TUNING_ROUNDS) --seed {seed} -o $@",
            cost=(10, 20),
        )

    # Systems

    def _system(self, name: str) -> list[str]:
        """Return the files that a finished system has."""
        system = self.plan.definitions[name]
        if not system.is_trained:
            return [
                self._add(name, f"{name}/{test}.out", [f"input/{name}.{test}.out"], "cat $< > $@")
                for test in self.plan.tests_of(name)
            ]
        files = self._run(name, system, 1)
        for seed in range(2, self.settings.seeds + 1):
            # A corpus that the linker samples is large enough for the learner to do so.
            is_sampled = is_random(LINK_MODELS[0], self.data.training_bytes)
            output = self._run(name, system.with_seed(seed) if is_sampled else system, seed)
            files.append(self._add(name, f"{name}/test.seed{seed}.out", output, "cat $< > $@"))
        return [*files, self._shown_text(name, system)]

    def _run(self, name: str, system: System, seed: int) -> list[str]:
        """Train a system with one seed, and return its translations."""
        run = name if seed == 1 else f"{name}/seed{seed}"
        random_links = seed > 1 and is_random(self.settings.link_model, self.data.training_bytes)
        link_seed = seed if random_links else 0
        linked = [
            *self._training_text(system.source, system.target),
            self._links(system, link_seed),
        ]
        engine = self.plan.engine_of(name)
        models = [self._tables(name, run, linked, link_seed), self._language_model(system, engine)]
        ini = self._tuned(name, run, system, models, seed)
        recaser = self._recaser(name, run, linked)

        sets = [*self.data.tests, "dev"] if seed == 1 else ["test"]
        stems = [f"{run}/{each}" for each in sets + ["test.monotone"] * (seed == 1)]
        sources = [file for each in sets for file in self.source_files(system, each)]
        form = form_name(system.source)
        monotone = f" --monotone test times/{run}" * (seed == 1)
        command = (
            f"$(MOSESPREP) translate-sets {' '.join(sets)}{monotone} "
            f"{self._engine_option(engine)} -f $< --recaser {recaser} -l {self.source} "
            f"--plain text/plain --text text/{form} --masked lower/{form} -o {run}"
        )
        scripts = []
        user_filters: list[UserFilter] = []
        for change in (system.undoing + system.output_steps)[:1]:
            scripts.append(f"input/{change.name}")
            command += f" --undo {scripts[0]} --pieces={_ending(system.source_encoding)}"
            undo = self._commands[change.name].between_values
            user_filters += (UserFilter(undo, f"{s}.decoded", f"{s}.undone") for s in stems)
        self._add(
            name,
            [f"{stem}.{ending}" for ending in ("out", "decoded") for stem in stems],
            [ini, recaser, *sources],
            command,
            cost=(4 * len(stems), 0),
            note="Decodes each set, and test without distortion too. SET.out has values and case.",
            after=scripts,
            user_filters=user_filters,
        )
        return [f"{stem}.out" for stem in stems]

    def _shown_text(self, name: str, system: System) -> str:
        files = [
            self._text(system.source, f"{each}.{self.source}") for each in self.data.references
        ]
        files += self._training_text(system.source, system.target)
        files.append(self._text(system.target, f"dev.{self.target}"))
        if system.source and system.source[0].kind == REORDER:
            files.append(self._rules(system.source[:1]))
        return self._add(
            name,
            f"{name}/text/forms",
            [],
            f"find {name}/text -type l -lname '../../text/*' -delete && "
            f"ln -sf {' '.join(f'../../{file}' for file in files)} {name}/text && "
            f"echo {form_name(system.source)} {form_name(system.target)} > $@",
            note="The system's text under names that stay, for other toolkits.",
            after=files,
            updates=[f"{name}/text/{Path(file).name}" for file in files],
        )

    def _reports(self) -> list[str]:
        inputs = [PLAN, *(file for name in self.plan.systems for file in self.system_files[name])]
        inputs += (file for name in self.data.references for file in self._set_files(name))
        outputs = list(reversed(REPORTS))
        command = "$(MOSESPREP) report --force ."
        self._add(RESULTS, outputs, [*inputs, f"raw/pool.{self.source}"], command, cost=(2, 0))
        return outputs


def _listed(files: str | list[str]) -> list[str]:
    return [files] if isinstance(files, str) else files


def _excluding(named_file: tuple[str, str]) -> str:
    return "--exclude {} {}".format(*named_file)


def _order_file(reordered: str) -> str:
    return reordered.removesuffix("en") + "order"


def _links_stem(source: Form, target: Form, seed: int) -> str:
    return f"links/{f'seed{seed}-' * bool(seed)}{form_name(source)}-{form_name(target)}"


def _linking(seed: int) -> str:
    return "$(MOSESPREP) link $(WORKERS) --model $(LINK_MODEL) $^" + f" --seed {seed}" * bool(seed)


def _ending(commands: Form) -> str:
    """Say what these commands add to the name of a masked text."""
    return "".join(f".{change.name}" for change in commands)


def _moses_options(name: str, system: System) -> tuple[str, list[str]]:
    """Return the option that hands them on, and their file. Only the shell reads that."""
    if not system.moses_options:
        return "", []
    file = f"input/{name}.moses-options"
    return f' --moses-options="$$(sed 1d {file})"', [file]


def _quoted(path: Path) -> str:
    """Write a name that the user chose, so that neither Make nor bash finds a meaning in it."""

    def escape(match: re.Match[str]) -> str:
        return "".join(f"\\x{byte:02x}" for byte in match[0].encode(errors="surrogateescape"))

    text = re.sub(r"[^\w ./+-]", escape, str(path))
    return f"$$'{text}'" if " " in text or "\\" in text else text


def _reordering(rules: str, folder: Path) -> Lines:
    from mosesprep.reorder import Reorderer
    from mosesprep.reorder.rule_file import load_rules

    return partial(Reorderer(load_rules(folder / rules)).reorder_lines, tokenized=True)


def _segmenting(_folder: Path) -> Lines:
    from mosesprep.segment.segmenter import Segmenter

    return partial(map, partial(Segmenter().segment, tokenized=True))


def _masking(language: str, _folder: Path) -> Lines:
    from mosesprep.values.masking import mask_text

    return partial(map, partial(mask_text, language=language))
