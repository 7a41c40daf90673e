"""Boards as text: our own form, and those that people exchange. See docs/board-text.md."""

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import suggestion
from tui_editor.core.bricks.model.board import DEFAULT_CODES, Board

from .grid import Line, Reading, TooLargeError, numbered_lines, quoted
from .klotski import looks_like_gnome, looks_like_kts, read_gnome, read_kts, read_letters
from .own import looks_like_ours, read_own, write_text
from .rush_hour import looks_like_rush_hour, read_rush_hour

__all__ = [
    "FORMATS",
    "TEXT_LIMIT",
    "Reading",
    "TooLargeError",
    "read_boards",
    "read_text",
    "write_text",
]

FORMATS = ("text", "gnome", "kts", "rush-hour", "letters")
TEXT_LIMIT = 3 * MIB  # the largest board file, written in our own form, fits


def read_boards(
    text: str,
    form: str | None = None,
    *,
    master: str | None = None,
    target: str | None = None,
    codes: bytes = DEFAULT_CODES,
) -> list[Board]:
    """Just the boards of a text, all of which must fit a board's file."""
    readings = read_text(text, form, master=master, target=target, codes=codes)
    return [reading.require_board() for reading in readings]


def read_text(
    text: str,
    form: str | None = None,
    *,
    master: str | None = None,
    target: str | None = None,
    codes: bytes = DEFAULT_CODES,
) -> list[Reading]:
    """Every board in a text. `master` and `target` are for a letter grid, which names neither."""
    if len(text) > TEXT_LIMIT:
        raise FormatError(f"the text is over the limit of {TEXT_LIMIT // MIB} MiB")
    lines = numbered_lines(text)
    if not lines:
        raise FormatError("there is no board in an empty text")
    named = master is not None or target is not None
    form = form.lower() if form else "letters" if named else _detect(lines, codes)
    if form not in FORMATS:
        raise EditorError(f"unknown text form {quoted(form)}{suggestion(form, FORMATS)}")
    if form == "letters":
        return [read_letters(lines, master, target, codes)]
    if named:
        raise EditorError(f"--master and --target are for letter grids; '{form}' gives its own")
    if form == "kts":
        return list(read_kts(lines, codes))
    if form == "rush-hour":
        return list(read_rush_hour(lines, codes))
    return [read_gnome(lines, codes) if form == "gnome" else read_own(lines, codes)]


def _detect(lines: list[Line], codes: bytes) -> str:
    if looks_like_kts(lines):
        return "kts"
    if looks_like_ours(lines):
        return "text"
    if looks_like_gnome(lines):
        return "gnome"
    if looks_like_rush_hour(lines, codes):
        return "rush-hour"
    if any("." in line.text for line in lines):
        raise FormatError(
            "'.' could be a target or an empty tile here; give --from gnome for a target, or "
            "--from letters (with --master and --target), rush-hour or text for an empty tile"
        )
    raise FormatError(
        "can't tell which form this is; for a grid of letters, give --master LETTER and "
        f"--target X,Y, or else --from {', '.join(FORMATS)}"
    )
