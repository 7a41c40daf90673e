"""Stages of a 2D game: 144 screens and an object directory."""
