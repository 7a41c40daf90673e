"""A stage as pictures for people, and as JSON for engines."""
