"""A screen, the manifest, the object directory and the animation table."""
