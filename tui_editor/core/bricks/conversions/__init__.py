"""What a board is imported from and exported to."""
