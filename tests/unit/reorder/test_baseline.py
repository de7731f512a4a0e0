import pytest

from tests.unit.reorder.trees import reorder


@pytest.mark.parametrize(
    ("annotated", "expected"),
    [
        ("a~DT~4~det big~JJ~4~amod red~JJ~4~amod fox~NN~0~ROOT", "a fox red big"),
        ("the~DT~3~det weather~NN~3~compound forecast~NN~0~ROOT", "the forecast weather"),
        ("that~DT~2~det man~NN~0~ROOT", "man that"),
        ("her~PRP$~3~poss old~JJ~3~amod friend~NN~0~ROOT", "friend old her"),
        ("the~DT~4~det last~JJ~4~amod fast~JJ~4~amod train~NN~0~ROOT", "the train fast last"),
        ("one~CD~2~nummod sister~NN~0~ROOT", "one sister"),
        ("many~JJ~3~amod young~JJ~3~amod people~NNS~0~ROOT", "many people young"),
        ("Mary~NNP~3~poss 's~POS~1~case shirt~NN~0~ROOT", "shirt 's Mary"),
        ("red~JJ~2~amod cars~NNS~0~ROOT from~IN~2~prep Huế~NNP~3~pobj", "cars red from Huế"),
        ("big~JJ~4~amod ,~,~4~punct red~JJ~4~amod fox~NN~0~ROOT", "fox red , big"),
        ("the~DT~3~det 2008~CD~3~nummod election~NN~0~ROOT", "the election 2008"),
        ("most~RBS~2~advmod famous~JJ~3~amod song~NN~0~ROOT", "song famous most"),
        (
            "Whom~WP~5~dobj did~VBD~5~aux your~PRP$~4~poss dog~NN~5~nsubj bite~VB~0~ROOT "
            "?~.~5~punct",
            "dog your did bite Whom ?",
        ),
        ("is~VBZ~0~ROOT she~PRP~1~nsubj here~RB~1~advmod ?~.~1~punct", "she is here ?"),
        (
            "health~NN~4~nmod and~CC~1~cc safety~NN~4~compound rules~NNS~0~ROOT",
            "rules health and safety",
        ),
    ],
)
def test_principles(annotated, expected):
    assert reorder(annotated) == expected


@pytest.mark.parametrize(
    ("annotated", "expected"),
    [
        # The parses are flat, or plainly wrong: the names must survive them.
        ("a~DT~4~det New~NNP~4~compound York~NNP~4~compound office~NN~0~ROOT", "a office New York"),
        ("a~DT~4~det New~JJ~4~amod York~NN~4~compound office~NN~0~ROOT", "a office New York"),
        ("Bill~NNP~2~compound Clinton~NNP~0~ROOT", "Bill Clinton"),
        ("Wall~NNP~2~compound Street~NNP~3~compound Journal~NNP~0~ROOT", "Wall Street Journal"),
        ("Hong~NNP~3~compound Kong~NNP~3~compound University~NNP~0~ROOT", "University Hong Kong"),
        (
            "French~JJ~2~amod President~NNP~4~compound Jean~NNP~4~compound Roux~NNP~0~ROOT",
            "President French Jean Roux",
        ),
        (
            "the~DT~3~det big~JJ~3~amod Bank~NNP~0~ROOT of~IN~3~prep Laos~NNP~4~pobj",
            "the Bank of Laos big",
        ),
        ("a~DT~4~det 5~CD~4~compound million~CD~4~compound fine~NN~0~ROOT", "a fine 5 million"),
        ("well~RB~4~amod @-@~HYPH~4~punct known~JJ~4~amod man~NN~0~ROOT", "man well @-@ known"),
        (
            "a~DT~6~det &quot;~``~6~punct cold~JJ~4~amod war~NN~6~compound &quot;~''~6~punct "
            "film~NN~0~ROOT",
            "a film &quot; war cold &quot;",
        ),
        ("her|P~PRP$~2~poss friend|N~NN~0~ROOT", "friend|N her|P"),
        ("This|D~DT~2~det man|N~NN~0~ROOT", "man|N This|D"),
    ],
)
def test_what_stays_whole(annotated, expected):
    assert reorder(annotated) == expected
