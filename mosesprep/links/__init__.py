"""Word links: learning them, their files, and carrying them over to changed text."""
