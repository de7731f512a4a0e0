"""What an experiment refuses, or warns of, before any work starts."""
