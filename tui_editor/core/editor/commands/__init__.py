"""The commands that every kind of document has."""
