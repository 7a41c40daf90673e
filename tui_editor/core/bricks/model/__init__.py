"""A board, the rules of play, and a game."""
