"""Shortest solutions to a board. `solving.solve` is the way in."""
