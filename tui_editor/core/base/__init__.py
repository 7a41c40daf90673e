"""What every layer stands on: geometry, cells, errors and safe files."""
