"""A map's plain values."""
