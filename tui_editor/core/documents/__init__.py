"""What all kinds of document share on the disk: formats, conflicts, conversion and storage."""
