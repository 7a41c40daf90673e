"""A stage's folder and its files, as bytes."""
