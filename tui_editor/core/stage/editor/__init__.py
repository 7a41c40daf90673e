"""A stage in the editor: its view, its commands, and what surrounds its picture."""
