"""A few words that show a rule at work."""

from mosesprep.kernels.arrays import Ints
from mosesprep.reorder.forest.nodes import END, HEAD_WORD, START
from mosesprep.reorder.learning.corpus import TrainingSet
from mosesprep.reorder.learning.gains import Layout, lay_out, swapped_blocks
from mosesprep.reorder.rules import Rule

_MOST_WORDS = 3


def describe_example(data: TrainingSet, rule: Rule, matches: Ints, layout: Layout) -> str:
    """Before and after, at the one of `matches` with the shortest phrase; "" if there is none.

    The matches must not have fired, and their sentences must have been laid out.
    """
    if not len(matches):
        return ""
    nodes = data.forest.nodes
    lengths = nodes[matches[:, 0], END] - nodes[matches[:, 0], START]
    _, node, anchor = matches[lengths.argmin()]
    lay_out(nodes, data.evidence, data.evidence.sentence_of[nodes[node, HEAD_WORD]], layout)

    def spell(start: int, end: int) -> str:
        forms = [data.words.form_names[form] for form in data.words.forms[layout.words[start:end]]]
        return " ".join(forms if len(forms) <= _MOST_WORDS else [forms[0], "…", forms[-1]])

    first, middle, end = swapped_blocks(nodes, int(rule.action), node, anchor)
    left, right = spell(first, middle), spell(middle, end)
    return f"{left} {right} -> {right} {left}"
