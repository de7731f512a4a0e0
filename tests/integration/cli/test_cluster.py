"""`--scheduler` on a real Dask scheduler and two worker processes, all on loopback."""

import shutil
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from mosesprep.align.search import folders as folders_module
from mosesprep.pair_filter.pairs import filter_pairs
from mosesprep.pipeline.translator import Translator
from mosesprep.text.files import shards
from mosesprep.text.files.resources import Resources
from mosesprep.text.lines import BLOCK_BYTES
from mosesprep.text.pairs import read_parallel
from mosesprep.text.parallel import ordered_map
from mosesprep.workers import cluster as cluster_module

distributed = pytest.importorskip("distributed", reason="install the dask extra")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@contextmanager
def running_cluster(folder, size):
    with ExitStack() as stack:

        def start(*arguments):
            program = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = stack.enter_context(
                subprocess.Popen(program, cwd=folder, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        contact, workers = ["--scheduler-file", folder / "scheduler.json"], []
        scheduler = start("scheduler", "--port", "0", *contact)
        add_worker = partial(start, "worker", *contact, "--nthreads", "1", "--no-nanny")
        workers += [add_worker() for _ in range(size)]
        deadline = time.monotonic() + 120
        while not contact[1].exists():
            assert time.monotonic() < deadline
            time.sleep(0.1)
        with distributed.Client(scheduler_file=str(contact[1]), set_as_default=False) as client:
            client.wait_for_workers(size, timeout=120)
            address = client.scheduler.address
        yield SimpleNamespace(
            address=address, scheduler=scheduler, workers=workers, add_worker=add_worker
        )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster"), 2) as started:
        yield started


@pytest.fixture
def long_text(sample, tmp_path):
    text = (sample / "train.en").read_bytes()
    with (tmp_path / "long").open("wb") as stream:
        for number in range(16 * BLOCK_BYTES // len(text)):
            stream.write(b"%d\n%s" % (number, text))
    return tmp_path / "long"


def filter_process(*arguments):
    return subprocess.Popen([sys.executable, "-m", "mosesprep", *arguments], bufsize=0, **PIPES)


def test_both_workers_take_a_share(cluster):
    def process_id(_):
        import os

        time.sleep(0.02)
        return os.getpid()

    seen = set(ordered_map(process_id, range(40), scheduler=cluster.address))
    assert seen == {worker.pid for worker in cluster.workers}


@pytest.mark.parametrize(
    "command", ["normalize", "detokenize -l vi", "prepare -l en", "segment", "reorder"]
)
def test_filters_give_what_one_process_gives(run, cluster, sample, command):
    arguments = [*command.split(), "-q", sample / "test.en", sample / "test.vi"]
    expected = run(*arguments)
    assert expected.out
    assert run(*arguments, "--scheduler", cluster.address) == expected


def test_pairs_are_filtered_as_in_one_process(cluster, sample):
    pairs = [*read_parallel(sample / "dev.en", sample / "dev.vi"), ("Next", "Next")] * 60
    assert list(filter_pairs(pairs, scheduler=cluster.address)) == list(filter_pairs(pairs))


@pytest.fixture
def folders(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(folders_module, "PART_SENTENCES", 10)
    for language in ("en", "vi"):
        lines = (sample / f"train.{language}").read_text("utf-8").splitlines()
        (tmp_path / language).mkdir()
        # The two sides' files end at different sentences.
        cuts = range(0, 300, 20) if language == "en" else [0, *range(22, 280, 20), 280]
        for number, (start, end) in enumerate(pairwise(cuts), 10):
            chapter = "\n\n".join(lines[start:end])
            (tmp_path / language / f"{number}.txt").write_text(chapter, "utf-8")
    # TCVN3, whose conversion is reported.
    (tmp_path / "vi/4.txt").write_bytes(b"T\xabi l\xb5 ng\xad\xeai Vi\xd6t Nam.\n\n" * 9)
    return tmp_path / "en", tmp_path / "vi"


@pytest.fixture
def align(run, folders, tmp_path):
    def align(*flags):
        outcome = run("align", *folders, "-o", tmp_path / "out", *flags)
        return outcome, {path.name: path.read_bytes() for path in tmp_path.glob("out.*")}

    return align


def test_folders_align_as_in_one_process(align, cluster, folders):
    align()  # A first run may say that it compiles.
    expected = align()
    assert str(folders[1] / "4.txt") in expected[0].err
    assert expected[1]["out.en"].count(b"\n") > 100
    assert align("--scheduler", cluster.address) == align("-threads", 2) == expected

    (folders[0] / "5.epub").write_text("not a book")
    assert align()[0].status == 1
    assert align("--scheduler", cluster.address) == align("-threads", 2) == align()


def test_folder_alignment_survives_a_killed_worker(align, tmp_path, monkeypatch):
    align()
    expected, finished = align(), []
    with running_cluster(tmp_path, 2) as own:

        def map_and_kill(function, parts, workers, scheduler):
            assert scheduler == own.address
            for path in ordered_map(function, parts, workers, scheduler):
                own.workers[0].kill()
                finished.append(path)
                yield path

        monkeypatch.setattr(folders_module, "ordered_map", map_and_kill)
        assert align("--scheduler", own.address) == expected
    assert len(finished) > 12


def test_a_run_says_that_no_worker_is_left_and_goes_on_with_a_new_one(run, long_text, tmp_path):
    arguments = ["lowercase", long_text]
    with running_cluster(tmp_path, 1) as own:
        with filter_process(*arguments, "--scheduler", own.address) as process:
            start = process.stdout.read(1)
            own.workers[0].kill()
            with ThreadPoolExecutor(1) as reader:
                rest = reader.submit(process.stdout.read)
                message = process.stderr.readline()
                own.add_worker()
        assert f"no worker is left; waiting for one to join {own.address}" in message.decode()
        assert (process.returncode, start + rest.result()) == (0, run(*arguments).out.encode())


def test_a_run_survives_a_killed_worker_but_not_its_scheduler(run, long_text, tmp_path):
    arguments = ["tokenize", "-l", "en", long_text]
    with running_cluster(tmp_path, 2) as own:
        with filter_process(*arguments, "--scheduler", own.address) as process:
            # Unread output holds the filter back, so most of the input is still to come.
            start = b""
            while len(start) < 4 * BLOCK_BYTES and (piece := process.stdout.read(BLOCK_BYTES)):
                start += piece
            own.workers[0].kill()
            rest, errors = process.communicate(timeout=120)
        assert (process.returncode, errors) == (0, b"")
        assert start + rest == run(*arguments).out.encode()

        with filter_process(*arguments, "--scheduler", own.address) as process:
            process.stdout.read(1)
            own.scheduler.kill()
            _, errors = process.communicate(timeout=120)
        assert process.returncode == 1
        assert errors.decode() == f"mosesprep: error: lost the scheduler at {own.address}\n"


@pytest.mark.parametrize("scheme", ["tcp", "http", "tls"])
def test_an_absent_scheduler_is_named(run, monkeypatch, scheme):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{unused.getsockname()[1]}"
        status, _, err = run("lowercase", "--scheduler", address, stdin="A\n")
    assert status == 1
    assert f"no Dask scheduler answers at '{address}'" in err


def test_without_dask_the_extra_is_named(run, cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "dask[distributed]" in run("lowercase", "--scheduler", cluster.address, stdin="A\n").err


def test_decoding_gives_what_one_process_gives(run, cluster, tmp_path):
    model = Path(__file__).parents[2] / "recorded/moses_decoding"
    arguments = ["decode", "-q", "-f", model / "moses.ini", *[model / "input.en"] * 3]
    expected = run(*arguments, "--n-best-list", tmp_path / "here", 5)
    assert expected.out
    arguments += ["--scheduler", cluster.address]
    assert run(*arguments) == run(*arguments, "--n-best-list", tmp_path / "there", 5) == expected
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()


def test_translating_needs_no_shared_disk(cluster, default_systems, tmp_path):
    folder = shutil.copytree(default_systems.folder, tmp_path / "copy")
    translate = Translator(folder, "both").translate
    shutil.rmtree(folder)
    batches = [["I like tea.", ""], ["She bought a red car."]]
    answers = list(ordered_map(translate, batches, scheduler=cluster.address))
    assert answers == list(map(translate, batches))
    assert answers[0] == ["Tôi thích trà.", ""]


def test_training_survives_a_killed_worker(run, tmp_path, monkeypatch):
    model = Path(__file__).parents[2] / "recorded/moses_decoding"
    corpus = [model / f"train.{ending}" for ending in ("en", "vi", "links")]

    def train(folder, *flags):
        assert run("build-tables", *corpus, "-o", folder, *flags).status == 0
        assert run("build-lm", corpus[1], "-o", folder / "lm.gz", *flags).status == 0
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    expected, finished = train(tmp_path / "here"), []
    monkeypatch.setattr(Resources, "rows_at_once", lambda *_: 200)
    with running_cluster(tmp_path, 2) as own:

        def map_and_kill(task, items, workers, scheduler, **options):
            assert scheduler == own.address
            for result in ordered_map(task, items, workers, scheduler, **options):
                finished.append(result)
                if len(finished) == 4:
                    own.workers[0].kill()
                yield result

        monkeypatch.setattr(shards, "ordered_map", map_and_kill)
        assert train(tmp_path / "there", "--scheduler", own.address) == expected
    assert len(finished) > 40


def test_an_experiment_survives_a_killed_worker(lab, tmp_path):
    def outputs(*flags):
        lab.experiment("--systems", "baseline", "--tuning-rounds", 1, *flags)
        paths = [*lab.folder.glob("baseline/*.*"), *lab.folder.glob("lm/*")]
        return {path.name: path.read_bytes() for path in paths}

    expected, ended = outputs(), threading.Event()
    shutil.rmtree(lab.folder)
    with running_cluster(tmp_path, 2) as own:

        def kill_while_tables_are_built():
            while not ended.wait(0.01):
                if any(lab.folder.glob("baseline/.phrase-table.gz.*.part")):
                    own.workers[0].kill()

        killer = threading.Thread(target=kill_while_tables_are_built)
        killer.start()
        try:
            assert outputs("--scheduler", own.address) == expected
        finally:
            ended.set()
            killer.join()
        assert own.workers[0].poll() is not None
