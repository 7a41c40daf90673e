"""What a stage is imported from and exported to."""
