"""The evidence that two passages translate each other."""
