"""The shipped rules on the shipped parser's trees."""

from dataclasses import replace

import pytest

from mosesprep.reorder import Reorderer, load_rules
from tests.unit.reorder.trees import rules_of


@pytest.fixture(scope="module")
def reorderer():
    return Reorderer()


@pytest.fixture(scope="module")
def full():
    """Without the senses, which change with their corpus."""
    rules = load_rules("full")
    return Reorderer(replace(rules, rules=tuple(r for r in rules.rules if r.stage != "senses")))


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
        ("Sixty-two sailors were saved.", "Sixty-two sailors were saved ."),
        ("Gold hit a ten-year high.", "Gold hit a high ten-year ."),
        ("Take one 200 mg tablet.", "Take one tablet 200 mg ."),
        ("Bring rice or hot soup.", "Bring rice or soup hot ."),
        ("an old bus <wall/> and a new van", "an bus old <wall/> and a van new"),
        ("I lost one and found another one.", "I lost one and found another one ."),
        ("2000 soldiers left.", "2000 soldiers left ."),
        ("You have paid, have you not?", "You have paid , have you not ?"),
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
        ("The navy has not fired.", "navy chưa fire ."),
        ("She's sold the boat.", "She đã sell boat ."),
        ("He'd already eaten.", "He đã already eat ."),
        ("The thief was caught and fined.", "thief đã bị catch and bị fine ."),
        ("The road is being built.", "road đang được build ."),
        ("Neither Laos nor Peru voted.", "both Laos and Peru not vote ."),
        ("She said nothing.", "She not say anything ."),
        ("We cannot stay.", "We not can stay ."),
        ("Don't shout.", "đừng shout ."),
        ("Fewer ships sank.", "ít ship hơn đã sink ."),
        ("It is a salt-free diet.", "It be a diet no salt ."),
        ("She used to sing.", "She đã từng sing ."),
        ("She did not use to sing.", "She not từng sing ."),
        ("I am used to the noise.", "I quen với noise ."),
        ("He kept asking.", "He đã continue ask ."),
        ("You must not shout.", "You not được shout ."),
        ("It is the least useful tool.", "It be tool ít useful nhất ."),
        ("At most 15 ships sank.", "tối_đa 15 ship đã sink ."),
        ("The wall is twice as high as the gate.", "wall high gấp twice so_với gate ."),
        ("It is going to snow.", "It will snow ."),
        ("The soup is not hot.", "soup not hot ."),
        ("Did the train stop?", "train đã stop không ?"),
        ("Have they paid?", "they đã pay chưa ?"),
        ("It is late. Are you tired?", "It late . you tired không ?"),
        ("You can swim, can't you?", "You can swim , phải không ?"),
        ("When will they leave?", "they will leave khi_nào ?"),
        ("He teaches economics in shorts.", "He teach economics in shorts ."),
        ("The fee must be paid by Monday.", "fee must được pay trước Monday ."),
        ("Oil fell by 2% to $60 in 2015.", "Oil đã fall 2 % xuống 60 $ in năm 2015 ."),
    ],
)
def test_full_rules(full, line, expected):
    assert full.reorder(line) == expected


def test_own_classes_can_hold_the_words_of_shipped_lists():
    rules = rules_of("include full", "class mine: killed fell big")
    assert Reorderer(rules).reorder("He was killed.").startswith("He đã bị ")
