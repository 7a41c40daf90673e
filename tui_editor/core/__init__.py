"""Formats, edits and previews, with no UI."""
