"""Edits of a map, its diff and its merge."""
