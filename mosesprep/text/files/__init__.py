"""Files on disk: whole or absent, compressed, and temporary."""
