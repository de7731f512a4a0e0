import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.align.search.band import band_around
from mosesprep.align.search.lattice import SHAPES, highest_path, posteriors

NO_ANCHORS = np.zeros((0, 2), np.int64)


def all_paths(i, j):
    if i == j == 0:
        yield []
    for shape, (a, b) in enumerate(SHAPES):
        if a <= i and b <= j:
            yield from ([*path, (i, j, shape)] for path in all_paths(i - a, j - b))


def test_probabilities_agree_with_listing_every_path():
    band = band_around(NO_ANCHORS, (3, 4), slack=1, margin=1)
    scores = np.random.default_rng(1).normal(size=(20, len(SHAPES))).astype(np.float32)
    paths = [[(band.nodes(i, j), shape) for i, j, shape in path] for path in all_paths(3, 4)]
    weights = np.exp([sum(scores[bead] for bead in path) for path in paths])
    expected = np.zeros(scores.shape)
    for path, weight in zip(paths, weights, strict=True):
        expected[tuple(np.transpose(path))] += weight / weights.sum()
    nodes = highest_path(band, scores).nodes[1:]
    assert band.nodes(*nodes.T).tolist() == [node for node, _ in paths[weights.argmax()]]
    assert scores == pytest.approx(expected, abs=1e-5)


@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 40)), min_size=1, max_size=12))
def test_each_sentence_has_probability_one_in_any_band(steps):
    corners = np.cumsum(steps, axis=0)
    band = band_around(corners[:-1], tuple(corners[-1]), slack=0, margin=1)
    assert band.transposed().offsets[-1] == band.offsets[-1]
    scores = np.full((band.offsets[-1], len(SHAPES)), -4, np.float32)
    posteriors(band, scores)
    assert scores.sum(axis=0, dtype=float) @ SHAPES == pytest.approx(corners[-1], rel=1e-4)


def test_the_band_stays_linear_without_anchors():
    assert band_around(NO_ANCHORS, (100_000, 90_000), slack=2, margin=2).offsets[-1] < 5_000_000
