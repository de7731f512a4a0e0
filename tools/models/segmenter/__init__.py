"""Rebuilding the shipped segmenter."""
