"""Benchmark corpora from their publishers: `python -m tools.data.download NAME DIR`.

A corpus is a module with the publisher's `ADDRESS`, the SHA-256 of each of its `FILES` there, and
`prepare`, which turns their contents into the lines of `{train,dev,test}.{en,vi}`.
"""
