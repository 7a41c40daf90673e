"""What the diff and the merge share: making two versions of a map comparable.

Tiles are given one numbering (`tilesets`), a shift is undone (`shifts`), and layers and objects
are paired (`identity`). What is then left to compare is `meanings` and `cells`.
"""
