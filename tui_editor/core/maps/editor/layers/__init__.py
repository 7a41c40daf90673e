"""What the editor knows of a map's layers: their names, and which is which after a change."""
