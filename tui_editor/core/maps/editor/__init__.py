"""A map in the editor."""
