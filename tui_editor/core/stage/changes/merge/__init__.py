"""The three-way merge of a stage, and of each of its files."""
