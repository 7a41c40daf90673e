"""Selections, searches and edits that reach beyond the screen in view."""
