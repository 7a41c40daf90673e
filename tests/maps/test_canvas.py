"""What the editor and `show` draw of a map, and how little they draw again."""

import re

import pytest

from tests.convert.maps import ANIMATION, objects, write_map
from tests.maps.pictures import in_scratch_folder, plain_tiles, rows_layer  # noqa: F401
from tui_editor.core.graphics.pixels import drawn_layers
from tui_editor.core.maps.formats.objects import MapObject

BRAILLE = re.compile("[\u2801-\u28ff]")


def room(*layers, width=18, inner="", **attributes):
    """Of 16-pixel tiles, so that it opens with 4×2 cells a tile."""
    sizes = {"width": width, "height": 10, "tilewidth": 16, "tileheight": 16}
    return write_map(*layers, tiles=plain_tiles(16, inner), **sizes, **attributes)


def canvas(app):
    return "\n".join(app.text.splitlines()[1:-2])


def colours(app):
    cells = [cell for row in app.cells[1:-2] for cell in row]
    return {cell.bg for cell in cells} | {cell.fg for cell in cells if cell.data != " "}


@pytest.fixture
def drawn(monkeypatch):
    """The layers that are drawn anew."""
    layers, content = [], drawn_layers._content
    monkeypatch.setattr(
        drawn_layers,
        "_content",
        lambda layer, camera: layers.append(layer) or content(layer, camera),
    )
    return layers


def test_a_rectangle_has_an_outline_and_its_name_or_else_its_class(cli):
    things = objects(
        'name="gate" type="door" x="32" y="32" width="64" height="48"',
        'type="lava" x="160" y="96" width="64" height="48"',
    )
    picture = cli("show", room(things)).output.split("gate at")[0].split("lava at")[0]
    assert re.search("┌gate─+┐", picture)
    assert re.search("┌lava─+┐", picture)


@pytest.mark.parametrize(
    "thing",
    [
        '<object x="32" y="32" width="64" height="64"><ellipse/></object>',
        '<object x="32" y="32"><polygon points="0,0 64,64 0,64"/></object>',
        '<object x="32" y="32"><polyline points="0,0 64,64"/></object>',
        '<object x="64" y="32" width="45" height="45" rotation="45"/>',
    ],
)
def test_other_edges_are_lines_of_points_within_their_bounds(cli, thing):
    lines = cli("show", room(objects(thing), width=20)).output.splitlines()[1:]
    cells = [(at.start(), y) for y, line in enumerate(lines) for at in BRAILLE.finditer(line)]
    columns, rows = zip(*cells, strict=True)
    assert (min(columns), min(rows)) == (8, 4)
    assert max(columns) in (23, 24)
    assert max(rows) in (11, 12)


def test_a_point_is_a_diamond_and_a_text_shows_its_words(cli):
    text = (
        '<object x="64" y="32" width="96" height="64"><text>Mind the \u0085[b]gap</text></object>'
    )
    output = cli("show", room(objects('<object x="8" y="8"><point/></object>', text))).output
    assert "◆" in output
    assert "Mind the" in output
    assert "[b]gap" in output
    assert "\x85" not in output


def test_in_a_crowd_labels_stay_whole_and_few_and_the_rare_one_shows(editor):
    coins = [
        f'name="coin" x="{x}" y="{y}" width="4" height="4"'
        for x in range(0, 288, 12)
        for y in range(0, 160, 24)
    ]
    text = canvas(editor(room(objects(*coins, 'name="exit" x="140" y="84" width="4" height="4"'))))
    words = re.findall("[a-z]+", text)
    assert set(words) == {"coin", "exit"}
    assert 4 * len(words) < 0.1 * 80 * 21


def test_the_first_frame_shows_what_is_at_the_cursor(editor):
    far = objects('name="well" x="2400" y="64" width="32" height="32"')
    assert "well" in canvas(editor(room(far, width=300)))


def test_the_focus_has_its_whole_label(editor):
    name = "a name of more than twenty letters"
    app = editor(room(objects(f'name="{name}" x="96" y="64" width="16" height="16"')))
    assert name not in canvas(app)
    assert name in canvas(app.command("pick object 1"))


def test_among_tiles_the_labels_go(editor):
    things = objects('name="gate" x="32" y="32" width="32" height="32"')
    app = editor(room(rows_layer([[1] * 18] * 10), things))
    assert "gate" in canvas(app)
    assert "gate" not in canvas(app.press("t"))


def test_a_hidden_layer_takes_its_art_and_its_marks_with_it(editor):
    app = editor(room(objects('name="gate" gid="1" x="32" y="64"')))
    assert "gate" in canvas(app)
    assert "ff0000" in colours(app)
    app.press("V")
    assert "gate" not in canvas(app)
    assert "ff0000" not in colours(app)


def test_missing_files_are_named_and_a_missing_template_is_marked(editor, cli, tmp_path):
    source = room(rows_layer([[1] * 18] * 10), objects('template="chest.tx" x="64" y="64"'))
    (tmp_path / "tiles.png").unlink()
    report = "Missing or damaged: chest.tx, tiles.png"
    assert report in cli("show", source).output
    text = canvas(editor(source))
    assert report in text
    assert "chest.tx?" in text


def test_a_damaged_sheet_is_named_from_the_first(editor, cli, tmp_path):
    source = room(rows_layer([[1] * 18] * 10))
    (tmp_path / "tiles.png").write_bytes((tmp_path / "tiles.png").read_bytes()[:60])
    assert "Missing or damaged: tiles.png" in cli("show", source).output
    assert "Missing or damaged: tiles.png" in canvas(editor(source))


def test_a_long_map_is_shown_in_strips(cli):
    things = [
        f'name="{name}" x="{x}" y="64" width="99" height="32"'
        for name, x in (("start", 99), ("end", 3000))
    ]
    lines = cli("show", room(objects(*things), width=200)).output.splitlines()
    start, end = (
        next(y for y, line in enumerate(lines) if word in line) for word in ("start", "end")
    )
    assert end > start + 8


def test_only_what_changed_is_drawn_again(editor, drawn):
    tiles = [rows_layer([[gid] * 18] * 10, f'name="l{gid}"') for gid in (1, 2)]
    app = editor(room(*tiles, objects('gid="3" x="32" y="64"')))

    def layers_drawn_by(line):
        cells, count = [list(row) for row in app.cells[1:-2]], len(drawn)
        assert app.command(line).cells[1:-2] != cells
        return len(drawn) - count

    assert layers_drawn_by("cursor 48 48") == 0
    assert layers_drawn_by("tile l2 1 1 4") == 1
    app.command("pick object 1")
    assert layers_drawn_by("move-by 16 0") == 1
    assert layers_drawn_by("hide") == 0


def test_tiles_play_in_place_but_only_while_some_are_in_view(editor):
    rows = [[4] + [0] * 299] * 10
    app = editor(room(rows_layer(rows), width=300, inner=ANIMATION)).press("P")
    assert app.tab.editor.pace(app.tab.context()) == 0
    app.command("cursor 0 0")
    app.until(lambda: "00ff00" in colours(app)).until(lambda: "ff0000" in colours(app))


def test_a_step_goes_to_the_next_frame(editor):
    app = editor(room(rows_layer([[4] * 18] * 10), inner=ANIMATION))
    assert [app.press(key).tab.view.tick for key in "]]][[[["] == [100, 300, 400, 300, 100, 0, 0]
    app.press("]")
    assert "00ff00" in colours(app)
    assert "ff0000" not in colours(app)


def test_the_panel_has_a_plain_sign_for_each_of_its_glyphs(editor, samples):
    app = editor(samples / "keep.tmx", size=(120, 40)).command("find door", "rotate 30", "ascii")
    assert "turned" in app.text
    assert "?" not in canvas(app)


def test_a_floating_paste_is_drawn_where_it_lands_and_not_written_at_each_step(editor, monkeypatch):
    things = objects('x="16" y="16" width="32" height="32" name="crate"')
    app = editor(room(things), size=(120, 30)).press("\typ", "l")
    canvas(app)
    with monkeypatch.context() as patch:
        patch.setattr(MapObject, "with_frame", None)
        floating = corners(app.press("4l2j"))
    landed = corners(app.press("\r"))
    assert len(landed) >= 2
    assert set(landed) <= set(floating)


def corners(app):
    """The bottom right one of each rectangle."""
    return [found.start() for found in re.finditer("[┘┛╝╯]", canvas(app))]
