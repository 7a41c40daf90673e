"""A level editor for the terminal. The Python API is `tui_editor.core`."""

__version__ = "0.1.0"
