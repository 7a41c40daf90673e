"""Images as the bytes of the two protocols for real pixels: kitty's, and sixel."""
