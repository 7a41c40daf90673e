"""What `check` finds in a stage."""
