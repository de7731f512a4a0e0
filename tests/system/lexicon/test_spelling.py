from mosesprep.text.lines import read_lines
from tools.models.lexicon.seeding import score_reports, seed_errors, syllables_in_use


def test_finds_most_errors_seeded_into_news(checker, data):
    lines, seeds = seed_errors(list(read_lines(data / "alt/dev.vi")), syllables_in_use(), 3)
    findings = checker.check("\n".join(lines))
    score = score_reports([(each.line, each.start, each.suggestions) for each in findings], seeds)
    assert score.f1 > 90
    assert score.first > 93


def test_fixes_of_seeded_errors_restore_the_text(checker, data):
    lines, seeds = seed_errors(list(read_lines(data / "alt/dev.vi")), syllables_in_use(), 3)
    fixed = [each for each in checker.check("\n".join(lines)) if each.fix]
    score = score_reports([(each.line, each.start, [each.fix]) for each in fixed], seeds)
    assert score.recall > 40
    assert score.first > 99
