from mosesprep.text.lines import read_lines
from tools.models.lexicon.scoring import score_reports, syllables_in_use
from tools.models.lexicon.seeding import seed_errors


def test_finds_most_errors_seeded_into_news(checker, data):
    lines, seeds = seed_errors(list(read_lines(data / "alt/dev.vi")), syllables_in_use(), 3)
    findings = checker.check("\n".join(lines))
    score = score_reports([(each.line, each.start, each.suggestions) for each in findings], seeds)
    assert score.f1 > 88
    assert score.first > 93
