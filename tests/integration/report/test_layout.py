from mosesprep.reorder.learning import CurvePoint, Learned
from mosesprep.reorder.rule_file import load_rules
from mosesprep.report.learning_curve import learning_curve_page


def test_the_explanation_is_readable(run, tmp_path, open_page, check_layout):
    sentence = (
        f"The company's new red car is on https://example.org/{'long' * 30} for a short time."
    )
    assert run("reorder", "--explain", "--page", tmp_path / "a.html", stdin=sentence).status == 0
    page = open_page(tmp_path / "a.html")
    assert "company 's" in page.locator("table").first.inner_text()
    check_layout(page)


def test_the_learning_curve_is_readable(tmp_path, open_page, check_layout):
    rules = load_rules()
    count = len(rules.rules)
    curve = [CurvePoint("W" * 40, n / count, n / count / 2) for n in range(count)]
    (tmp_path / "a.html").write_text(learning_curve_page(Learned(rules, curve)), "utf-8")
    page = open_page(tmp_path / "a.html")
    check_layout(page)
    line, plot = (page.locator(name).first.bounding_box() for name in ("polyline", "#plot line"))
    assert abs(line["width"] - plot["width"]) < 10
