"""What every layer stands on: geometry, errors, text, and files read and written safely."""
