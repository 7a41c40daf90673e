"""An open map follows its tilesets, pictures, templates and project."""

import io
import json

import pytest
from PIL import Image

MAP = """<map width="4" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="art/set.tsx"/>
<layer width="4" height="2"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
<objectgroup><object id="1" template="art/thing.tx" x="8" y="0"/></objectgroup></map>"""
TILESET = '<tileset tilewidth="8" tileheight="8"><image source="{}"/></tileset>'
TEMPLATE = '<template><object name="{}" type="Foe" width="8" height="8"/></template>'
RED, BLUE = "ff0000", "0000ff"


def png(colour):
    data = io.BytesIO()
    Image.new("RGB", (8, 8), f"#{colour}").save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def art(tmp_path, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    folder = tmp_path / "art"
    folder.mkdir()
    (folder / "tile.png").write_bytes(png(RED))
    (folder / "set.tsx").write_text(TILESET.format("tile.png"))
    (folder / "thing.tx").write_text(TEMPLATE.format("goblin"))
    (tmp_path / "a.tmx").write_text(MAP)
    return folder


def until_painted(session, colour):
    return session.until(lambda: any(cell.bg == colour for row in session.cells for cell in row))


@pytest.fixture
def session(editor, art):
    return until_painted(editor(art.parent / "a.tmx", size=(120, 30)), RED)


def test_a_picture(session, art):
    (art / "tile.png").write_bytes(png(BLUE))
    until_painted(session, BLUE).until("Reloaded tile.png, changed on disk")
    assert not session.tab.draft.is_unsaved


def test_a_tileset_and_then_the_picture_that_it_now_names(session, art):
    (art / "other.png").write_bytes(png(BLUE))
    (art / "set.tsx").write_text(TILESET.format("other.png"))
    until_painted(session, BLUE)
    (art / "other.png").write_bytes(png(RED))
    until_painted(session, RED)


def test_a_template(session, art):
    session.until("goblin")
    (art / "thing.tx").write_text(TEMPLATE.format("troll"))
    assert "goblin" not in session.until("troll").text


def test_a_project_that_turns_up_and_then_changes(session, art):
    session.command("pick object 1").until("goblin")
    for member in ("stamina", "ferocity"):
        foe = {"name": "Foe", "type": "class", "members": [{"name": member, "type": "int"}]}
        (art.parent / "a.tiled-project").write_text(json.dumps({"propertyTypes": [foe]}))
        session.until(member)


def test_a_half_written_picture_leaves_the_last_one_until_it_is_whole(session, art):
    (art / "tile.png").write_bytes(png(BLUE)[:40])
    until_painted(session.until("Not reloaded: "), RED)
    (art / "tile.png").write_bytes(png(BLUE))
    until_painted(session, BLUE)


def test_a_picture_that_goes_is_marked_until_it_is_back(session, art):
    (art / "tile.png").unlink()
    session.until("Missing or damaged: tile.png")
    (art / "tile.png").write_bytes(png(BLUE))
    assert "Missing" not in until_painted(session, BLUE).text


def test_a_missing_folder_that_turns_up_in_another_letter_case(editor, art):
    away = art.rename(art.with_name("away"))
    session = editor(art.parent / "a.tmx").until("Missing or damaged")
    away.rename(art.with_name("Art"))
    until_painted(session, RED).until("goblin")
