"""A new map, laid out as Tiled would write it."""

from tui_editor.core.base.geometry import Point
from tui_editor.core.tiled.glancing import Form

_XML = """\
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" \
height="{height}" tilewidth="{across}" tileheight="{down}" infinite="0" nextlayerid="1" \
nextobjectid="1">
</map>
"""
_JSON = """\
{{ "compressionlevel":-1,
 "height":{height},
 "infinite":false,
 "layers":[],
 "nextlayerid":1,
 "nextobjectid":1,
 "orientation":"orthogonal",
 "renderorder":"right-down",
 "tileheight":{down},
 "tilesets":[],
 "tilewidth":{across},
 "type":"map",
 "version":"1.10",
 "width":{width}
}}
"""


def blank_file(form: Form, cells: Point, grid: Point) -> bytes:
    """It has no layers and no tilesets."""
    (width, height), (across, down) = cells, grid
    text = _JSON if form == "JSON" else _XML
    return text.format(width=width, height=height, across=across, down=down).encode()
