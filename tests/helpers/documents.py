"""Small documents for tests, written without the product's own writers where that matters."""

from textwrap import dedent

import msgpack

from tui_editor.core.bricks.formats.board_file import encode_board
from tui_editor.core.bricks.formats.text.forms import read_text
from tui_editor.core.documents.storage.saving import save

MANIFEST = """\
# A comment that edits must keep.
format = 1
name = "Test"
screen = [64, 32]

[objects.1]
name = "candle"  # and this one
art = "art/candle.txt"
hold = 2

[objects.2]
name = "gull"
art = "art/candle.txt"
drift = [0.5, 0]
"""
CANDLE = "[palette]\ny = #ffd700\nw = white\n[frame]\nyy\nww\n[frame]\ny.\nww\n[frame]\n.y\nww\n"


def read_boards(text, form=None, **options):
    """Just the boards of a text, all of which must fit a board's file."""
    return [parsed.require_board() for parsed in read_text(text, form, **options)]


def board(picture):
    return read_boards(dedent(picture), "text")[0]


def board_file(folder, picture):
    path = folder / "test.bricks"
    path.write_bytes(encode_board(board(picture)))
    return path


def layout(of):
    """What a board shows, whatever its ids are: each brick's type and tiles, and the floors."""
    bricks = sorted((of.type_of(brick), sorted(tiles)) for brick, tiles in of.bricks().items())
    return bricks, list(of.forms)


def stage_folder(folder, manifest=MANIFEST, **levels):
    """`s1=[boxes, key, objects]` gives screen 1 a file."""
    root = folder / "stage"
    (root / "art").mkdir(parents=True)
    (root / "levels").mkdir()
    (root / "stage.toml").write_text(manifest)
    (root / "art/candle.txt").write_text(CANDLE)
    for name, level in levels.items():
        data = level if isinstance(level, bytes) else msgpack.packb(level)
        (root / f"levels/{int(name[1:]):03}.lvl").write_bytes(data)
    return root


def stored(root, screen=1):
    return msgpack.unpackb((root / f"levels/{screen:03}.lvl").read_bytes())


def contents(path):
    """Every file's bytes, hidden ones included."""
    files = [path] if path.is_file() else filter(type(path).is_file, path.rglob("*"))
    return {str(file.relative_to(path)): file.read_bytes() for file in files}


def save_tab(tab):
    """Save at once, where a script would wait for its end."""
    (update,) = save([tab.draft]).updates
    tab.take(update)
