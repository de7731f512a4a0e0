"""One module a format, and what the formats share."""
