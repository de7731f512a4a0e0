"""Corpora that come as one file: tables, translation memories and catalogues."""
