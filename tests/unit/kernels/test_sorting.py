import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.kernels.arrays import offsets_of
from mosesprep.kernels.sorting import Spans, group_by_shard, sort_spans
from mosesprep.kernels.word_numbering import WordNumbering
from mosesprep.text.lines import lines_block, split_tokens

END = 2
phrases = st.lists(st.sampled_from([0, 1, 3, 2**31 - 1]), min_size=1, max_size=4)


def spans_of(rows):
    lengths = np.array([len(row) for row in rows], np.uint8)
    words = np.array([word for row in rows for word in row], np.int32)
    return Spans(words, offsets_of(lengths)[:-1].astype(np.int32), lengths)


@given(st.lists(st.tuples(phrases, phrases), max_size=20), st.integers(1, 9))
def test_spans_sort_stably_as_lists_do(rows, copies):
    rows = rows * copies
    first, second = (spans_of([row[side] for row in rows]) for side in (0, 1))
    order, firsts = sort_spans(second, END, within=sort_spans(first, END))
    keys = [[*one, END, *other, END] for one, other in rows]
    assert order.tolist() == sorted(range(len(rows)), key=keys.__getitem__)
    keys.sort()
    assert firsts.tolist() == [key not in keys[:place] for place, key in enumerate(keys)]


@given(st.lists(st.integers(0, 3)))
def test_each_shard_gets_its_rows_in_order(shards):
    order, parts = group_by_shard(np.array(shards, np.int32), 4)
    expected = [[row for row, shard in enumerate(shards) if shard == n] for n in range(4)]
    assert [order[part].tolist() for part in parts] == expected


@given(st.lists(st.lists(st.text("aệ \t\r\u00a0", max_size=9), max_size=4), max_size=3))
def test_words_are_numbered_by_first_use(blocks):
    numbering, seen = WordNumbering(["<s>"]), ["<s>"]
    for lines in blocks:
        tokens = [token for line in lines for token in split_tokens(line)]
        ids, _ = numbering.encode(lines_block(lines))
        assert [numbering.words[word] for word in ids] == tokens
        seen += tokens
    assert numbering.words == list(dict.fromkeys(seen))
