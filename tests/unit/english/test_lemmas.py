import pytest

from mosesprep.english.compounds import compound_parts
from mosesprep.english.lemmas import ADJECTIVE, NOUN, OTHER, VERB, lemma
from tools.models.learn_lemmas import apply_suffix_rules, learn_suffix_rules

CASES = {
    NOUN: "cities>city children>child wombats>wombat news>news MPs>MP U.S.>U.S. 1990s>1990s",
    VERB: "Went>Go SAW>SEE hoping>hope zapped>zap was>be left>leave US-led>US-lead need>need",
    ADJECTIVE: "bigger>big safest>safe happiest>happy better>good more>more",
    OTHER: "an>a Are>be &apos;ll>will us>we US>US cars>cars",
}
CASES[NOUN] += " trousers>trousers leaves>leaf maxRetries>maxRetries"
CASES[VERB] += " intervened>intervene overcome>overcome installed>install resets>reset"
CASES[ADJECTIVE] += " fewer>fewer"


@pytest.mark.parametrize("part_of_speech", CASES)
def test_lemmas(part_of_speech):
    words, expected = zip(*(case.split(">") for case in CASES[part_of_speech].split()), strict=True)
    assert tuple(lemma(word, part_of_speech) for word in words) == expected


def test_suffix_rules_generalise_and_keep_their_exceptions():
    taught = {"cats": "cat", "dogs": "dog", "hats": "hat", "rats": "rat", "mice": "mouse"}
    taught |= {"flies": "fly", "spies": "spy", "news": "news"}
    rules = learn_suffix_rules(taught)
    assert {word: apply_suffix_rules(rules, word) for word in taught} == taught
    assert [apply_suffix_rules(rules, w) for w in ("cows", "skies", "rice")] == [
        "cow",
        "sky",
        "rice",
    ]


def test_a_split_keeps_numbers_and_privation():
    assert compound_parts("Forty-one") == ["Forty-one"]
    assert compound_parts("twenty-five-year-old") == ["twenty-five", "year", "old"]
    assert compound_parts("sugar-free") == ["no", "sugar"]
    assert compound_parts("rain-proof") == ["rain-proof"]


def test_names_and_codes_are_no_compounds():
    assert compound_parts("1.5-year-old") == ["1.5", "year", "old"]
    assert compound_parts("U.S.-led") == ["U.S.", "led"]
    for word in ("al-Qaeda", "Coca-Cola", "F-16", "e-mail", "31-5", "--force", "a.org/well-known"):
        assert compound_parts(word) == [word]
