"""A page that draws each sentence's tree before and after reordering."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mosesprep.reorder.explanation import Explanation, TreeNode
from mosesprep.reorder.rule_file import format_rule
from mosesprep.report.page import render_page
from mosesprep.text.escaping import unescape

_LETTER_WIDTH, _LABEL_LETTER_WIDTH, _WORD_GAP = 8.4, 7.2, 12
_LEVEL_HEIGHT, _LINK_HEIGHT, _MARGIN = 30, 70, 16


@dataclass
class _Placed:
    """A node and where it is drawn. A level counts up from the words."""

    node: TreeNode
    parent: "_Placed | None"
    x: float = 0
    level: int = 0


def explanation_page(explanations: Sequence[Explanation], left_out: int = 0) -> str:
    """The page's HTML. `left_out` is the number of further sentences that it does not show."""
    return render_page(
        "explanation.html",
        sentences=[_draw(explanation) for explanation in explanations],
        left_out=left_out,
        format_rule=format_rule,
        unescape=unescape,
    )


def _place(tree: Sequence[TreeNode], widths: dict[int, float]) -> list[_Placed]:
    """Set the words side by side, and each phrase over the middle of its children."""
    placed: list[_Placed] = []
    path: list[_Placed] = []
    right = 0.0
    for node in tree:
        del path[node.depth :]
        path.append(_Placed(node, path[-1] if path else None))
        placed.append(path[-1])
        if node.position is not None:
            path[-1].x = right + widths[node.position] / 2
            right += widths[node.position]
    extents: dict[int, list[float]] = {}
    for item in reversed(placed):
        if item.node.position is None:
            item.x = (min(extents[id(item)]) + max(extents[id(item)])) / 2
        if item.parent:
            extents.setdefault(id(item.parent), []).append(item.x)
            item.parent.level = max(item.parent.level, item.level + 1)
    return placed


def _draw(explanation: Explanation) -> dict[str, Any]:
    """The tree as parsed stands over the words; the rewritten one hangs below their new order."""
    words = list(map(unescape, explanation.tokens))
    widths = {
        node.position: _WORD_GAP
        + max(len(words[node.position]) * _LETTER_WIDTH, len(node.label) * _LABEL_LETTER_WIDTH)
        for node in explanation.tree
        if node.position is not None
    }
    upper, lower = _place(explanation.tree, widths), _place(explanation.final_tree, widths)
    top_words = _MARGIN + ((upper[0].level if upper else 0) + 0.7) * _LEVEL_HEIGHT
    bottom_words = top_words + _LINK_HEIGHT
    kept = set(explanation.result.order)
    labels, branches, texts = [], [], []
    for placed, base, step in ((upper, top_words, -1), (lower, bottom_words, 1)):
        for item in placed:
            y = base + step * (item.level + 0.7) * _LEVEL_HEIGHT
            labels.append((item.x, y, item.node))
            if item.parent:
                parent_y = base + step * (item.parent.level + 0.7) * _LEVEL_HEIGHT
                branches.append((item.x, y + step * 8, item.parent.x, parent_y - step * 8))
            if item.node.position is not None:
                deleted = step > 0 and item.node.position not in kept
                texts.append((item.x, base, words[item.node.position], deleted))
    starts = {item.node.position: item.x for item in upper}
    links = [(starts[item.node.position], item.x) for item in lower if item.node.position in kept]
    return {
        "explanation": explanation,
        "width": round(sum(widths.values())) + 1,
        "height": round(bottom_words + ((lower[0].level if lower else 0) + 1.3) * _LEVEL_HEIGHT),
        "labels": labels,
        "branches": branches,
        "words": texts,
        "links": links,
        "link_top": top_words + 11,
        "link_bottom": bottom_words - 11,
    }
