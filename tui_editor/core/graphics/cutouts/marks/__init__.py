"""Outlines, shapes, the grid and the cursor as cutouts."""
