"""Edits to one object. Each case reads: the object, the commands, and the object afterwards."""

import pytest

from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.objects.game import lines_of
from tests.maps.odd_maps import ODD_MAPS
from tui_editor.core import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.scene.selection import under_cursor

BOX = '<object x="10.25" y="20" width="30.5" height="10"/>'
TILE = '<object gid="5" x="16" y="48" width="16" height="16"/>'
ON_ITS_SIDE = '<object x="50" y="10" width="30" height="10" rotation="90"/>'
SLANTED = '<object x="100" y="100" width="100" height="10" rotation="45"/>'
TORCH = '<object template="keep/torch.tx" x="16" y="48"/>'
POINT = '<object x="5" y="6"><point/></object>'
TEXT = '<object x="0" y="0" width="9" height="9"><text bold="1">Hi</text></object>'


def outline(points, shape="polygon", place='x="32" y="32"'):
    return f'<object {place}><{shape} points="{points}"/></object>'


SLOPE = outline("0,0 32,-16 32,0")
EDITS = [
    (BOX, "move-by 3 0", BOX.replace("10.25", "13.25")),
    (BOX, "move-to 32 20", BOX.replace("10.25", "32")),
    (BOX, "snap", BOX.replace("10.25", "16").replace('"20"', '"16"')),
    (BOX, "edge left -2", BOX.replace("10.25", "8.25").replace("30.5", "32.5")),
    (BOX, "size 8 0", BOX.replace("30.5", "8").replace('height="10"', 'height="0"')),
    (BOX, "object-visible off", BOX.replace("/>", ' visible="0"/>')),
    (BOX, 'name a "<b>"', BOX.replace("<object", '<object name="a &quot;&lt;b&gt;&quot;"')),
    (TILE, "edge bottom 4", '<object gid="5" x="16" y="52" width="16" height="20"/>'),
    (TILE, "size 32 32", '<object gid="5" x="16" y="64" width="32" height="32"/>'),
    (TILE, "flip", TILE.replace('"5"', f'"{2**31 + 5}"')),
    (TILE, "flip --vertical", TILE.replace('"5"', f'"{2**30 + 5}"')),
    (TILE, "rotate 90", '<object gid="5" x="16" y="32" width="16" height="16" rotation="90"/>'),
    (ON_ITS_SIDE, "edge right 5", ON_ITS_SIDE.replace("50", "55").replace('ht="10', 'ht="15')),
    (TORCH, "flip", TORCH.replace(" x=", f' gid="{2**31 + 38}" x=')),
    (TORCH, "edge right 4", TORCH.replace("/>", ' width="20" height="16"/>')),
    (TEXT, r"text --escapes a<\nb", TEXT.replace("Hi", "a&lt;\nb")),
    (SLOPE, "flip", outline("32,0 0,-16 0,0")),
    (SLOPE, "flip --vertical", outline("0,-16 32,0 32,-16")),
    (SLOPE, "size 64 8", outline("0,0 64,-8 64,0", place='x="32" y="24"')),
    (SLOPE, "point 2 60 10", outline("0,0 28,-22 32,0")),
    (SLOPE, "point-add 3", outline("0,0 32,-16 32,0 16,0")),
    (SLOPE, "point-add 1 40 0; point-remove 3", outline("0,0 8,-32 32,0")),
    (outline("0,0 8,0", "polyline"), "point-add 2", outline("0,0 8,0 12,0", "polyline")),
    (
        outline("0,0 8,0", "polyline", 'x="0" y="0" rotation="90"'),
        "point 2 0 20",
        outline("0,0 20,0", "polyline", 'x="0" y="0" rotation="90"'),
    ),
]
REFUSALS = [
    (BOX, "flip", "there is no picture or outline to flip in rectangle"),
    (BOX, "text hello", "rectangle is no text object"),
    (BOX, "point 1 0 0", "rectangle has no points"),
    (POINT, "size 4 4", "point is a point, which has no size"),
    (SLANTED, "pick-edge", "rectangle is turned, so its edges can't be moved; use 'size'"),
    (SLOPE, "point-remove 1", "a polygon has at least 3 points"),
    (outline("0,0 1,x 2,2"), "flip", "polygon has a point that can't be read, which would be lost"),
    (SLOPE, "point 4 0 0", "polygon has 3 points, so no point 4"),
]


@pytest.mark.parametrize(("before", "script", "after"), EDITS)
def test_edits(game, before, script, after):
    path = game.tmx(before)
    game.do(path, f"pick object 1; {script}")
    assert "\n".join(lines_of(path)) == after


@pytest.mark.parametrize(("before", "line", "message"), REFUSALS)
def test_refusals(game, before, line, message):
    with pytest.raises(EditorError) as refusal:
        game.do(game.tmx(before), f"pick object 1; {line}")
    assert str(refusal.value) == message


THERE_AND_BACK = [
    ("move-by 7 -3", "move-by -7 3"),
    ("flip", "flip"),
    ("flip --vertical", "flip --vertical"),
    ("set fresh 1", "unset fresh"),
    ("object-visible off", "object-visible on"),
    ("stack raise", "stack lower"),
]


@pytest.mark.parametrize("name", [*REAL_MAPS, *ODD_MAPS])
def test_an_edit_and_its_opposite_give_the_first_bytes(name, tmp_path):
    path, workspace = copy_of(name, tmp_path), new_workspace()
    tab, original = workspace.open(path), path.read_bytes()
    count = len(tab.draft.document.objects)
    for row in range(1, count + 1, count // 12 + 1):
        workspace.execute(f"pick object {row}")
        for there, back in THERE_AND_BACK:
            if there.startswith("flip") and not tab.context().plane.can_flip(tab.view.scene.focus):
                continue
            if workspace.execute(there) != "That changes nothing":
                assert tab.draft.document.encoded() != original
                workspace.execute(back)
            assert tab.draft.document.encoded() == original, (row, there)


@pytest.mark.parametrize(
    ("objects", "pixel", "row"),
    [
        ([SLANTED], "135 137", 0),
        ([SLANTED], "165 105", None),
        (['<object x="0" y="0" width="99" height="99"><ellipse/></object>'], "3 3", None),
        (['<object x="0" y="0" width="99" height="99"><ellipse/></object>'], "50 50", 0),
        ([SLOPE], "34 18", None),
        ([SLOPE], "60 28", 0),
        ([outline("0,0 32,-16 32,0", "polyline")], "54 30", None),
        ([outline("0,0 32,-16 32,0", "polyline")], "48 24", 0),
        ([POINT], "5 6", 0),
        (['<object x="5" y="6"/>'], "5 6", 0),
        ([TORCH], "20 33", 0),
        ([TILE, '<object x="0" y="0" width="99" height="99"/>'], "20 40", 0),
        ([TILE, '<object gid="5" x="0" y="99" width="99" height="99"/>'], "20 40", 1),
    ],
)
def test_an_object_is_hit_where_it_is_drawn(game, objects, pixel, row):
    game.do(game.tmx("".join(objects)), f"fine; cursor {pixel}")
    ref = under_cursor(game.workspace.tab.context())
    assert (ref and ref.row) == row


GROUPS = """<objectgroup id="1" name="low">
<object id="3" name="a" x="8" y="8"/>
</objectgroup>
<group id="2" name="upper" offsetx="100"><objectgroup id="3" name="high" offsety="0.5">
<object id="4" name="b" x="1" y="1"/>
</objectgroup></group>"""


def test_rows_count_over_all_layers_and_offsets_are_allowed_for(game):
    path = game.tmx(layers=GROUPS)
    assert game.do(path, "pick object 2; find b") == "Found b at 101,2"
    game.do(path, "pick object 1; to-layer HIGH")
    assert '<object id="3" name="a" x="-92" y="7.5"/>' in lines_of(path)
    assert game.do(path, "find a") == "Found a at 8,8"


def test_restacking_says_when_it_will_not_show(game):
    path = game.tmx(f"{BOX}\n{TILE}")
    assert "drawn by y" in game.do(path, "pick object 1; stack front")
    assert lines_of(path) == [TILE, BOX]
    assert game.do(path, "draw-order index; stack back") == "Put rectangle at the back"


def test_a_polygon_with_a_bad_point_is_shown_and_moved(game, editor):
    path = game.tmx(outline("0,0 1,x"))
    assert "points 1" in editor(path).press("tab", "L", "ctrl+s").text
    assert lines_of(path) == [outline("0,0 1,x", place='x="48" y="32"')]


def test_points_by_keyboard(game, editor):
    path = game.tmx(SLOPE)
    session = editor(path).press("tab", "e", "e")
    assert "point 2 of 3" in session.text
    session.press("2l", "K", "a", "j", "e", "x", "enter", "L", "ctrl+s")
    assert lines_of(path) == [outline("0,0 34,-32 33,-15", place='x="48" y="32"')]
