from mosesprep.text import streaming
from mosesprep.text.streaming import Memo, fingerprint


def test_a_memo_stays_small_whatever_it_is_asked(monkeypatch):
    monkeypatch.setattr(streaming, "_MOST_KEPT_WORDS", 3)
    lengths = Memo(len)
    assert [lengths["a" * size] for size in (1, 2, 3, 4, 4, 1000)] == [1, 2, 3, 4, 4, 1000]
    assert list(lengths) == ["aaaa"]


def test_fingerprints_never_change():
    assert fingerprint(b"") == 0xE4A6A0577479B2B4
