"""What is shown of a map: its canvas, its palette, its side panel, its status and previews."""
