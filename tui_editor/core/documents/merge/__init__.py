"""Three-way merges of any kind of document, and the conflicts that they leave."""
