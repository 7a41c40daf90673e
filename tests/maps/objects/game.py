"""A small game with a project, and maps of it that are written from a few objects."""

import json
import shutil

from tests.conftest import SAMPLES
from tests.helpers.documents import save_tab
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.completion import complete

TILESETS = '<tileset firstgid="1" source="keep/tiles.tsx"/>'


def member(name, type_, value, property_type=""):
    return {"name": name, "type": type_, "value": value, "propertyType": property_type}


PROJECT = {
    "propertyTypes": [
        {"name": "Way", "type": "enum", "storageType": "string", "values": ["Left", "Right"]},
        {"name": "Rank", "type": "enum", "storageType": "int", "values": ["Low", "High"]},
        {
            "name": "Harm",
            "type": "enum",
            "storageType": "int",
            "values": ["Fire", "Ice", "Acid"],
            "valuesAsFlags": True,
        },
        {
            "name": "Stats",
            "type": "class",
            "useAs": ["property"],
            "members": [
                member("health", "int", 1),
                member("speed", "float", 1),
                member("friend", "object", 0),
                member("sound", "file", ""),
            ],
        },
        {
            "name": "Enemy",
            "type": "class",
            "useAs": ["object"],
            "members": [
                member("way", "string", "Left", "Way"),
                member("rank", "int", 0, "Rank"),
                member("harm", "int", 0, "Harm"),
                member("stats", "class", {"health": 7}, "Stats"),
            ],
        },
    ]
}


class Game:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(SAMPLES / "keep", folder / "keep")
        self.workspace = new_workspace()

    def with_project(self):
        (self.folder / "game.tiled-project").write_text(json.dumps(PROJECT))
        return self

    def tmx(self, objects="", name="map.tmx", *, layers="", head=TILESETS, next_id=20):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        layers = layers or f'<objectgroup id="1" name="things">\n{objects}\n</objectgroup>'
        path.write_text(
            '<map version="1.10" orientation="orthogonal" width="20" height="20" tilewidth="16" '
            f'tileheight="16" nextlayerid="9" nextobjectid="{next_id}">\n{head}\n{layers}\n</map>\n'
        )
        return path

    def tmj(self, objects=(), name="map.tmj", *, tilesets=((1, "keep/tiles.tsx"),), version="1.10"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        layer = {"id": 1, "name": "things", "type": "objectgroup", "objects": list(objects)}
        tree = {"type": "map", "version": version, "orientation": "orthogonal", "nextobjectid": 50}
        tree |= {"width": 20, "height": 20, "tilewidth": 16, "tileheight": 16, "layers": [layer]}
        tree["tilesets"] = [{"firstgid": first, "source": source} for first, source in tilesets]
        path.write_text(json.dumps(tree, indent=2))
        return path

    def do(self, path, script):
        """Run lines, between semicolons, and save. Returns the last reply."""
        tab = self.workspace.open(path)
        replies = [self.workspace.execute(line) for line in script.split("; ")]
        save_tab(tab)
        return replies[-1]

    def offered(self, text):
        return [choice.label for choice in complete(self.workspace, text).choices]


def lines_of(path):
    """Those inside the layers of a TMX file, without their indentation."""
    lines = [line.strip() for line in path.read_text().splitlines()]
    return [line for line in lines if not line.startswith(("<map", "</map", "<tileset"))][1:-1]


def objects_of(path):
    return json.loads(path.read_text())["layers"][0]["objects"]
