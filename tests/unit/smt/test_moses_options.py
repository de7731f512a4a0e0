import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.smt.config import default_config
from mosesprep.smt.moses.configuration import configure
from mosesprep.smt.moses.options import parse_options
from mosesprep.smt.moses.tuning import scored_tokens
from mosesprep.text.lines import write_lines


@pytest.fixture
def ini_for(tmp_path):
    write_lines(tmp_path / "phrase-table.gz", ["a ||| b ||| 1 1 1 1 1 1 ||| 0-0"])
    for name in ("lm", "big.bin", "osm.bin", "reordering-table.hier-msd-backward-f.gz"):
        (tmp_path / name).touch()
    config = default_config(*(tmp_path / name for name in ("phrase-table.gz", "lm", "reordering")))
    return lambda text: configure(config, parse_options(text, tmp_path), tmp_path / "sub/moses.ini")


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("", None),
        ("-osm", 5),
        ("-osm 3 -mbr", 3),
        ("--osm=4", 4),
        ("-operation-sequence-model yes -operation-sequence-model-order 6", 6),
    ],
)
def test_an_operation_sequence_model_has_several_spellings(text, order):
    assert parse_options(text).osm_order == order


def test_only_training_options_change_the_tables():
    options = parse_options("-dl -1 -score-options '--MinScore 2:0.0001' -mp --cores=2")
    assert options.training_arguments == ["--score-options=--MinScore 2:0.0001", "--cores=2"]
    assert options.allows_good_turing
    assert parse_options("-mbr -s 50").training_key == ""
    assert parse_options("-osm -mbr").training_key == parse_options("--osm 5").training_key != ""
    for text in ("-score-options --KneserNey", "-no-good-turing"):
        assert not parse_options(text).allows_good_turing


def test_features_and_weights_end_in_their_sections(ini_for):
    ini = ini_for(
        "-weight-overwrite 'LM1= 0.7 x' -lm 0:5:big.bin:8 -lmodel-oov-feature -osm -dl 0 "
        "-score-options --UnalignedPenalty -reordering distance,hier-msd-f-collapseff "
        "-config-add-feature-lines 'PhraseLengthFeature name=PL;' -weight-add 'PL_s1= 2'"
    )
    assert ini.value("distortion-limit") == "0"
    assert ini.features[-2:] == [
        "KENLM name=LM1 factor=0 path=../big.bin order=5 oov-feature=1",
        "PhraseLengthFeature name=PL",
    ]
    assert ini.weights["LM1"] == (0.7, 0.1)
    sizes = {name: len(values) for name, values in ini.weights.items()}
    assert sizes["TranslationModel0"] == 6
    assert (sizes["LexicalReordering0"], sizes["OpSequenceModel0"], sizes["PL_s1"]) == (1, 5, 1)
    assert not any("Lexical" in line for line in ini_for("-reordering distance").features)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-stak 50", "did you mean -stack"),
        ("-max-phrase-lenght 5", "did you mean -max-phrase-length"),
        ("-score-options --KneserNay", "did you mean --KneserNey"),
        ("--KneserNey", "write -score-options '--KneserNey'"),
        ("-reordering hier-msrl-fe", "did you mean mslr"),
        ("-reordering msd-fe,hier-msd-fe", "beside a phrase or hier"),
        ("-reordering msd-fe,mslr-fe", "two orientations"),
        ("-reordering msd", "needs one of"),
        ("-reordering mslr-fe", "give build-tables the same"),
        ("-stack many", "whole number"),
        ("-mbr yes please", "takes no value"),
        ("-mbr -con", "only one of"),
        ("-osm 9", "from 3 to 6"),
        ("-osm -no-word-alignment", "needs the phrases' word alignment"),
        ("mbr", "start with a dash"),
        ("-feature-add 'KENLM", "No closing quotation"),
        ("-feature-add 'KENLM name=LM1 path=gone'", "gone does not exist"),
        ("-feature-add 'KENLM name=LM0 path=big.bin'", "two features are named LM0"),
        ("-feature-add ''", "needs a value"),
        ("-weight-add", "needs a value"),
        ("-weight-overwrite 'Distorsion0= 1'", "did you mean Distortion0"),
        ("-unknown-word-prefix '#'", "cannot hold"),
        ("-n-best-list lists 100", "reads or writes"),
        ("-hierarchical", "not an option of phrase-based"),
        ("--pairwise-ranked", "not an option of phrase-based"),
        ("-reordering-smooth '1; echo'", "takes a number"),
        ("-extract-options '--Placeholders $HOME'", "takes tokens"),
    ],
)
def test_a_mistake_is_refused_by_name(ini_for, text, message):
    with pytest.raises(MosesprepError, match=message):
        ini_for(text)


@pytest.mark.parametrize("home", ["plain", "my work"])
def test_paths_follow_the_options_to_another_folder(tmp_path, home):
    write_lines(tmp_path / home / "lm/big.arpa", [])
    (tmp_path / home / "out").mkdir()
    text = "-mbr -feature-add 'KENLM name=LM1 path=lm/big.arpa' -lm 0:5:lm/big.arpa"
    options = parse_options(text, tmp_path / home)
    moved = parse_options(options.text(tmp_path / home / "out"), tmp_path / home / "out")
    assert [path.resolve() for path in moved.files] == options.files
    assert options.files == [tmp_path / home / "lm/big.arpa"] * 2


WORDS = ["-osm", "-s", "5", "-lm", "-score-options", "--MinCount", "-feature-add", "-reordering"]
WORDS += [
    "-feature-overwrite",
    "-weight-add",
    "A=",
    "",
    "'",
    "-",
    "-wf",
    "-config-add-weight-lines",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=4))
def test_any_string_gives_a_model_or_a_message(ini_for, words):
    try:
        ini = ini_for(shlex.join(words))
    except MosesprepError:
        return
    assert all(line and "\n" not in line for lines in ini.sections.values() for line in lines)


TOKENS = ["Học_sinh", "xe", "@-@", "&quot;", "&#124;", "1,5", "5%", "a&#95;b", "e\u0301", "."]


@given(
    st.lists(st.lists(st.sampled_from(TOKENS), max_size=8).map(" ".join), min_size=2, max_size=2)
)
def test_moses_is_given_the_tokens_that_our_tuning_counts(pair):
    from mosesprep.segment import desegment
    from mosesprep.smt.tuning.rounds import References

    counts = References([pair[:1]], desegment).count_list(0, pair[1:])[0]
    reference, output = (scored_tokens(line).split() for line in pair)
    matches = sum(min(output.count(word), reference.count(word)) for word in set(output))
    assert counts[:3].tolist() == [len(output), len(reference), matches]
