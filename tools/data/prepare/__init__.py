"""Download and prepare the public corpora: `python -m tools.data.prepare DIR`.

A corpus is a module with `SOURCES` and `prepare`, which takes the content of each source in
that order and returns the lines of each file in the corpus's folder.
"""
