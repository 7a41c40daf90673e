"""Edits to a layer's tiles: painting, filling, replacing and the terrain brush."""
