"""The engine's steps, done by a real Moses that `MOSES_DIR` names."""
