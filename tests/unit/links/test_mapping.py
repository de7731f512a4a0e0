import pytest

from mosesprep.links.links import Links
from mosesprep.links.mapping import lay_over


@pytest.mark.parametrize(
    ("links", "side", "change", "record", "expected"),
    [
        ("0-0 1-2 2-1", "--source", "order", "2 -1 0", "0-1 2-0"),
        ("0-0 0-1 1-2", "--target", "join", "học_sinh đến", "0-0 1-1"),
        ("0-0 1-1", "--target", "split", "học_sinh đến", "0-0 0-1 1-2"),
    ],
)
def test_links_follow_their_words(run, tmp_path, links, side, change, record, expected):
    (tmp_path / "links").write_text(links)
    (tmp_path / "record").write_text(record, "utf-8")
    run("map-links", tmp_path / "links", side, change, tmp_path / "record", "-o", tmp_path / "out")
    assert (tmp_path / "out").read_text() == expected + "\n"


def test_trusted_links_displace_only_those_between_their_own_words():
    trusted, others = [(0, 0), (1, 1)], [(0, 0), (0, 1), (2, 1)]
    merged = lay_over(Links.from_pairs([trusted]), Links.from_pairs([others]))
    assert list(merged.pairs()) == [[(0, 0), (1, 1), (2, 1)]]
