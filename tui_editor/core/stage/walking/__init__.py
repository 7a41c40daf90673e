"""The rules by which a character walks through a stage, and the search for all that it can reach.

A *position* is the top left pixel of the character, in the pixels of the whole stage.
"""
