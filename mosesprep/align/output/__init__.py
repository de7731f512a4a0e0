"""An alignment's files, and what the user is told about it."""
