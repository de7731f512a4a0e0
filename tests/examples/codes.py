"""Runs that are no prose, of many kinds."""

from hypothesis import strategies as st

CODES = [
    *[r"D:\Work\Lan\b.txt", "/opt/bin/run", "../notes", "~/.profile", "src/*", "*.csv", "docs/"],
    *["Ctrl+Alt+T", "--dry-run", "-n", "C++", "C#", "a->b", "std::map", "foo.bar()", "a[i][j]"],
    *["#tag", "@name", "$HOME", "&nbsp;", "R&D", "I/O", "H₂O", "Ca(OH)2", "v1.2.3", "x=1", "=="],
    *["max_len", "__init__", "README.md", "System.Console", 'name="x"', "(a+b)*c", "`%s'", "2×3"],
]

_PARTS = st.sampled_from(["car", "New", "red", "X", "b2", "Q7z"])
_SYMBOLS = st.sampled_from([*"#+=\\^|~_×→", "::", "->", "&&", "//", "**", "<="])
unseen_codes = st.builds(
    lambda first, rest: first + "".join(symbol + part for symbol, part in rest),
    _PARTS,
    st.lists(st.tuples(_SYMBOLS, _PARTS), min_size=1, max_size=3),
)
