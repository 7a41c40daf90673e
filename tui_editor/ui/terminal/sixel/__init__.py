"""Real pixels by sixel: the terminal keeps no images, so it is sent the cells that changed."""
