"""What the editor knows of a map's objects, and of those in the game's other maps."""
