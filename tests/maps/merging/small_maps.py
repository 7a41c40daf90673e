"""Small maps as text, for examples of diffs and merges."""

import json

from tui_editor.core.maps.changes.diff import differences
from tui_editor.core.maps.changes.merge.whole import merge_map
from tui_editor.core.maps.document import MapDocument

ROWS = "1,2,3,4,5,6,\n0,0,0,0,0,0,\n7,8,0,0,9,9,\n3,1,4,1,5,2"
DOOR = '<object id="1" name="to cave" type="door" x="16" y="32" width="16" height="16"/>'
ENEMY = """<object id="2" type="enemy" x="48" y="16">
   <properties>
    <property name="hp" type="int" value="3"/>
   </properties>
  </object>"""
TORCH = '<object id="3" type="torch" gid="2" x="64" y="16"/>'
TILESET = '<tileset firstgid="1" source="ground.tsx"/>'
MAP = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" width="6" height="4" tilewidth="16" tileheight="16" nextlayerid="3" \
nextobjectid="4">
 {TILESET}
 <layer id="1" name="floor" width="6" height="4">
  <data encoding="csv">
{ROWS}
</data>
 </layer>
 <objectgroup id="2" name="things">
  {DOOR}
  {ENEMY}
  {TORCH}
 </objectgroup>
</map>
"""


def changed(*pairs, text=MAP):
    """With each odd text replaced by the one after it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def adding(*objects, text=MAP):
    lines = "".join(f"  {each}\n" for each in objects)
    counter = f'nextobjectid="{4 + len(objects)}"'
    return changed(" </objectgroup>", f"{lines} </objectgroup>", text=text).replace(
        'nextobjectid="4"', counter
    )


def holding(attributes, *properties):
    inner = "".join(f"<property {each}/>" if "<" not in each else each for each in properties)
    return f"<object {attributes}><properties>{inner}</properties></object>"


def old_map(*objects):
    """With no ids. An object is its class and x, and maybe more attributes."""
    lines = (
        f'  <object type="{class_}" x="{x}" y="8" {" ".join(more)}/>\n'
        for class_, x, *more in objects
    )
    return (
        '<map width="6" height="4" tilewidth="16" tileheight="16">\n'
        f' <objectgroup name="nodes">\n{"".join(lines)} </objectgroup>\n</map>\n'
    )


def json_map(*objects, **fields):
    layer = {"id": 1, "name": "things", "type": "objectgroup", "objects": objects}
    size = {"width": 6, "height": 4, "tilewidth": 16, "tileheight": 16}
    following = max(each["id"] for each in objects) + 1
    return json.dumps(size | {"layers": [layer], "nextobjectid": following} | fields, indent=2)


def diff(new, old=MAP):
    return differences(MapDocument.decode(old.encode()), MapDocument.decode(new.encode()))


def merge(ours, theirs, base=MAP, take=(), path=None):
    """The result, and each conflict in the command line's words."""
    data, conflicts = merge_map(base and base.encode(), ours.encode(), theirs.encode(), take, path)
    return data.decode(), [f"{at.place}: ours {at.ours}; theirs {at.theirs}" for at in conflicts]


def merged(ours, theirs, base=MAP, path=None):
    text, conflicts = merge(ours, theirs, base, path=path)
    assert conflicts == []
    return text
