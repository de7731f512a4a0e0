import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.values.corpus import UNPAIRED, links_of_pair, mask_pair


def phrase_pairs(source, target, links, language):
    """All that phrase extraction would find, and an input could use."""
    f, e, line = mask_pair(source, target, links, language)
    f, e = f.split(), e.split()
    links = links_of_pair(line, len(f), len(e))

    def spans(side):
        return [range(a, b) for b in range(len(side) + 1) for a in range(b)]

    return {
        (" ".join(f[i] for i in left), " ".join(e[j] for j in right))
        for left in spans(f)
        for right in spans(e)
        if all((i in left) == (j in right) for i, j in links)
        and any(i in left for i, _ in links)
        and UNPAIRED not in f[left.start : left.stop]
    }


@pytest.mark.parametrize(
    ("source", "target", "links", "language", "kept", "gone"),
    [
        ("do nothing", "không làm gì", "0-1 1-2", "en", "do nothing=không làm gì", "nothing=gì"),
        ("it is not easy", "nó khó", "0-0 3-1", "en", "it=nó", "not easy=khó"),
        ("he does go", "nó không đi", "0-0 1-1 2-2", "en", "go=đi", "does=không"),
        ("unsafe", "không an toàn", "0-0 0-1 0-2", "en", "unsafe=không an toàn", "="),
        ("air force", "không quân", "0-0 1-1", "en", "air force=không quân", "air=không"),
        ("we don &apos;t go", "ta không đi", "0-0 3-2", "en", "&apos;t=không", "&apos;t go=đi"),
        ("ta chưa đi", "we have gone", "0-0 1-1 2-2", "vi", "đi=gone", "chưa=have"),
        ("không thể", "unable", "0-0 1-0", "vi", "không thể=unable", "="),
        ("đi không ?", "go ?", "0-0 2-1", "vi", "không ?=?", "đi không=go"),
        ("ta không_thể đi", "we can go", "0-0 1-1 2-2", "vi", "ta=we", "không_thể=can"),
    ],
)
def test_no_phrase_pair_loses_or_gains_a_negation(source, target, links, language, kept, gone):
    pairs = {"=".join(pair) for pair in phrase_pairs(source, target, links, language)}
    assert kept in pairs
    assert gone not in pairs


ENGLISH = st.lists(st.sampled_from(["a", "b", "7", "not", "never"]), min_size=1, max_size=5)
VIETNAMESE = st.lists(st.sampled_from(["x", "7", "không"]), max_size=5)


@given(ENGLISH, VIETNAMESE, st.data())
def test_a_phrase_with_a_negator_has_one_in_its_translation(source, target, data):
    target = [*target, "x"]
    places = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    links = " ".join(f"{i}-{j}" for i, j in data.draw(st.sets(places)))
    for left, right in phrase_pairs(" ".join(source), " ".join(target), links, "en"):
        assert "không" in right or not ("not" in left or "never" in left)
