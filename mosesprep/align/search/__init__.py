"""Finding the best path of beads."""
