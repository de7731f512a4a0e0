from mosesprep.reorder import Reorderer
from mosesprep.text.lines import read_lines


def test_real_news_loses_no_token(data):
    lines = list(read_lines(data / "alt/dev.en"))
    results = Reorderer().reorder_lines(lines, tokenized=True)
    assert [sorted(text.split()) for text in results] == [sorted(line.split()) for line in lines]
    assert sum(text != line for text, line in zip(results, lines, strict=True)) > 800
