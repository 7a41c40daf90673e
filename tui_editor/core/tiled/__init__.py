"""Tiled's formats, read in one place.

`parsing` makes one tree of XML or JSON, and `schema` gives it types. `maps`, `tilesets` and
`tile_grid` work out what Tiled would show, `placing` and `outlines` where, and `poses` how it
looks; `properties` and `project`, what an object inherits.
"""
