"""Tiled's maps and worlds, to and from stages. docs/tiled.md says what becomes what.

`importing` runs: `layout` (which screens a map covers), `map_contents` and `painting` (its layers),
`thing_reader` (each object's own data), `box_maker` and `solidity` (its shapes, and which are
collision), `screen_builder` (one screen's backdrop and rows), `directory_builder` (the object
types), and `destination` (what is in the folder already).

What one side has no word for rides along on the other: `hints` in a row, and `round_trip` and
`remainder` in an export.
"""
