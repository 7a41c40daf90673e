"""Tiled's maps and worlds, to and from stages. docs/tiled.md says what becomes what.

`importing` runs: `layout` (which screens a map covers), `map_contents` and `painting` (its layers),
`screen_builder` (one screen's backdrop and rows), `directory_builder` (the object types), and
`destination` (what is in the folder already). `round_trip` is what an export leaves for its return.
"""
