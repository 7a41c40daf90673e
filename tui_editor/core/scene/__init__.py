"""Things on a plane: what a stage and a map share."""
