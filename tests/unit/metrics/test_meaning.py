import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.metrics.meaning import check_meaning
from mosesprep.metrics.significance import sign_test
from mosesprep.report.verdict import meaning_verdict


def faults(source, reference, output, language="vi"):
    checks = check_meaning([source], [[reference]], {"a": [output]}, language)["systems"]["a"]
    return {name: x["examples"][0]["words"] for name, x in checks["checks"].items() if x["lines"]}


@pytest.mark.parametrize(
    ("source", "reference", "output", "wanted"),
    [
        ("I don’t swim.", "Tôi không bơi.", "Tôi bơi.", {"negation_lost": "n't"}),
        ("i don &apos;t swim .", "Tôi không bơi.", "Tôi bơi.", {"negation_lost": "n't"}),
        ("No air.", "Không có không khí.", "Có không khí.", {"negation_lost": "no"}),
        ("It is not easy.", "Việc đó khó.", "Việc đó dễ.", {}),
        ("It is not legal.", "Nó không hợp pháp.", "Nó bất hợp pháp.", {}),
        ("Lan does swim.", "Lan có bơi.", "Lan không bơi.", {"negation_invented": "không"}),
        ("Lan swims?", "Lan bơi à?", "Lan có bơi không?", {}),
        ("It is unsafe.", "Nó nguy hiểm.", "Nó không an toàn.", {}),
        ("Forty-one came.", "41 người đến.", "Bốn mươi người đến.", {"value_lost": "forty - one"}),
        ("Forty-one came.", "41 người đến.", "Bốn mươi mốt người đến.", {}),
        ("It is $2.5m.", "Giá 2,5 triệu đô.", "Giá 2,5 đô.", {"value_lost": "2.5 m"}),
        ("It is 2.5 kg.", "Nặng 2,5 kg.", "Nặng 25 kg.", {"value_lost": "2.5"}),
        ("It is 3,000 km.", "Dài 3,000 km.", "Dài 3 nghìn km.", {}),
        ("It is 5 miles.", "Dài 8 km.", "Dài 8 km.", {}),
        ("Lan has bitten.", "Lan đã cắn.", "Lan đã bị cắn.", {"passive_invented": "bị cắn"}),
        ("Lan was bitten.", "Chó đã cắn Lan.", "Lan đã bị cắn.", {}),
        ("Lan has a wound.", "Lan có vết thương.", "Lan đã bị thương.", {}),
        ("Lan found money.", "Lan thấy tiền.", "Lan tìm được tiền.", {}),
    ],
)
def test_a_fault_needs_source_and_reference_against_the_output(source, reference, output, wanted):
    assert faults(source, reference, output) == wanted


def test_english_output_is_checked_too():
    assert faults("Lan chưa mua 3 xe.", "Lan hasn't bought 3 cars.", "Lan bought cars.", "en") == {
        "negation_lost": "chưa",
        "value_lost": "3",
    }
    assert faults("Lan không thể đi.", "Lan cannot go.", "Lan is unable to go.", "en") == {}


def test_one_reference_that_agrees_with_the_output_clears_it():
    references = [["Nó không dễ."], ["Nó phức tạp."]]
    found = check_meaning(["It is not easy."], references, {"a": ["Nó phức tạp."]}, "vi")
    assert found["systems"]["a"]["faulty"] == 0


WORDS = (
    "not n't no . ? 1,5 2.000 million $ m forty hundred has bitten không bị được đã cắn hai mươi"
)
LINES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=12).map(" ".join)


@given(LINES, LINES, st.sampled_from(["en", "vi"]))
def test_a_reference_has_no_fault_against_itself(source, reference, language):
    assert faults(source, reference, reference, language) == {}


def test_the_sign_test_is_exact():
    assert [sign_test(0, 0), sign_test(3, 3)] == [1, 1]
    assert sign_test(6, 0) == pytest.approx(2 / 64)
    assert sign_test(1, 9) == pytest.approx(22 / 1024)


@pytest.mark.parametrize(
    ("lost", "best", "speaks"), [(7, "b", True), (2, "b", False), (7, "a", False)]
)
def test_the_verdict_names_a_significant_loss_of_the_highest_bleu(lost, best, speaks):
    right = ["Tôi không đi."] * 9
    outputs = {"a": right, "b": ["Tôi đi."] * lost + right[lost:]}
    scores = {
        "systems": {name: {"bleu": 20 + (name == best)} for name in outputs},
        "meaning": check_meaning(["I do not go."] * 9, [right], outputs, "vi"),
    }
    sentence = (
        "“b” has the highest BLEU but loses meaning in 7 sentences, "
        "significantly more than “a” (0, p = 0.0156)."
    )
    assert meaning_verdict(scores) == [sentence] * speaks
