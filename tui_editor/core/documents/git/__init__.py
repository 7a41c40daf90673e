"""What we ask of git."""
