"""Measuring quality and speed beside the peers."""
