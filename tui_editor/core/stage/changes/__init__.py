"""Making changes to a stage, describing them, and merging them."""
