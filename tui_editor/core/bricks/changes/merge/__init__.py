"""The three-way merge of a board."""
