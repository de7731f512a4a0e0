"""The shipped rules on the shipped parser's trees."""

import pytest

from mosesprep.reorder import Reorderer


@pytest.fixture(scope="module")
def reorderer():
    return Reorderer()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("What color is your car?", "car your is color What ?"),
        ("Which bus did you take?", "you did take bus Which ?"),
        (
            "What kind of data did they begin using?",
            "they did begin using kind of data What ?",
        ),
        ("Is the focus on profit high or low?", "the focus on profit Is high or low ?"),
        ("Is the water in the lake warm?", "the water in the lake Is warm ?"),
        ("Was the old man in the house angry?", "the man old in the house Was angry ?"),
        ("We ate at McDonald's.", "We ate at McDonald 's ."),
        ("He is a friend of Mary's.", "He is a friend of Mary 's ."),
        ("those red cars", "cars red those"),
        ("I liked those old songs.", "I liked songs old those ."),
        ("$5 million", "5 million $"),
        ("It cost £20.", "It cost 20 £ ."),
        (
            "Scotland's best track and field athlete",
            "athlete track and field best 's Scotland",
        ),
        ("We use the mean, i.e., the average.", "We use the mean , i.e. , the average ."),
        ("Buy fruit, e.g., ripe mangoes.", "Buy fruit , e.g. , mangoes ripe ."),
        ('"Come in," said the old man.', '" Come in , " the man old said .'),
    ],
)
def test_sentences(reorderer, line, expected):
    assert reorderer.reorder(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The students visited Mary's farms.", "các student đã visit các farm của Mary ."),
        ("Two children were killed.", "Two child đã bị kill ."),
        ("She is reading his book.", "She đang read book của his ."),
        ("We ate at McDonald's.", "We đã eat at McDonald 's ."),
    ],
)
def test_full_rules(line, expected):
    assert Reorderer("full").reorder(line) == expected
