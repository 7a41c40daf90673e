import re
from pathlib import Path

import pytest
from PIL import Image

from tui_editor.core import load_board
from tui_editor.core.base.geometry import connected
from tui_editor.core.bricks.render.tiles import BRICK_STYLES, FLOOR_STYLES, draw_board
from tui_editor.core.graphics.cells import Grid, channels
from tui_editor.core.graphics.raster import rasterize

COLLECTION = "<First>\n@####@\n@#*.#@\n@####@\n\n<../Second one>\n@#####@\n@#*a.#@\n@#####@\n"


def test_a_board_goes_to_text_and_back(samples, convert):
    for board in samples.glob("*.bricks"):
        convert(board, "board.txt", "--force")
        convert("board.txt", "back", "--force")
        assert Path("back").read_bytes() == board.read_bytes()


def test_a_board_is_a_board_under_any_name(samples, convert):
    Path("board.tmx").write_bytes((samples / "classic.bricks").read_bytes())
    assert "board" in convert("board.tmx", "words", "--to", "text").stdout
    convert("words", "back.bricks")
    assert load_board("back.bricks") == load_board("board.tmx")


def test_a_collection_fills_a_folder_or_gives_one_board(convert, refusal):
    Path("all.kts").write_text(COLLECTION, "utf-8-sig", newline="\r\n")
    convert("all.kts", "boards")
    assert sorted(path.name for path in Path("boards").iterdir()) == [
        "01-first.bricks",
        "02-second-one.bricks",
    ]
    assert "holds 2 boards" in refusal("all.kts", "one.bricks")
    assert "from 1 to 2" in refusal("all.kts", "one.bricks", "--board", "3")
    for wanted in ("1", "FIRST"):
        convert("all.kts", "one.bricks", "--board", wanted, "--force")
        assert load_board("one.bricks") == load_board("boards/01-first.bricks")


def test_a_board_that_is_too_large_is_left_out_and_reported(convert, refusal):
    Path("all.kts").write_text(f"<Wide>\n@*{' ' * 25}.@\n<Small>\n@*.@\n")
    assert "number 1, 'Wide', is left out: row 2" in convert("all.kts", "boards").stderr
    assert [path.name for path in Path("boards").iterdir()] == ["02-small.bricks"]
    assert "'Wide', is left out" in convert("all.kts", "one.bricks").stderr
    assert "side is at most 25" in refusal("all.kts", "wide.bricks", "--board", "wide")
    assert not convert("all.kts", "two.bricks", "--board", "2").stderr


def test_a_lost_title_and_a_stray_letter_are_reported(convert):
    Path("grid").write_text("橫刀立馬\n\nBAA\n..B\n", "utf-8")
    report = convert("grid", "b.bricks", "--master", "A", "--target", "0,1").stderr
    assert "'橫刀立馬' is lost" in report
    assert "'B' is in 2 parts" in report


def test_force_replaces_only_the_boards_that_the_refusal_named(convert, refusal):
    Path("all.kts").write_text(COLLECTION)
    Path("boards").mkdir()
    for name in ("01-first.bricks", "03-mine.bricks", "notes.txt"):
        Path("boards", name).write_text("mine")
    assert refusal("all.kts", "boards").endswith(f"replace {Path('boards/01-first.bricks')}")
    convert("all.kts", "boards", "--force")
    kept = {path.name for path in Path("boards").iterdir() if path.read_bytes() == b"mine"}
    assert kept == {"03-mine.bricks", "notes.txt"}


def test_the_published_collection_imports_tile_for_tile(corpus, convert):
    source = corpus / "klotski/boards.kts"
    report = convert(source, "boards").stderr
    assert re.findall(r"'(\w+)', is left out", report) == ["Splash", "SunShine"]
    entries = re.findall(r"^<(.+)>\s*((?:^@.*\n)+)", source.read_text(), re.M)[1:-1]
    assert len(entries) == 24
    for (title, text), path in zip(entries, sorted(Path("boards").iterdir()), strict=True):
        board, rows = load_board(path), re.findall("@(.*)@", text)
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        assert board.title == title
        for tile in board.area.points():
            mark, brick = marks.get(tile, "#"), board.id_at(tile)
            kind = {"#": "frame", "*": "master"}.get(mark, "plain" if mark.isalnum() else None)
            assert (board.type_of(brick) if brick else None) == kind
            assert board.floor_at(tile) == {".": "target", "-": "gate"}.get(mark, "none")
            if kind == "plain":
                alike = {other for other in marks if marks[other] == mark}
                assert board.tiles_of(brick) == connected(tile, alike)
        assert [board.type_of(brick) for brick in board.bricks()].count("master") == 1


def test_a_letter_grid_needs_its_master_and_target(convert, refusal):
    Path("grid").write_text("AB.\nAB.\n...\n")
    assert "--master" in refusal("grid", "b.bricks", "--from", "letters")
    convert("grid", "b.bricks", "--master", "A", "--target", "2,0")
    assert len(load_board("b.bricks").floor_tiles("target")) == 2


def test_unreadable_sources(samples, refusal):
    Path("cut").write_bytes((samples / "classic.bricks").read_bytes()[:30])
    assert "cut: byte 30: the file ends early" in refusal("cut", "x.png")
    assert "gone.tmx: no such file" in refusal("gone.tmx", "x")
    assert "did you mean 'gnome'" in refusal("cut", "x", "--from", "gnom")
    board = samples / "classic.bricks"
    assert "is the source" in refusal(board, board, "--to", "text", "--force")
    assert "lower --scale" in refusal(board, "x.png", "--scale", "64")


def test_every_glyph_of_a_board_has_a_shape(samples):
    glyphs = {style.glyph for style in (*BRICK_STYLES.values(), *FLOOR_STYLES.values())}
    for path in samples.glob("*.bricks"):
        glyphs.update(*draw_board(load_board(path), 3).lines())
    shapes = {rasterize(Grid([[(glyph, 0xFFFFFF, 0)]], 1), 16).tobytes() for glyph in glyphs}
    assert len(shapes) == len(glyphs)


@pytest.mark.parametrize(("scale", "cell"), [("1", 16), ("0.5", 8)])
def test_a_boards_png_is_the_editors_drawing(samples, convert, scale, cell):
    convert(samples / "classic.bricks", "board.png", "--scale", scale)
    picture, grid = Image.open("board.png"), draw_board(load_board(samples / "classic.bricks"), 3)
    assert picture.size == (grid.width * cell, grid.height * 2 * cell)
    for y, row in enumerate(grid.rows):
        for x, (glyph, _, paper) in enumerate(row):
            part = picture.crop((x * cell, 2 * y * cell, (x + 1) * cell, 2 * (y + 1) * cell))
            colours = {colour for _, colour in part.getcolors(1000)}
            assert channels(paper) in colours
            assert len(colours) > 1 or glyph == " "
