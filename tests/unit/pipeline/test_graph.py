"""The graph of steps, the Makefile that it gives, and the forecast."""

import os
import re
import subprocess
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.pipeline import progress
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.makefile import write_makefile
from mosesprep.pipeline.plan import Data, Plan
from mosesprep.pipeline.settings import Settings
from mosesprep.pipeline.systems import FILTER, REORDER, SEGMENT, Change, System

OWN = (Change(FILTER, "1", "cat"),)
SYSTEMS = st.builds(
    System,
    source=st.sampled_from([(), (Change(REORDER),), (Change(REORDER, "learnfull"), *OWN)]),
    target=st.sampled_from([(), (Change(SEGMENT),), OWN]),
    guided=st.booleans(),
    lm_texts=st.sampled_from([(), ("lm_1",)]),
    moses_options=st.sampled_from(["", "-osm 4"]),
    target_encoding=st.sampled_from([(), OWN]),
    undoing=st.sampled_from([(), OWN]),
)


def plan_of(systems, links=False, books=None, **choices):
    inputs = dict.fromkeys(["corpus1.en", "corpus1.vi", "test.en", "test.vi", "lm1.vi"], "")
    inputs |= {"corpus1.links": ""} if links else {}
    data = Data(inputs, books or {}, {"dev": ["dev"], "test": ["test"]}, held_out=["dev"])
    definitions = {f"s{number}": system for number, system in enumerate(systems)}
    return Plan(Settings(systems=tuple(definitions), **choices), data, definitions)


@given(st.lists(SYSTEMS, min_size=1, max_size=3), st.booleans(), st.booleans(), st.integers(1, 2))
def test_each_file_is_given_or_made_once_and_before_its_use(systems, links, filtered, seeds):
    plan = plan_of(systems, links, filter=filtered, seeds=seeds, link_model="eflomal")
    known = {"experiment.json", *(f"input/{name}" for name in plan.input_names())}
    for step in Graph(plan).steps:
        assert known.issuperset(step.inputs + step.after)
        assert known.isdisjoint(step.outputs + step.updates)
        known.update(step.outputs, step.updates)


@given(st.lists(SYSTEMS, min_size=1, max_size=2), st.booleans())
@settings(max_examples=15)
def test_the_makefile_has_each_command_whole(tmp_path, systems, links):
    graph = Graph(plan_of(systems, links))
    write_makefile(tmp_path, graph, 0)
    lines = re.sub(r"\\\n\t +", "", (tmp_path / "Makefile").read_text()).split("\n")
    assert all(f"\t{step.command.strip()}" in lines for step in graph.steps)


def test_make_runs_the_steps_that_are_pending(tmp_path):
    plan = plan_of([System(), System((Change(REORDER),), guided=True)], seeds=2)
    graph = Graph(plan)
    write_makefile(tmp_path, graph, 0)
    assert not re.search(r"[^$]\$\([a-z]", (tmp_path / "Makefile").read_text())  # No functions.
    graph.steps = [
        replace(step, command=f"touch {' '.join(step.outputs + step.updates)}")
        for step in graph.steps
    ]
    write_makefile(tmp_path, graph, 0)
    files = ["experiment.json", *(f"input/{name}" for name in plan.input_names())]
    for file in files + [file for step in graph.steps for file in step.outputs + step.updates]:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
        os.utime(tmp_path / file, (1e9, 1e9))
    assert progress.pending_steps(tmp_path, graph, graph.reports) == []

    progress.outdate(tmp_path, graph.maker["text/segmented/train.vi"])
    assert progress.outdated_systems(tmp_path, graph) == {"s1"}
    pending = [step.command for step in progress.pending_steps(tmp_path, graph, graph.reports)]
    printed = subprocess.check_output(["make", "-j4"], cwd=tmp_path, text=True)
    assert sorted(re.findall("touch.*", printed.replace("\\\n    ", ""))) == sorted(pending)
    assert len(pending) > 10
    assert progress.pending_steps(tmp_path, graph, graph.reports) == []


@settings(max_examples=10)
@given(st.text("a ệ$()'\"\\#%*`;\n\udce9", min_size=1))
def test_a_books_name_stays_text(tmp_path, name):
    write_makefile(tmp_path, Graph(plan_of([], books={"book1": [name, "b"]})), 0)
    (tmp_path / "input/book1").mkdir(parents=True, exist_ok=True)
    (tmp_path / "input/book1/digest").touch()
    arguments = "MOSESPREP_IN_EXPERIMENT=", "MAKE_RESTARTS=1", r"MOSESPREP=printf '%s\0'"
    command = ["make", "-s", "books/book1.en", *arguments]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True).stderr
    assert printed.decode(errors="surrogateescape").split("\0")[1] == f"input/book1/en/{name}"


def test_a_larger_corpus_costs_more_only_in_the_steps_that_read_it():
    small, large = (Graph(plan_of([System((Change(REORDER),))])) for _ in range(2))
    large.data.training_bytes = 10**9
    assert all(small.cost(step) > 0 for step in small.steps)
    growing = {step.outputs[0] for step in small.steps if large.cost(step) > small.cost(step)}
    assert "text/reordered/train.en" in growing
    assert "text/reordered/dev.en" not in growing
