"""Downloading, preparing and reading the public corpora."""
