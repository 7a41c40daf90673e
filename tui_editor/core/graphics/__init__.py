"""Pictures, and the cells and colours that a terminal shows them in."""
