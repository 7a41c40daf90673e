"""Formats, edits and previews, with no UI. The names here are the public Python API.

Each is imported when first used, so that a command pays only for the kind that it opens.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import edit, load_board, load_level, load_map, load_stage, reach, save
    from .base.errors import EditorError, FormatError
    from .base.geometry import Rect
    from .bricks.model.board import Board
    from .bricks.solver.solving import solve
    from .bricks.solver.verdict import Verdict
    from .map_api import Map, render_map
    from .stage.document import Stage
    from .stage.model.animation import AnimationTable
    from .stage.model.screen import Box, Placed, Screen
    from .stage.render.screen_image import render_screen

__all__ = [
    "AnimationTable",
    "Board",
    "Box",
    "EditorError",
    "FormatError",
    "Map",
    "Placed",
    "Rect",
    "Screen",
    "Stage",
    "Verdict",
    "edit",
    "load_board",
    "load_level",
    "load_map",
    "load_stage",
    "reach",
    "render_map",
    "render_screen",
    "save",
    "solve",
]

_HOMES = {
    ".api": ("edit", "load_board", "load_level", "load_map", "load_stage", "reach", "save"),
    ".base.errors": ("EditorError", "FormatError"),
    ".base.geometry": ("Rect",),
    ".bricks.model.board": ("Board",),
    ".bricks.solver.solving": ("solve",),
    ".bricks.solver.verdict": ("Verdict",),
    ".map_api": ("Map", "render_map"),
    ".stage.document": ("Stage",),
    ".stage.model.animation": ("AnimationTable",),
    ".stage.model.screen": ("Box", "Placed", "Screen"),
    ".stage.render.screen_image": ("render_screen",),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
