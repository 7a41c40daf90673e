"""An open document and the disk: saving, changes from outside, recovery and locks."""
