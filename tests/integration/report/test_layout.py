from mosesprep.reorder.learning import Learned, Stage
from mosesprep.reorder.rule_file import load_rules
from mosesprep.report.learning_curve import learning_curve_page


def test_the_explanation_is_readable(run, tmp_path, open_page, check_layout):
    chain = "of the roof of the house " * 6
    sentence = f"The company's new red car is on https://example.org/{'long' * 30} {chain}."
    assert run("reorder", "--explain", "--page", tmp_path / "a.html", stdin=sentence).status == 0
    page = open_page(tmp_path / "a.html")
    assert "company 's" in page.locator("table").first.inner_text()
    check_layout(page)
    moved = page.locator(".row:has(.moved):has(.rule)").first
    assert (
        "moved [" in page.locator(moved.locator(".rule").first.get_attribute("href")).inner_text()
    )


def test_the_learning_curve_is_readable(tmp_path, open_page, check_layout):
    rules = load_rules()
    gains = [3000.0 * rule for rule in range(1, 11)]
    stages = (
        Stage("W" * 40, rules.rules[:-10], removed=(0.5, 0.25)),
        Stage("rich", rules.rules[-10:], gains, [-g / 9 for g in gains], {"harmful": 2}, "of time"),
        Stage("idle", [], [], [], {}, "nothing helped"),
    )
    (tmp_path / "a.html").write_text(learning_curve_page(Learned(rules, stages)), "utf-8")
    page = open_page(tmp_path / "a.html")
    check_layout(page)
    line, plot = (page.locator(name).first.bounding_box() for name in ("polyline", ".plot line"))
    assert abs(line["width"] - plot["width"]) < 10
    assert "It kept no rules. It stopped because nothing helped." in page.inner_text("#stage3")
