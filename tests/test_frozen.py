"""What each release stored still opens whole. The files in tests/frozen are never rewritten."""

import shutil
from pathlib import Path

import pytest

from tui_editor.core import edit, load_board, load_stage, render_screen
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.storage.recovery.record import read_record


@pytest.fixture
def frozen(tmp_path):
    return Path(shutil.copytree(Path(__file__).parent / "frozen/0.1", tmp_path / "frozen"))


def test_a_board(frozen):
    board = load_board(frozen / "board.bricks")
    assert (board.title, board.side) == ("Café", 4)
    assert {board.type_of(brick): sorted(tiles) for brick, tiles in board.bricks().items()} == {
        "frame": [(0, 0)],
        "water": [(1, 0)],
        "master": [(0, 1), (1, 1)],
        "plain": [(0, 2), (0, 3), (1, 2)],
        "horizontal": [(2, 2)],
        "magic": [(2, 3)],
        "vertical": [(3, 3)],
    }
    floors = [board.floor_at(tile) for tile in ((2, 0), (3, 0), (0, 1), (3, 2))]
    assert floors == ["gate", "hole", "target", "trap"]


def test_a_board_as_text(cli, frozen):
    cli("convert", frozen / "board.txt", frozen / "read.bricks")
    assert (frozen / "read.bricks").read_bytes() == (frozen / "board.bricks").read_bytes()


def test_a_stage_with_its_levels_and_art(frozen):
    stage = load_stage(frozen / "stage")
    assert stage.manifest[:5] == ("Frozen", (8, 4), 6, 20, (("First", {1, 2, 9}, "first.ogg"),))
    assert stage.level(1) == ((((0, 3, 8, 1),), ((1, 1, 1, 0), (7, -2, 0, 5))), 2)
    assert stage.level(2) == ((((0, 3, 300, 1),), ()), None)
    candle, gull = stage.directory[1], stage.directory[7]
    assert (candle.name, candle.holds, candle.glyphs) == ("candle", (2, 1), "i!")
    assert (gull.size, gull.holds, gull.period, gull.offset_at(5)) == ((2, 1), (1, 3), 12, (2, 0))
    assert stage.manifest.objects[7].properties == {"sound": "gull.ogg"}
    picture = render_screen(stage, 1)
    assert [picture.getpixel((x, 1)) for x in (1, 2)] == [(0, 0, 95), (255, 215, 0)]


def test_a_conflict_file(frozen):
    assert load_board(frozen / "disputed.bricks").title == "Ours"
    edit(frozen / "disputed.bricks", "resolve theirs")
    assert load_board(frozen / "disputed.bricks").title == "Theirs"


def test_a_recovery_record(frozen):
    record = read_record(frozen / "stage.rec")
    tab = new_workspace().open(frozen / "stage")
    assert (record.kind, record.path) == ("stage", Path("/stage"))
    assert record.summary(tab.draft) == ["screen 1: added candle at 4,1"]


def test_a_stage_of_format_2():
    stage = load_stage(Path(__file__).parent / "frozen/0.2/stage")
    assert (stage.manifest.format, stage.manifest.grid) == (2, (2, 1))
    assert stage.manifest.walker[:6] == ((1, 2), 1, 2, 0.5, ("wall",), ("plank",))
    (floor, plank), (door, cloud) = stage.screen(1)
    assert (floor, cloud) == ((0, 3, 8, 1), (2, 6, 0, 0))
    assert (plank.area, plank.class_name, plank.properties) == (
        (4, 1, 2, 1),
        "plank",
        {"grip": 0.5},
    )
    assert (door.name, door.class_name, door.data.entries["layer"]) == ("café", "door", [1])
    assert door.properties == {"to": "hall", "keys": 1, "open": False}
    picture = render_screen(stage, 1, tick=4)  # the door is flipped, and the cloud has wrapped
    assert [picture.getpixel(at) for at in ((2, 1), (0, 0))] == [(255, 215, 0)] * 2
