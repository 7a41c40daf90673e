"""Tiled's formats, read in one place."""
