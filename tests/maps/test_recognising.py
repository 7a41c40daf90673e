"""Which files are maps, what is said of the others, and folders that hold both."""

import json
import shutil

import pytest

from tests.maps.odd_maps import ODD_MAPS
from tui_editor.core.catalog import load_kinds
from tui_editor.core.maps.document import MapDocument

TMX = '<map orientation="{}" width="3" height="2" tilewidth="8" tileheight="4"></map>'
TREE = {"width": 3, "height": 2, "tilewidth": 8, "tileheight": 4, "layers": []}
NOT_OURS = {
    "iso.tmx": (TMX.format("isometric"), "this map is isometric, and only orthogonal"),
    "hex.json": (TREE | {"orientation": "hexagonal"}, "this map is hexagonal"),
    "set.tsx": ('<tileset tilewidth="8"/>', "a Tiled tileset"),
    "set.json": ({"tilewidth": 8, "image": "a.png"}, "a Tiled tileset"),
    "torn.tsj": ('{"tilewidth": 8', "a Tiled tileset"),
    "thing.tx": ("<template><object/></template>", "a Tiled object template"),
    "all.world": ({"maps": [], "type": "world"}, "a Tiled world"),
    "old.world": ({"maps": []}, "a Tiled world"),
    "game.tiled-project": ({"folders": ["."]}, "a Tiled project"),
    "package.json": ({"name": "game"}, "this is JSON, but not a Tiled map"),
    "bundle.json": ({"levels": [TREE]}, "this is JSON, but not a Tiled map"),
    "list.json": ([TREE], "this is JSON, but not a Tiled map"),
    "globe.json": ({"type": "map", "layers": []}, "this is JSON, but not a Tiled map"),
    "mind.xml": ('<map version="1.0"><node/></map>', "this is XML, but not a Tiled map"),
    "noted.json": ("// level one\n{}", "line 1: this doesn't start as JSON does"),
    "component.tsx": ("export const A = () => <a/>", "byte 0: not a board"),
}


def write(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


@pytest.mark.parametrize("name", NOT_OURS)
def test_a_refusal_says_what_the_file_is(cli, tmp_path, name):
    content, reason = NOT_OURS[name]
    path = write(tmp_path / name, content)
    for words in (["show"], ["check"], ["edit", "-c", "undo"]):
        result = cli(*words, path)
        assert result.exit_code == 2
        assert f"{path}: " in result.stderr
        assert reason in result.stderr


def test_convert_does_not_take_a_tileset_for_a_puzzle(cli, samples, tmp_path):
    assert "a Tiled tileset" in cli("convert", samples / "keep/tiles.tsx", tmp_path / "a").stderr


def test_convert_makes_no_stage_under_the_name_of_a_map(cli, samples, tmp_path):
    assert (
        "a map exports to .png" in cli("convert", samples / "keep.tmx", tmp_path / "a.tmj").stderr
    )
    assert not (tmp_path / "a.tmj").exists()


def test_every_spelling_of_a_map_is_known_under_any_name(tmp_path):
    kinds = load_kinds()
    for number, data in enumerate(ODD_MAPS.values()):
        path = tmp_path / f"level{number}.dat"
        path.write_bytes(data)
        format_ = kinds.locate(path).format
        assert format_.name == "map", list(ODD_MAPS)[number]
        assert format_.summary_at(path) in (None, format_.summary(MapDocument.decode(data)))


def test_a_large_json_map_is_known_though_its_ends_hold_little(cli, tmp_path):
    layer = {"type": "tilelayer", "data": [0] * 90_000}
    tree = {"notes": "x" * 70_000, **TREE, "width": 300, "height": 300, "layers": [layer]}
    path = write(tmp_path / "large.json", tree | {"zzz": "x" * 70_000})
    assert json.loads(cli("show", path, "--json").stdout)["size"] == [300, 300]


@pytest.mark.parametrize("name", ["cut.tmx", "cut.json"])
def test_a_map_that_is_cut_off_is_a_damaged_map(cli, tmp_path, name):
    whole = json.dumps({"layers": [{"type": "objectgroup"}], "width": 1})
    write(tmp_path / name, (TMX.format("orthogonal") if name == "cut.tmx" else whole)[:-4])
    result = cli("check", tmp_path)
    assert result.exit_code == 2
    assert f"{name}: line 1, column " in result.stderr


def test_checking_a_folder_passes_over_all_that_is_no_map_of_ours(cli, samples, tmp_path):
    folder = tmp_path / "game"
    shutil.copytree(samples / "harbour", folder / "stage")
    for name, (content, _) in NOT_OURS.items():
        write(folder / name, content)
    assert cli("convert", samples / "harbour", folder / "harbour.world").exit_code == 0
    assert cli("convert", samples / "prison", folder / "engine.json").exit_code == 0
    assert cli("convert", samples / "prison", folder / "one.tmx", "--screen", 1).exit_code == 0
    result = cli("check", folder)
    assert (result.exit_code, result.stdout) == (0, ""), result.stderr
    assert f"Not checked: {folder}/iso.tmx: this map is isometric" in result.stderr
    assert result.stderr.endswith("2 documents, 0 problems\n")
    result = cli("check", folder / "harbour_files")
    assert (result.exit_code, result.stdout) == (0, ""), result.stderr


def test_a_map_in_a_stages_folder_is_a_map_and_can_still_be_imported(cli, samples, tmp_path):
    path = write(samples / "prison/plan.tmx", TMX.format("orthogonal"))
    assert json.loads(cli("show", path, "--json").stdout)["kind"] == "map"
    assert cli("convert", path, tmp_path / "stage").exit_code == 0
    assert json.loads(cli("show", tmp_path / "stage", "--json").stdout)["kind"] == "stage"


def test_the_picker_reads_only_the_map_that_it_shows(editor, samples, tmp_path, monkeypatch):
    folder = shutil.copytree(samples / "keep", tmp_path / "game/keep").parent
    for number in range(200):
        shutil.copy(samples / "keep.tmx", folder / f"level{number:03}.tmx")
        write(folder / f"dialogue{number}.json", {"lines": ["Hello"]})
    write(folder / "iso.tmx", TMX.format("isometric"))
    write(folder / "torn.tmx", "<map")
    write(folder / "wrong.tmx", TMX.format("orthogonal").replace("</", "<layer x='a'/></"))
    decoded, decode = [], MapDocument.decode
    monkeypatch.setattr(MapDocument, "decode", lambda data: decoded.append(data) or decode(data))

    session = editor(folder).until("203 documents")
    assert "this map is isometric" in session.text
    session.press("level007").until("32×12 tiles of 16×16 pixels").until("▀")
    assert len(decoded) < 10
    session.press("ctrl+u", "torn").until("damaged").until("broken XML")
    session.press("ctrl+u", "wrong").until("expected float")
    assert session.press("ctrl+u", "level199", "enter").tab.draft.name == "level199.tmx"


def test_show_gives_an_area_as_data_or_as_a_picture(cli, samples):
    path, area = samples / "keep.tmx", ["--area", 15, 8, 4, 2]
    data = json.loads(cli("show", path, "--json", *area).stdout)
    (ground,) = (layer for layer in data["layers"] if layer["name"] == "ground")
    assert ground["tiles"] == [[0, 0, 0, 0], [25, 25, 26, 25]]
    assert [(each["row"], each["name"]) for each in data["objects"]] == [(10, "slime")]
    picture = cli("show", path, *area).stdout
    assert "slime" in picture
    assert "door" not in picture
    assert "none of the map's tiles" in cli("show", path, "--area", 32, 0, 1, 1).stderr
    assert "--area doesn't apply to a stage" in cli("show", samples / "prison", *area).stderr


def test_shown_objects_have_what_they_inherit(cli, samples):
    torch = json.loads(cli("show", samples / "keep.tmx", "--json").stdout)["objects"][-1]
    assert (torch["name"], torch["shape"], torch["x"]) == ("torch", "tile", 464)
    assert torch["properties"]["radius"] == 40
