"""What a map is exported to."""
