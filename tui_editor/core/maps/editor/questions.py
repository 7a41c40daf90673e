"""What is asked on the way to a new map or tileset: the picture, its tiles' size, the map's."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from tui_editor.core.documents.starting import NO_TILESET, NewOptions
from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.replies import Choice, Menu, Request
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Picture
from tui_editor.core.maps.changes.starting import DEFAULT_CELLS
from tui_editor.core.maps.changes.tilesets import NewTileset, is_tileset_file
from tui_editor.core.maps.render.sheet_picture import sheet_picture
from tui_editor.core.tiled.cutting import DEFAULT_CUT, Cut, likely_cuts
from tui_editor.core.tiled.pictures import picture_at

_PICTURES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".tga")
_TILESETS = (".tsx", ".tsj", ".json")
_USUAL_SIZES = {
    DEFAULT_CELLS: "a hall",
    (20, 12): "one room",
    (160, 24): "a level that scrolls sideways",
    (100, 100): "a town or a forest",
}
_DEPTH = 3  # of folders, below the one that is searched
_MOST_ENTRIES, _MOST_FILES, _MOST_CUTS = 5000, 300, 6


def question_for_new(path: Path, options: NewOptions) -> Request | None:
    line = f"new map {quoted(path)}"
    if options.tileset is None and options.tile is None:
        return _tileset_menu(path, line)
    line += f" {quoted(options.tileset or NO_TILESET)}"
    if options.tileset and options.tile is None and not is_tileset_file(options.tileset):
        return cut_menu(options.tileset, line)
    if options.size is None:
        typed = Cut.parse(options.tile) if options.tile else None
        cut = NewTileset.of(options.tileset, typed).cut if options.tileset else typed
        return _size_menu(path, f"{line} {cut}")
    return None


def _size_menu(path: Path, line: str) -> Menu:
    choices = [
        Choice(f"{width}×{height}", about, f"{line} {width}x{height}")
        for (width, height), about in _USUAL_SIZES.items()
    ]
    choices.append(Choice("Another size…", "Type it as 40x24", f"command-line {line}"))
    return Menu(f"Size of {path.name}, in tiles", choices)


def _tileset_menu(path: Path, line: str) -> Menu:
    choices = tileset_choices(path.parent, lambda file: f"{line} {quoted(file)}")
    choices += [
        Choice("Another file…", "Type the path of a picture or a tileset", f"command-line {line}"),
        Choice(
            "No tileset yet", "'add-tileset' adds one later", f"{line} {NO_TILESET} {DEFAULT_CUT}"
        ),
    ]
    return Menu(f"Tileset for {path.name}", choices)


def tileset_choices(folder: Path, line_for: Callable[[Path], str]) -> list[Choice]:
    """The tilesets and then the pictures, in a folder and near it."""
    files = list(islice(filter(_could_be_tileset, _files_near(folder)), _MOST_FILES))
    files.sort(key=_is_picture)
    return [
        Choice(
            file.name,
            os.path.relpath(file, folder),
            line_for(file),
            partial(_preview, file, None),
            "picture" if _is_picture(file) else "tileset",
        )
        for file in files
    ]


def cut_menu(picture: Path, line: str) -> Menu:
    """Each choice adds a tile's size to the line."""
    sheet = picture_at(picture)
    choices = [
        Choice(
            _cut_in_words(cut),
            "{}×{} tiles".format(*cut.layout(sheet.size)),
            f"{line} {cut}",
            partial(_preview, picture, cut),
        )
        for cut in likely_cuts(sheet, picture.stem)[:_MOST_CUTS]
    ]
    typed = "Type it as 16x16, or as 16x16+1+2 with a margin of 1 and a spacing of 2"
    choices.append(Choice("Another size…", typed, f"command-line {line}"))
    return Menu(f"Size of a tile in {picture.name}", choices)


def _cut_in_words(cut: Cut) -> str:
    gaps = f", margin {cut.margin}, spacing {cut.spacing}" if cut.margin or cut.spacing else ""
    return f"{cut.width}×{cut.height}{gaps}"


def _preview(file: Path, cut: Cut | None, room: Camera, _seconds: float) -> Picture:
    return sheet_picture(file, cut, room)


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in _PICTURES


def _could_be_tileset(file: Path) -> bool:
    return _is_picture(file) or (file.suffix.lower() in _TILESETS and is_tileset_file(file))


def _files_near(folder: Path) -> Iterator[Path]:
    """The nearest first. A game's art often lies beside its folder of maps, and not in it."""
    above = Path(os.path.normpath(folder / os.pardir))
    own = os.path.realpath(folder)
    beside = _walked(above, is_wanted=lambda other: os.path.realpath(other) != own)
    yield from islice(_walked(folder, is_wanted=lambda _: True), _MOST_ENTRIES)
    yield from islice(beside, _MOST_ENTRIES)


def _walked(top: Path, is_wanted: Callable[[Path], bool]) -> Iterator[Path]:
    folders = [top]
    for _ in range(_DEPTH + 1):
        below = []
        for folder in filter(is_wanted, folders):
            with suppress(OSError), os.scandir(folder) as entries:
                shown = (each for each in islice(entries, _MOST_ENTRIES) if each.name[0] != ".")
                for entry in sorted(shown, key=lambda each: each.name.casefold()):
                    if entry.is_dir():
                        below.append(folder / entry.name)
                    yield folder / entry.name
        folders = below
