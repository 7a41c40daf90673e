"""Serving git as its diff and merge drivers, and setting that up in a clone."""
