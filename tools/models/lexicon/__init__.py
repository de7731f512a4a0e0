"""Rebuilds and measures the models of `discover` and `spellcheck`."""
