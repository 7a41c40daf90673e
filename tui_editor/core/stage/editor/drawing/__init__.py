"""What a stage's tab shows: its pages, its panel and its bars."""
