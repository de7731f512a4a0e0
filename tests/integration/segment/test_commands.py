import json

import numpy as np
import pytest

from mosesprep.errors import MosesprepError
from mosesprep.segment.model import Model
from mosesprep.segment.segmenter import Segmenter
from mosesprep.segment.training import train

CORPUS = ["Tôi mua bàn_xanh cho học sinh .", "Cái bàn_xanh này của học sinh , không của thư_viện."]


def test_filters_keep_the_lines(run):
    segmented = run("segment", stdin="Học sinh\rđến.\r\n\nmax_len").out
    assert segmented == "Học_sinh đến .\n\nmax&#95;len\n"
    assert run("desegment", stdin=segmented).out == "Học sinh đến .\n\nmax_len\n"


def test_workers_give_the_same_output(run):
    text = "Học sinh đến thư viện.\n" * 60_000
    assert run("segment", "-threads", 2, stdin=text).out == run("segment", stdin=text).out


def test_word_file_as_people_save_it(run, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text('# mine\r\n\r\n Bàn_xanh\t12\r\n"ghế  đỏ",\r\nmột, hai\r\n', "utf-16")
    done = run("segment", "--words", words, stdin="mua bàn xanh và ghế đỏ")
    assert done.out == "mua bàn_xanh và ghế_đỏ\n"
    assert "ignoring 1 of your words, such as 'một, hai'" in done.err


@pytest.mark.parametrize("options", [[], ["--from-scratch"]])
def test_training_learns_the_corpus_conventions(run, tmp_path, options):
    corpus, model = tmp_path / "corpus.txt", tmp_path / "model.npz"
    corpus.write_text("\n".join(CORPUS * 3), "utf-8")
    assert run("train-segmenter", corpus, "-o", model, *options).status == 0
    done = run("segment", "--model", model, stdin="học sinh mua bàn xanh ở bệnh viện")
    hospital = "bệnh viện" if options else "bệnh_viện"
    assert done.out == f"học sinh mua bàn_xanh ở {hospital}\n"
    tagging = run("segment", "--model", model, "--pos", stdin="mua")
    assert "--tagged" in tagging.err if options else tagging.out == "mua/VERB\n"


def test_training_learns_tags(run, tmp_path):
    corpus, tagged, model = tmp_path / "corpus", tmp_path / "tagged", tmp_path / "model"
    corpus.write_text("\n".join(CORPUS), "utf-8")
    rows = [
        f"{n}\t{word}\t_\t{tag}" + "\t_" * 6
        for n, word, tag in [(1, "mua", "V"), (2, "bàn xanh", "N")]
    ]
    tagged.write_text("\n".join(["# text", *rows]), "utf-8")
    run("train-segmenter", corpus, "-o", model, "--from-scratch", "--tagged", tagged)
    assert (
        run("segment", "--model", model, "--pos", stdin="mua bàn xanh").out == "mua/V bàn_xanh/N\n"
    )
    assert "line 1: CoNLL-U" in run("train-segmenter", corpus, "-o", model, "--tagged", corpus).err


def test_training_refuses_unsegmented_text_and_its_own_input(run, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("học sinh\n", "utf-8")
    assert "not segmented" in run("train-segmenter", corpus, "-o", tmp_path / "model").err
    assert "is an input too" in run("train-segmenter", corpus, "-o", corpus).err
    assert list(tmp_path.iterdir()) == [corpus]


def test_training_is_repeatable_and_leaves_the_base_alone(model):
    before = model.weights.copy()
    assert np.array_equal(train(CORPUS, base=model).weights, train(CORPUS, base=model).weights)
    assert np.array_equal(model.weights, before)


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("traits", lambda array: array[1:]),
        ("traits", lambda array: array.astype(float)),
        ("follower_counts", lambda array: array + np.int32([-9, 9, *[0] * (len(array) - 2)])),
    ],
)
def test_damaged_model(tmp_path, name, spoil):
    arrays = vars(train(CORPUS))
    Model(**{**arrays, name: spoil(arrays[name])}).save(tmp_path / "model")
    with pytest.raises(MosesprepError, match="damaged"):
        Segmenter(model=tmp_path / "model")


def test_score(run, tmp_path):
    gold, output = tmp_path / "gold", tmp_path / "output"
    gold.write_text("học_sinh đến thư_viện\n", "utf-8")
    output.write_text("học_sinh đến thư viện\n", "utf-8")
    assert "57.14" in run("score", "segmentation", "-r", gold, output).out
    scores = json.loads(run("score", "segmentation", "-r", gold, output, "--json").out)
    assert scores[0]["all"]["precision"] == 50
    output.write_text("học_sinh đến\n", "utf-8")
    done = run("score", "segmentation", "-r", gold, output)
    assert done.status == 1
    assert f"{output}: line 1 is not the same text" in done.err
