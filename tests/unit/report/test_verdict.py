from itertools import combinations

from mosesprep.report.verdict import verdict


def scores(**bleu):
    """A difference of a point or more is significant."""
    pairs = [
        {"systems": [a, b], "bleu_gain": gain, "adjusted_p": p, "significant": p < 0.05}
        for a, b in combinations(bleu, 2)
        for gain in [bleu[b] - bleu[a]]
        for p in [0.01 if abs(gain) >= 1 else 0.3]
    ]
    return {"systems": {name: {"bleu": value} for name, value in bleu.items()}, "pairs": pairs}


def test_one_system_is_only_scored():
    assert verdict(scores(a=10), "news") == ["On news, “a” scores 10.00 BLEU."]


def test_a_system_is_best_only_if_it_beats_all_others():
    assert verdict(scores(a=10, b=12), "news") == [
        "On news, “b” is best, with 12.00 BLEU.",
        "“b” is significantly better than “a” (+2.00, p = 0.0100).",
    ]
    assert verdict(scores(a=10, b=8, c=12, d=12.5), "news") == [
        "On news, “d” scores highest, with 12.50 BLEU.",
        "“d” is significantly better than “a” (+2.50, p = 0.0100) and “b” (+4.50, p = 0.0100).",
        "It does not differ significantly from “c” (+0.50, p = 0.3000).",
        "“c” (+2.00, p = 0.0100) is significantly better than “a”.",
        "“b” (-2.00, p = 0.0100) is significantly worse than “a”.",
        "“c” is significantly better than “b” (+4.00, p = 0.0100).",
    ]


def test_a_tie_has_no_winner():
    assert verdict(scores(a=10, b=10, c=9.5), "news") == [
        "On news, “a” and “b” share the highest score, with 10.00 BLEU.",
        "No difference between the systems is significant.",
    ]


def test_long_lists_are_counted():
    assert verdict(scores(a=1, b=2, c=3, d=4, e=4.5, f=6, g=9), "news")[1:] == [
        "“g” is significantly better than 6 systems, "
        "of which the closest is “f” (+3.00, p = 0.0100).",
        "5 other systems are significantly better than “a”.",
        "Of the other 10 pairs, 9 differ significantly.",
    ]


def test_a_mean_over_seeds_is_called_so():
    results = scores(a=11.5, b=11)
    results["systems"]["a"]["seeds"] = {"bleu": [10, 13]}
    assert verdict(results, "news") == [
        "On news, “a” scores highest, with a mean of 11.50 BLEU over 2 seeds.",
        "“a” does not differ significantly from “b” (+0.50, p = 0.3000).",
    ]
