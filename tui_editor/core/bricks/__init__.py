"""Boards of the sliding-block game Bricks."""
