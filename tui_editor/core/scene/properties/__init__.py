"""The names, classes and properties of things: their values, completion and panel."""
