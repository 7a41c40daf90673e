"""A screen's objects and boxes as the scene's things, with their names and properties."""
