"""Edits to objects: their shapes, their properties, and copies of them in any map."""
