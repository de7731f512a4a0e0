"""What the words and the parse say before any rule acts: forms, grammar, what stays whole."""
