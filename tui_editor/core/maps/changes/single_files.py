"""A map as `diff`, `merge` and git meet it."""

SINGLE_FILES = ()
