"""Editing any kind of document: commands, history, saving and recovery."""
