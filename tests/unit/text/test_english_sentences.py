import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.text.tokens.sentences import SPLITTERS


@pytest.mark.parametrize(
    "marked",
    [
        "It rained.|We left.",
        "Mr. Smith met Dr. J. K. Lee at 5 p.m. on Jan. 3.|They talked.",
        "He moved to the U.S.|Then he joined the U.S. Army.",
        "It costs 3.50 dollars, e.g. Apples.|See No. 5.|No.|Never.",
        '"Why?" Tom asked.|"Go!" she cried.|"Now."|He went.',
        "“Stop!”|He said nothing.",
        "So did I.|Tom laughed.",
        "Well... maybe not.|Wait...|What?!|(Yes.)|Fine.",
        "1. Open the door.|It creaks.",
        "Chapter 2. The Storm",
        "They sell pens, ink, etc.|The shop is on St. John Street.",
        "It was new.[3]|iPhones came later.",
        'He said, "_Go._"|She went.*|_Dr._ Lee stayed.|“ ‘Why not?’ ”',
        "“Where is he?”|Tom said to her, “At home.”",
        '"Well!" Tom said, "I never."',
        "See Vol. II, Ch. IV and Fig. S1 of Vol. I first.|No.|I won't.",
        "“I… I don't know.”|“Tom... Tom, wait.”|It was late…|We left.",
    ],
)
def test_ends(marked):
    assert SPLITTERS["en"](marked.replace("|", " ")) == marked.split("|")


@given(st.text('aA1 .?!"“”-…()\n', max_size=60))
def test_nothing_is_lost(text):
    sentences = SPLITTERS["en"](text)
    assert "".join(sentences).replace(" ", "") == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@pytest.mark.parametrize(
    "marked",
    [
        "She likes flowers.|Tom waters them.|But why?|I asked Lan.|She knew.",
        "“Here it is.”|He sat down.|“Good.”",
        '"Here it is."|He sat down.|"Good."',
        "Is it?.|- Surely.",
        "Mr.Smith saw Amazon.Com, nn.Module, `torch.Tensor`, a.org/x?Id and a Ph.D there.",
        "Write to lan.Tran@a.org...Or not.",
    ],
)
def test_a_missing_space_hides_no_end(marked):
    assert SPLITTERS["en"](marked.replace("|", "")) == marked.split("|")
