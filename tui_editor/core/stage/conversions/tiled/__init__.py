"""Tiled's maps and worlds, to and from stages. docs/tiled.md says what becomes what.

Import runs: `worlds` and `reading` (files, as the structures of `schema`), `layout` (which screens
a map covers), `contents` and `painting` (its layers), `canvas` (one screen's backdrop and rows),
`object_types` and `properties` (the directory), and `landing` (what is in the folder already).
`marks` is what an export leaves for the way back.
"""
