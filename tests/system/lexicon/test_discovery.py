from mosesprep.lexicon.discovery import discover
from mosesprep.lexicon.discovery.known import are_known
from mosesprep.text.lines import read_lines
from tools.models.lexicon.hiding import hide_words


def test_finds_hidden_words_again_in_news(model, data):
    proposals = discover(read_lines(data / "alt/train.vi"), model=hide_words(model, 0.2, 2))
    assert len(proposals) > 400
    assert are_known([model.slots], [each.word for each in proposals[:400]]).mean() > 0.8
