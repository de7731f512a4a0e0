"""What the rules of each stage may test. Of two rules that score alike, the earlier wins."""


def _templates(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.strip().splitlines())


# Only what a grammar would mention: a test such as a neighbour's size fits a corpus by accident.
SAME_LEVEL = _templates("""
    node.label anchor.label
    node.label node.side anchor.label
    node.label node.side anchor.label phrase.tag
    node.label node.side anchor.label phrase.class
    node.label node.side anchor.label node.clause
    node.label node.side anchor.label anchor.class
    node.label node.side node.tag anchor.label
    node.label node.tag anchor.label previous.label
    node.label node.tag anchor.label anchor.class
    node.label node.tag anchor.label anchor.tag
    node.label node.side node.first-tag anchor.label
    node.label node.side node.last-class anchor.label
    node.label node.side node.class anchor.label
    node.label node.side node.class anchor.class
    node.label node.side node.class anchor.label anchor.class
    node.label node.side node.class anchor.label anchor.tag
    node.label node.side node.class anchor.label phrase.label
    node.label node.side node.class anchor.label phrase.class
    node.label node.class anchor.label previous.label
    node.label node.class anchor.label beyond.label
    node.class node.side anchor.label
    node.class node.side anchor.word
    node.word node.side anchor.label
    node.word node.side anchor.class
    node.word node.side anchor.tag
    node.label node.side node.word anchor.label
    node.label node.side anchor.label anchor.word
    node.word anchor.word
    node.word anchor.label previous.label
    node.word node.side anchor.label beyond.label
    node.word node.side anchor.label anchor.tag
    node.word node.side anchor.label phrase.class
    node.label node.tag anchor.label anchor.word
""")

CROSS_LEVEL = _templates("""
    node.label via.label anchor.label
    node.label node.class via.label anchor.label
    node.label node.tag via.label anchor.label
    node.label via.label via.class anchor.label
    node.label via.label anchor.label anchor.class
    node.label via.label anchor.label phrase.class
    node.label via.label anchor.label node.clause
    node.label node.class via.label anchor.label anchor.class
    node.label node.tag via.label anchor.label anchor.class
    node.word via.label anchor.label
    node.label node.word via.label anchor.label
    node.label via.word anchor.label
    node.label via.word anchor.label phrase.class
    node.label via.label anchor.word
    node.label via.label anchor.label phrase.word
""")
