"""A PDF's text, rebuilt from the places of its characters."""
