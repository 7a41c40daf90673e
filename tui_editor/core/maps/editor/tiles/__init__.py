"""What the editor knows of tiles: the cursor's cell, the brush, the palette and their names."""
