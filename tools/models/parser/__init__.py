"""Rebuilding and measuring the English parser; see docs/parser.md."""
