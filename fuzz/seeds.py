"""The inputs that fuzzing starts from: the samples, and small ones for forms that they lack."""

import base64
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from tests.maps.odd_maps import ODD_MAPS
from tui_editor.core.bricks.formats.board_file import decode_board
from tui_editor.core.bricks.formats.text.own import write_text
from tui_editor.core.catalog import new_workspace

SAMPLES = Path(__file__).resolve().parent.parent / "sample_levels"


def samples(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(SAMPLES.glob(pattern))]


def picture(form: str = "PNG", frames: int = 1) -> bytes:
    first, *rest = (Image.new("RGBA", (16, 8), (90 * at, 0, 255, 255)) for at in range(frames))
    file = io.BytesIO()
    first.save(file, form, save_all=bool(rest), append_images=rest)
    return file.getvalue()


def pictures() -> list[bytes]:
    return [*samples("*/art/*.png"), *samples("*/art/*.gif"), picture("PNG", 3), picture("GIF", 3)]


def sheets() -> list[bytes]:
    whole = {"x": 0, "y": 0, "w": 8, "h": 8}
    frames = [
        {"frame": whole | {"x": x}, "rotated": x > 0, "spriteSourceSize": whole, "duration": 90}
        | {"sourceSize": {"w": 9, "h": 9}}
        for x in (0, 4, 8)
    ]
    tags = [{"name": "walk", "from": 0, "to": 2, "direction": "pingpong_reverse"}]
    meta = {"image": "sheet.png", "frameTags": tags}
    forms = (frames, dict(enumerate(frames)))
    return [json.dumps({"frames": form, "meta": meta}).encode() for form in forms]


def board_texts() -> list[bytes]:
    return [
        *(write_text(decode_board(data)).encode() for data in samples("*.bricks")),
        b"title: Trap\nmaster: 2\nside: 3\n\n2   2   =\n12^ .   3\n.   +   +\n",
        b"Daisy\n\n######\n#a**b#\n#c  b#\n##--##\n    ..\n",
        b"<Daisy>\n@######@\n@#a**b#@\n@##--##@\n@  ..  @\n",
        b"2 ooooooooBoooAABooooooooooooCCCoooxoo 9\n",
        b"BAAC\nBAAC\nDFFE\nDGHE\nI..J\n",
    ]


def maps() -> list[bytes]:
    packed = base64.b64encode(zlib.compress(b"\1\0\0\0\2\0\0\x80" * 2)).decode()
    datas = (
        '<data encoding="csv">1,2,0,1</data>',
        f'<data encoding="base64" compression="zlib">{packed}</data>',
        '<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="1"/></data>',
        '<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,2,0,1</chunk></data>',
    )
    grid = {"tilewidth": 8, "tileheight": 8}
    tree = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, **grid}
    tree["tilesets"] = [{"firstgid": 1, "name": "t", "image": "sheet.png", "columns": 2, **grid}]
    objects = [{"id": 1, "x": 1.5, "y": 2, "width": 4, "height": 4, "rotation": 90, "gid": 2}]
    tree["layers"] = [
        {"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [1, 2, 0, 1]},
        {"type": "objectgroup", "name": "b", "opacity": 0.5, "objects": objects},
    ]
    world = {"type": "world", "maps": [{"fileName": "other.tmx", "x": 16, "y": 0}]}
    texts = [*(_TMX.replace("DATA", data) for data in datas), json.dumps(tree), json.dumps(world)]
    return [text.encode() for text in texts]


_TMX = """<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"
 backgroundcolor="#102030" renderorder="left-up">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" margin="0" spacing="0" columns="2">
<tileoffset x="1" y="2"/><image source="sheet.png" trans="ff00ff"/>
<tile id="1"><properties><property name="a" type="int" value="3"/></properties>
<objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup>
<animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
</tileset><group name="g" offsetx="1.5" opacity="0.9" tintcolor="#80ff0000">
<layer name="a" width="2" height="2" parallaxx="2">DATA</layer></group>
<imagelayer name="i" repeatx="1" offsety="3"><image source="sheet.png"/></imagelayer>
<objectgroup name="o"><object id="1" x="1" y="2" width="3" height="4"/>
<object id="2" gid="1" x="1" y="9" width="12" height="8" rotation="30"/>
<object id="3" x="2" y="2"><polygon points="0,0 1,1 2,0"/></object></objectgroup></map>"""


def editable_maps() -> list[bytes]:
    small = [data for data in ODD_MAPS.values() if len(data) < 4000]
    return [*samples("*.tmx"), *(data for data in maps() if b'"world"' not in data), *small]


MAP_LINES = (
    *("move-by 3 -2", "size 5 6", "flip", "rotate 90", "duplicate", "delete", "stack front"),
    *("set speed 2", "set to x", "unset to", "name x", "class y", "properties", "list", "find o"),
    *("point 1 2 3", "point-add", "place torch", "box 1 2 3 4", "snap", "copy", "paste", "undo"),
    *("tiles", "pick-tile 1 1", "tile #1 1 1 2", "brush 1", "fill 0 0", "tileset", "terrain"),
    *("add-layer tiles", "add-layer objects", "rename-layer x", "remove-layer", "next-layer"),
    *("stack-layer back", "alone", "zoom in", "zoom fit", "step", "mend-ids"),
)


def command_lines() -> Iterator[bytes]:
    """Each command, after something has been selected, with plausible arguments."""
    workspace = new_workspace()
    for kind in workspace.kinds.names:
        for command in workspace.tables.of(kind).commands.values():
            words = [
                parameter.label.split("|")[0] if parameter.type not in (int, float, str) else "2"
                for parameter in command.parameters
            ]
            yield f"select-all\n{' '.join([command.name, *words])}\n2 undo".encode()


def terminal_replies() -> list[bytes]:
    return [
        b"\x1b[>1;4000;26c\x1bP>|kitty(0.26.5)\x1b\\\x1b[6;18;9t\x1b_Gi=31;OK\x1b\\\x1b[?62;c",
        b"\x1bP>|XTerm(379)\x1b\\\x1b[6;17;8t\x1b[?1;0;16S\x1b[?2;0;480;312S\x1b[?63;4c",
        b"\x1b[>83;40900;0c\x1b[?2026;2$y\x1bP1$r0;38:2::1:2:3m\x1b\\\x1b[?1;2c",
    ]


def key_presses() -> list[bytes]:
    return [
        "aé漢\r\t\x7f\x1b\x1b[A\x1b[1;5C\x1bOP\x1b[[A\x1b[5~\x1b[97;5u".encode(),
        b"\x1b[<0;3;4M\x1b[<32;5;4M\x1b[<0;5;4m\x1b[<64;1;1M\x1b[M !!",
        b"\x1b[200~one\r\ntwo\x1b[3;4R\x1b[201~\x1b[?2026;2$y\x1b[I\x1b[48;24;80;400;640t",
    ]
