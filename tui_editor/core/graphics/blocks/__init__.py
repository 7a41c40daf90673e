"""From a picture's layers to cells of block glyphs, for a terminal that shows no real pixels."""
