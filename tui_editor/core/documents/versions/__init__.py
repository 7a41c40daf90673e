"""Comparing and merging the versions that `diff` and `merge` are given as paths."""
