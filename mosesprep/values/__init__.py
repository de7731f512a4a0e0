"""Carrying values and letter case through translation, past an engine that sees placeholders."""
