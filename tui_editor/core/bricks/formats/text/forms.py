"""Reading boards from text in any form, which is told from the text unless it is named."""

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import suggestion
from tui_editor.core.bricks.model.board import DEFAULT_CODES

from .klotski import looks_like_gnome, looks_like_kts, read_gnome, read_kts, read_letters
from .lines import TextLine, numbered_lines, quoted
from .own import looks_like_ours, read_own
from .rush_hour import looks_like_rush_hour, read_rush_hour
from .sketch import ParsedBoard

FORMATS = ("text", "gnome", "kts", "rush-hour", "letters")
TEXT_LIMIT = 3 * MIB  # the largest board file, written in our own form, fits


def read_text(
    text: str,
    form: str | None = None,
    *,
    master: str | None = None,
    target: str | None = None,
    codes: bytes = DEFAULT_CODES,
) -> list[ParsedBoard]:
    """Every board in a text. `master` and `target` are for a letter grid, which names neither."""
    if len(text) > TEXT_LIMIT:
        raise FormatError(f"the text is over the limit of {TEXT_LIMIT // MIB} MiB")
    lines = numbered_lines(text)
    if not lines:
        raise FormatError("there is no board in an empty text")
    has_goal = master is not None or target is not None
    if form:
        form = form.lower()
    elif has_goal:
        form = "letters"
    else:
        form = _detect(lines, codes)
    if form not in FORMATS:
        raise EditorError(f"unknown text form {quoted(form)}{suggestion(form, FORMATS)}")
    if form == "letters":
        return [read_letters(lines, master, target, codes)]
    if has_goal:
        raise EditorError(f"--master and --target are for letter grids; '{form}' gives its own")
    if form == "kts":
        return list(read_kts(lines, codes))
    if form == "rush-hour":
        return list(read_rush_hour(lines, codes))
    if form == "gnome":
        return [read_gnome(lines, codes)]
    return [read_own(lines, codes)]


def _detect(lines: list[TextLine], codes: bytes) -> str:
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
