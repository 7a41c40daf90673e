"""What `check` finds in a map."""
