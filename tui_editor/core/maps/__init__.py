"""Maps made in Tiled, edited in place."""
