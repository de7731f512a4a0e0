"""Options and streams that several commands share."""
