"""What the tokenisers of both languages share."""
