"""Real pixels from inside tmux, which passes images on but knows nothing of them."""
