"""What a terminal can show of cells, and the bytes that it is sent."""
