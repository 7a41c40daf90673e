"""A map's file, kept as the text that its author saved.

`syntax/` cuts the text into parts and splices edits into it, and knows nothing of their meaning.
That is read by `tiled/` alone: when a part's text has been edited, it is read again.
"""
