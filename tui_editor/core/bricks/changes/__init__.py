"""Making changes to a board, describing them, and merging them."""
