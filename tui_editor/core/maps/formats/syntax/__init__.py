"""XML and JSON text as nodes, which can be edited with all else left as it is written."""
