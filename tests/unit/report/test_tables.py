import html

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mosesprep.report.tables import latex_table, markdown_table, result_rows


def test_markdown_and_latex_escape_their_cells():
    rows = [["System", "BLEU"], ["a_b|c", "1.00 ± 0.10"], ["[x]--\\y\n<", "5%"]]
    assert markdown_table(rows[:2]).split("\n")[1:3] == [
        "| ------ | ----------: |",
        r"| a_b\|c | 1.00 ± 0.10 |",
    ]
    assert [" ".join(line.split()) for line in latex_table(rows).split("\n")[4:6]] == [
        r"a\_b\textbar{}c & 1.00 $\pm$ 0.10 \\",
        r"{[}x]-{}-\textbackslash{}y \textless{} & 5\% \\",
    ]


@given(
    st.lists(st.sampled_from([*"a_*`|\\~[]()!#ệ", "<b>", "&lt;", "__"]), min_size=1).map("".join)
)
def test_a_markdown_cell_is_rendered_as_it_was_given(text):
    page = MarkdownIt().enable(["table", "strikethrough"]).render(markdown_table([["a"], [text]]))
    assert f"<td>{html.escape(text)}</td>" in page


def test_a_column_is_shown_if_any_system_has_it():
    outside = {"bleu": 1, "bleu_interval": 0.5, "bleu_p": None}
    trained = {"bleu": 3, "bleu_interval": 0.5, "bleu_p": 0.001, "unknown_rate": 0}
    assert result_rows({"a": outside, "b": trained}) == [
        ["System", "BLEU", "Gain", "p", "Unknown"],
        ["a", "1.00 ± 0.50", "", "", ""],
        ["b", "3.00 ± 0.50", "+2.00", "0.0010", "0.00%"],
    ]
