"""Starting a map, from the shell, the `:` line and the picker."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.convert.maps import needs_tiled, run_tiled
from tui_editor.core.tiled.cutting import Cut, likely_cuts


@pytest.fixture(autouse=True)
def game(samples, tmp_path, monkeypatch):
    """Its art lies beside its folder of maps."""
    shutil.copytree(samples / "keep", tmp_path / "top/game/art")
    (tmp_path / "top/game/maps").mkdir()
    monkeypatch.chdir(tmp_path / "top/game/maps")


def shown(cli, name):
    data = json.loads(cli("show", name, "--json").stdout)
    return data["size"], data["tile_size"], [each["name"] for each in data["tilesets"]]


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj", "a.JSON"])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ([40, 24], [16, 16], [])),
        ("--tileset ../art/tiles.png", ([40, 24], [16, 16], ["tiles"])),
        ("--tileset ../art/tiles.png --tile 8x4+1+2 --size 5x3", ([5, 3], [8, 4], ["tiles"])),
        ("--tileset ../art/tiles.tsx", ([40, 24], [16, 16], ["keep"])),
    ],
)
def test_from_the_shell(cli, name, options, expected):
    assert cli("new", "map", name, *options.split()).exit_code == 0
    assert shown(cli, name) == expected
    assert Path(name).read_text()[0] == ("<" if name == "a.tmx" else "{")
    assert cli("check", name).exit_code == 0
    assert [path.name for path in Path().iterdir()] == [name]


@needs_tiled
@pytest.mark.parametrize("name", ["a.tmx", "a.json"])
def test_tiled_loads_it_and_counts_the_same_tiles(cli, name):
    Path("../art/tiles.png").rename("../art/<a> & 'b'.png")
    cli("new", "map", name, "--tileset", "../art/<a> & 'b'.png", "--tile", "20x10+1+2")
    run_tiled("tiled", "--export-map", "json", name, "out.json")
    tree = json.loads(Path("out.json").read_text())
    (tileset,) = tree["tilesets"]
    assert (tileset["image"], tileset["tilecount"]) == ("../art/<a> & 'b'.png", 60)
    assert [layer["name"] for layer in tree["layers"]] == ["Tiles", "Objects"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("map a.tmx --size 40", "a map's size is in tiles"),
        ("map a.tmx --size 9999x9999", "over a new map's limit"),
        ("map a.tmx --tile 0", "a tile's size is in pixels"),
        ("map a.tmx --tileset gone.png", "gone.png: no such file"),
        ("map a.tmx --tileset ../art/torch.tx", "not a whole PNG"),
        ("map a.tmx --tileset ../art/door.png --tile 64", "has no room for a tile of 64x64"),
        ("board a.bricks --tile 8", "a new board takes no tile"),
    ],
)
def test_a_refusal_writes_nothing(cli, words, reason):
    assert reason in cli("new", *words.split()).stderr
    assert not list(Path().iterdir())


def test_the_picker_asks_for_each_thing_in_turn(cli, editor):
    session = editor(Path()).press("new map", "enter").press("cave", "enter")
    session.until("Tileset for cave.tmx").press("tiles.png").until("../art/tiles.png")
    session.press("enter").until("8×9 tiles").press("enter").until("one room")
    session.press("another", "enter")
    assert session.press("12x7", "enter", "ctrl+s").message == "Saved cave.tmx"
    assert shown(cli, "cave.tmx") == ([12, 7], [16, 16], ["tiles"])
    assert 'source="../art/tiles.png"' in Path("cave.tmx").read_text()


def test_the_command_line_asks_only_for_what_was_left_out(cli, editor):
    session = editor(Path("../../../samples/twins.bricks"))
    session.command("new map a.tmx ../art/tiles.png 32 4x4", "write")
    session.command("new map b.tmj ../art/tiles.tsx").press("enter", "ctrl+s")
    session.command("new map c.tmx").press("no tileset", "enter", "enter", "ctrl+s")
    session.command("new map d.tmx ../art/tiles.png").press("another", "enter")
    session.press("4x8", "enter", "enter", "ctrl+s")
    assert shown(cli, "a.tmx") == ([4, 4], [32, 32], ["tiles"])
    assert shown(cli, "b.tmj") == ([40, 24], [16, 16], ["keep"])
    assert shown(cli, "c.tmx") == ([40, 24], [16, 16], [])
    assert shown(cli, "d.tmx") == ([40, 24], [4, 8], ["tiles"])


@pytest.mark.parametrize("cut", [Cut(8, 8), Cut(24, 24), Cut(32, 32, 1, 1), Cut(16, 16, 0, 2)])
def test_a_tiles_size_is_guessed_from_the_picture(cut):
    step = cut.width + cut.spacing
    sheet = Image.new("RGBA", (2 * cut.margin + 8 * step - cut.spacing,) * 2)
    for number in range(64):
        x, y = (cut.margin + step * place for place in divmod(number, 8))
        colour = (number * 97 % 256, number * 53 % 256, number * 31 % 256, 255)
        sheet.paste(colour, (x, y, x + cut.width, y + cut.height))
    assert likely_cuts(sheet, "sheet")[0] == cut


def test_a_size_in_the_pictures_name_comes_first():
    assert likely_cuts(Image.new("RGBA", (96, 96)), "people_12x24")[0] == Cut(12, 24)
