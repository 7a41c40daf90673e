"""The three-way merge of a map. `whole.py` has its steps."""
