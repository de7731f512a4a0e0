import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.lexicon import keys
from mosesprep.lexicon.discovery import Dictionary, discover
from mosesprep.lexicon.discovery.peaks import find_peaks
from mosesprep.lexicon.similarity import MEASURES
from mosesprep.segment.model import Model


@pytest.fixture(scope="module")
def model():
    return Model.load()


def found(lines, model, **options):
    return {each.word: each for each in discover(lines, model=model, **options)}


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("khuých tản", "compound"),
        ("khụp khoạp", "reduplicative"),
        ("lẹp khẹp", "reduplicative"),
        ("khớp khờm khơm", "reduplicative"),
        ("khúc kha khúc khoắc", "reduplicative"),
        ("đầu sông cuối núi", "idiom"),
    ],
)
def test_finds_a_new_word_with_its_kind_and_count(model, framed, word, kind):
    proposal = found(framed(word), model)[word]
    assert (proposal.kind, proposal.occurrences) == (kind, 30)
    assert proposal.evidence


@pytest.mark.parametrize("phrase", ["học sinh", "Khuých Tản", "khuých, tản", "foo bar", "i i"])
def test_proposes_no_known_word_name_or_foreign_phrase(model, framed, phrase):
    assert phrase.lower().replace(",", "") not in found(framed(phrase), model, least_score=0)


def test_own_words_count_as_known(model, framed):
    assert "khuých tản" not in found(framed("khuých tản"), model, words=["Khuých_tản"])


def test_spellings_and_joins_of_one_word_are_counted_together(model, framed):
    lines = [*framed("khuých tỏa"), *framed("khuých_toả")[:5], "Khuých tỏa là gì?"]
    assert found(lines, model)["khuých tỏa"].occurrences == 36


@pytest.mark.parametrize(
    ("entries", "evidence"),
    [
        ("khuých : to spread; to widen\ntản : disperse, to spread", "definitions dice 1.00"),
        ("Khuých\tlàm cho rộng ra\ntản\tlàm cho thưa ra", "definitions dice 0.75"),
        ("khuých\tsynonym\tlan, tản", "synonyms"),
        ("tản\tantonym\tkhuých", "antonyms"),
        ("01-v\tvie:lemma\tkhuých\n01-v\tvie:lemma\ttản", "synonyms"),
        ("spread {v} (to widen) :: khuých (擴), tản", "synonyms"),
    ],
)
def test_a_dictionary_shows_a_compound_to_be_coordinate(model, framed, tmp_path, entries, evidence):
    (tmp_path / "d").write_text(entries, "utf-8")
    lines = framed("khuých tản")
    aided = found(lines, model, dictionary=Dictionary([tmp_path / "d"]))["khuých tản"]
    assert (aided.kind, aided.evidence[0]) == ("coordinate", evidence)
    assert aided.score > found(lines, model)["khuých tản"].score


def test_the_corpus_shows_a_compound_to_be_coordinate(model, framed):
    lines = [*framed("cá chó"), *framed("chó và cá"), *framed("sách vở") * 9]
    proposal = found(lines, model, least_score=0)["cá chó"]
    assert (proposal.kind, proposal.evidence[0]) == ("coordinate", "both NOUN")


def test_a_bare_word_list_is_no_dictionary(tmp_path):
    (tmp_path / "d").write_text("cha\nmẹ\n", "utf-8")
    with pytest.raises(MosesprepError, match="defines no Vietnamese word"):
        Dictionary([tmp_path / "d"])


def test_measures_of_similarity():
    values = {name: measure("aabc", "abd") for name, measure in MEASURES.items()}
    assert values == pytest.approx(
        {
            "dice": 4 / 6,
            "jaccard": 2 / 4,
            "cosine": 3 / 18**0.5,
            "edit": 1 - 2 / 4,
            "lcs": 4 / 7,
            "order": 1 - (26 / 54) ** 0.5,
        }
    )


@given(st.sampled_from(list(MEASURES.values())), *[st.text("abcd", min_size=1, max_size=6)] * 2)
def test_similarity_is_symmetric_and_bounded(measure, first, second):
    assert measure(first, second) == pytest.approx(measure(second, first))
    assert -1e-9 <= measure(first, second) <= 1 + 1e-9
    assert measure(first, first) == pytest.approx(1)


def test_a_peak_beats_its_neighbours_and_the_threshold():
    gaps, strengths = np.array([1, 2, 3, 5, 7]), np.array([3, 5, 4, 3, 1], np.float32)
    assert find_peaks(gaps, strengths, 2).tolist() == [False, True, False, True, False]


@given(st.lists(st.lists(st.integers(-3, 9), max_size=8), max_size=6))
def test_tallies_merge_exactly(monkeypatch, parts):
    monkeypatch.setattr(keys, "_LEAST_BATCH", 2)
    counts = keys.tally(np.array(part, np.int64) for part in parts).of(np.arange(-3, 11))
    assert counts.tolist() == [sum(part.count(key) for part in parts) for key in range(-3, 11)]


PIECES = ["khuých", "tản", "và", "cha", "mẹ", "xanh", "An", ",", "_", "<b>", "x1"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join), max_size=5))
def test_any_text_gives_a_ranked_list_of_its_own_runs(model, lines):
    proposals = discover(lines, model=model, least_count=1, least_score=0)
    scores = [each.score for each in proposals]
    assert scores == sorted(scores, reverse=True)
    for each in proposals:
        assert 0 < each.occurrences <= " ".join(lines).lower().count(each.word.split()[0])
        assert each.word in "\n".join(lines).lower()
