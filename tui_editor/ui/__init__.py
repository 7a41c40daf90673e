"""The Textual app. It draws what the core gives it, and holds no editing logic."""
