"""What changed between versions of a stage, and three-way merges of them."""
