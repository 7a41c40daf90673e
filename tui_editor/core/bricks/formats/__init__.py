"""Boards as bytes and as text."""
