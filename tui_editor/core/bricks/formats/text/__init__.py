"""Boards as text: our own form, and those that people exchange. See docs/board-text.md."""
