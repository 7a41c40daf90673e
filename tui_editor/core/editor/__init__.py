"""Editing any kind of document: commands, tabs, history and jobs."""
