"""What the editor asks: when it asks, and a Textual widget for each kind of request."""
