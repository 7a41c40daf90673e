"""From a picture's marks, shapes and labels to glyphs, or to lines on an exported image."""
