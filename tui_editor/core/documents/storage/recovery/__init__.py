"""Records of unsaved work, which outlast a crash or a lost connection."""
