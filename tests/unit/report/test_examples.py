from hypothesis import given
from hypothesis import strategies as st

from mosesprep.report.examples import Example, Translation


def example(tokens="", source="", before="", after=""):
    return Example(
        1, 1, "", tokens, "", Translation("a", None, before), Translation("b", source, after)
    )


def marks(pieces):
    return [piece for piece in pieces if piece[1]]


def test_input_words_are_marked_as_moved_or_changed():
    shown = example("the red car isn &apos;t here", "the car red isn &apos;t ở here")
    assert shown.given(shown.before) == []
    assert marks(shown.given(shown.after)) == [
        ("red", "moved"),
        ("ở", "changed"),
    ]


def test_outputs_are_marked_against_each_other_whatever_their_case():
    shown = example(before="cô ấy mua xe đỏ.", after="Cô ấy mua xe mới.")
    assert marks(shown.output(shown.before)) == [("đỏ", "changed")]
    assert marks(shown.output(shown.after)) == [("mới", "changed")]


@given(st.text("ab .<ệ\u0301", max_size=30), st.text("ab .", max_size=30))
def test_marking_keeps_the_sentence(before, after):
    shown = example(before=before, after=after)
    assert "".join(text for text, _ in shown.output(shown.before)) == before.rstrip()
