"""The steps of `kneser_ney.py`, which work on shards of the text's n-grams."""
