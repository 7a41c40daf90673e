"""One small map, written in the many ways that tools and people write maps.

Each has a tile layer `ground` of 4×3 cells, a `door` with properties, and a `crate` with none.
Its tileset is the sample keep's.
"""

import base64
import codecs
import gzip
import json
import re
import struct
import zlib
from compression import zstd

GIDS = [1, 2, 3, 0, 0, 10, 2**31 + 7, 0, 25, 25, 26, 25]
ROWS = [GIDS[start : start + 4] for start in (0, 4, 8)]
CSV = "\n" + ",\n".join(",".join(map(str, row)) for row in ROWS) + "\n"
# None of them packs as we would, so a layer that is packed again shows.
PACKERS = {
    "": bytes,
    "zlib": lambda data: zlib.compress(data, 0),
    "gzip": lambda data: gzip.compress(data, 1, mtime=86400),
    "zstd": lambda data: zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1}),
}


def packed(compression, gids=GIDS):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
GROUND_DATA = f'<data encoding="csv">{CSV}</data>'
TMX = f"""{DECLARATION}\
<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down" \
width="4" height="3" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="5">
 <tileset firstgid="1" source="keep/tiles.tsx"/>
 <layer id="1" name="sky" width="4" height="3">
  <data encoding="base64" compression="zlib">
   {packed("zlib")}
  </data>
 </layer>
 <layer id="2" name="ground" width="4" height="3">
  {GROUND_DATA}
 </layer>
 <objectgroup id="3" name="things">
  <object id="1" name="door" type="exit" x="16" y="32" width="16" height="8">
   <properties>
    <property name="speed" type="float" value="1.5"/>
    <property name="to" value="café/cellar"/>
   </properties>
  </object>
  <object id="2" name="crate" x="8.25" y="4" width="8" height="8"/>
  <object id="3" name="slope" x="0" y="48">
   <polygon points="0,0 32,-16 32,0"/>
  </object>
  <object id="4" name="slime" gid="44" x="48" y="16" width="16" height="16"/>
 </objectgroup>
</map>
"""


def swapped(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def with_ground(data):
    return swapped(TMX, GROUND_DATA, data)


def packed_ground(compression, wrap="\n   {}\n  ".format):
    attribute = f' compression="{compression}"' if compression else ""
    return with_ground(f'<data encoding="base64"{attribute}>{wrap(packed(compression))}</data>')


def element_ground(spell):
    return with_ground("<data>" + "".join(f"\n   {spell(gid)}" for gid in GIDS) + "\n  </data>")


def between_tags(extra):
    """After every tag that ends a line, but for those that hold tiles."""
    return re.sub(r"(?m)^(?! *<data)( *<.*>)$", lambda tag: tag[0] + extra, TMX)


def in_encoding(name, mark=b"", codec=None):
    return mark + TMX.replace("UTF-8", name).encode(codec or name)


CHUNK_GIDS = [gid for row in ROWS for gid in [*row, *[0] * 12]] + [0] * 13 * 16
CHUNK_CSV = ",\n".join(
    ",".join(map(str, CHUNK_GIDS[start : start + 16])) for start in range(0, 256, 16)
)


def infinite(attributes, cells):
    chunks = "".join(
        f'\n   <chunk x="{x}" y="0" width="16" height="16">{cells}</chunk>' for x in (-16, 0)
    )
    text = re.sub(r"(?s)<data.*?</data>", f"<data{attributes}>{chunks}\n  </data>", TMX)
    return swapped(text, 'infinite="0"', 'infinite="1"')


def without(text, *attributes):
    return re.sub(rf' (?:{"|".join(attributes)})="[^"]*"', "", text)


def reversed_attributes(tag):
    return "".join(reversed(re.findall(r' \w+="[^"]*"', tag[0])))


DOOR_PLACE = 'x="16" y="32"'
CRATE = '<object id="2" name="crate" x="8.25" y="4" width="8" height="8"/>'
GROUND = ' <layer name="ground"'
WITHOUT_LAYER_IDS = re.sub(r'(<layer|<objectgroup) id="."', r"\1", without(TMX, "nextlayerid"))
BODY = TMX.removeprefix(DECLARATION)
TMX_FORMS = {
    "as Tiled 1.8": TMX,
    "as Tiled 0.9": swapped(
        without(TMX, "id", "tiledversion", "renderorder", "infinite", "next(?:layer|object)id"),
        *('version="1.8"', 'version="1.0"', ' type="float"', ""),
        *('name="things"', 'name="things" width="4" height="3"'),
    ),
    "as Tiled 1.9": swapped(TMX, '"1.8"', '"1.9"', "1.8.2", "1.9.2", 'type="exit"', 'class="exit"'),
    "as Tiled 1.11": swapped(
        TMX,
        *('"1.8"', '"1.10"', "1.8.2", "1.11.0", 'name="things"', 'name="things" class="spawn"'),
        '<property name="speed"',
        '<property name="lock" type="class" propertytype="Lock">\n     <properties>\n'
        '      <property name="level" type="int" value="2"/>\n     </properties>\n'
        '    </property>\n    <property name="speed"',
    ),
    "CRLF": TMX.replace("\n", "\r\n"),
    "CR": TMX.replace("\n", "\r"),
    "mixed line ends": TMX.replace("/>\n", "/>\r\n"),
    "CR entities": with_ground(GROUND_DATA.replace("\n", "&#13;\n")),
    "CR entities in base64": packed_ground("zlib", "&#xD;\n   {}&#xD;\n  ".format),
    "BOM": codecs.BOM_UTF8 + TMX.encode(),
    "UTF-16": in_encoding("UTF-16", codecs.BOM_UTF16_LE, "utf-16-le"),
    "UTF-16, big end first": in_encoding("UTF-16", codecs.BOM_UTF16_BE, "utf-16-be"),
    "Latin-1": in_encoding("ISO-8859-1"),
    "Windows-1252": in_encoding("windows-1252"),
    "no declaration or last line end": BODY.rstrip(),
    "blank lines around": f"\n\n{BODY}\n\n",
    "tabs": re.sub(r"(?m)^ +", lambda indent: "\t" * len(indent[0]), TMX),
    "no indentation": re.sub(r"(?m)^ +", "", TMX),
    "single quotes": TMX.replace('"', "'"),
    "spaces in tags": TMX.replace('="', ' = "').replace("/>", " />").replace("ect>", "ect >"),
    "an attribute a line": re.sub(r'" (?=\w+=")', '"\n      ', BODY),
    "attributes backwards": re.sub(r'(?: \w+="[^"]*")+', reversed_attributes, BODY),
    "minified": re.sub(r"\n *", "", TMX),
    "end tags": re.sub(r"<(\w+)([^<>]*)/>", r"<\1\2></\1>", TMX),
    "empty properties": swapped(TMX, CRATE, CRATE[:-2] + ">\n   <properties/>\n  </object>"),
    "an open, empty object": swapped(TMX, CRATE, CRATE[:-2] + ">\n  </object>"),
    "comments": between_tags(' <!-- <object id="9" x="1"/> </layer> -->'),
    "comments among cells": with_ground(GROUND_DATA.replace(",\n", ", <!-- 1,2 -->\n")),
    "processing instructions": between_tags('<?note x="1" > ?>'),
    "CDATA": with_ground(f'<data encoding="csv"><![CDATA[{CSV}]]></data>'),
    "CDATA in base64": packed_ground("gzip", "<![CDATA[{}]]>".format),
    "a value as CDATA": swapped(TMX, ' value="café/cellar"/>', "><![CDATA[<a>\nb]]></property>"),
    "DOCTYPE": f'{DECLARATION}<!DOCTYPE map SYSTEM "map.dtd">\n{BODY}',
    "entities": swapped(TMX, "é/", "&#233;&amp;&quot;'>/&#10;", '"exit"', '"a/>b"'),
    "unknown parts": swapped(
        TMX,
        *("<map ", '<map xmlns:g="urn:game" g:seed="4" ', ' x="16"', ' g:x="1" max="2" x="16"'),
        *(" </objectgroup>", "  <g:note>keep me</g:note>\n </objectgroup>"),
        *("</map>", ' <extra><object x="1"/><layer name="ground"/></extra>\n</map>'),
        *("   </properties>", '   </properties>\n   <script lang="lua">a &lt; b</script>'),
    ),
    "trailing zeros": swapped(TMX, DOOR_PLACE, 'x="16.0" y="32.500"'),
    "long fractions": swapped(TMX, DOOR_PLACE, 'x="16.333333333333332" y="-0.1"'),
    "exponents": swapped(TMX, DOOR_PLACE, 'x="1.6e+01" y="3.2E1"'),
    "nearly zero": swapped(TMX, DOOR_PLACE, 'x="1e-05" y="-2.84217e-14"'),
    "negative zero": swapped(TMX, DOOR_PLACE, 'x="-0" y="-0.0"'),
    "no place": swapped(TMX, f" {DOOR_PLACE}", ""),
    "no counters": without(TMX, "nextlayerid", "nextobjectid"),
    "in groups": swapped(
        WITHOUT_LAYER_IDS,
        *(GROUND, f' <group name="a">\n<group name="b" offsetx="4">\n{GROUND}'),
        *(" </objectgroup>", " </objectgroup>\n</group>\n </group>"),
    ),
    "empty layers": swapped(
        WITHOUT_LAYER_IDS,
        " <objectgroup",
        ' <objectgroup name="none"/>\n <group name="nothing"/>\n <imagelayer name="blank"/>\n'
        ' <layer name="bare" width="4" height="3"/>\n <objectgroup',
    ),
    "a missing tileset": swapped(TMX, "keep/", "gone/"),
    "CSV on one line": with_ground(GROUND_DATA.replace("\n", "")),
    "CSV with spaces": with_ground(GROUND_DATA.replace(",", ", ").replace("\n", "\n    ")),
    "CSV in columns": with_ground(re.sub(r"\d+", lambda gid: gid[0].rjust(3), GROUND_DATA)),
    "base64": packed_ground(""),
    "base64 in short lines": packed_ground("", lambda text: re.sub("(.{1,20})", "\n   \\1", text)),
    "zlib": packed_ground("zlib"),
    "gzip": packed_ground("gzip"),
    "zstd": packed_ground("zstd"),
    "elements": element_ground(lambda gid: f'<tile gid="{gid}"/>' if gid else "<tile/>"),
    "elements with zeros": element_ground('<tile gid="{}" />'.format),
    "elements with end tags": element_ground("<tile gid='{}'></tile>".format),
    "infinite CSV": infinite(' encoding="csv"', f"\n{CHUNK_CSV}\n"),
    "infinite zlib": infinite(' encoding="base64" compression="zlib"', packed("zlib", CHUNK_GIDS)),
    "infinite elements": infinite("", "".join(f'\n    <tile gid="{g}"/>' for g in CHUNK_GIDS)),
}


def tree(ground=None, door=None, **fields):
    """The same map as JSON has it, with some fields of its own, its ground's or its door's."""
    shown = {"opacity": 1, "visible": True, "x": 0, "y": 0}
    tiles = {"type": "tilelayer", "width": 4, "height": 3, **shown}
    thing = {"type": "", "rotation": 0, "visible": True, "width": 16, "height": 16}
    properties = [
        {"name": "speed", "type": "float", "value": 1.5},
        {"name": "to", "type": "string", "value": "café/cellar"},
    ]
    slope = [{"x": x, "y": y} for x, y in ((0, 0), (32, -16), (32, 0))]
    objects = [
        {"name": "door", "type": "exit", "x": 16, "y": 32, "properties": properties} | (door or {}),
        {"name": "crate", "x": 8.25, "y": 4},
        {"name": "slope", "x": 0, "y": 48, "width": 0, "height": 0, "polygon": slope},
        {"name": "slime", "x": 48, "y": 16, "gid": 44},
    ]
    objects = [thing | own | {"id": number} for number, own in enumerate(objects, start=1)]
    layers = [
        {"id": 1, "name": "sky", **tiles, **packed_data("zlib")},
        {"id": 2, "name": "ground", **tiles, **(ground or {"data": GIDS})},
        {"id": 3, "name": "things", "type": "objectgroup", "objects": objects, **shown},
    ]
    return {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "width": 4,
        "height": 3,
        "tilewidth": 16,
        "tileheight": 16,
        "infinite": False,
        "nextlayerid": 4,
        "nextobjectid": 5,
        "layers": layers,
        "tilesets": [{"firstgid": 1, "source": "keep/tiles.tsx"}],
        **fields,
    }


def packed_data(compression):
    return {"encoding": "base64", "compression": compression, "data": packed(compression)}


def as_tiled(tree):
    text = json.dumps(tree, indent=1, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    text = re.sub(r"\[[\d\s,]+\]", lambda gids: str(json.loads(gids[0])), text)
    return text.replace("{\n ", "{ ", 1).replace("/", "\\/")


def infinite_tree():
    chunks = [{"x": x, "y": 0, "width": 16, "height": 16, "data": CHUNK_GIDS} for x in (-16, 0)]
    ground = {"chunks": chunks, "startx": -16, "starty": 0, "width": 32, "height": 16}
    whole = tree(ground, infinite=True)
    return whole | {"layers": whole["layers"][1:]}


JSON = as_tiled(tree())
OLD_PROPERTIES = {
    "properties": {"speed": 1.5, "to": "café/cellar"},
    "propertytypes": {"speed": "float", "to": "string"},
}
UNKNOWN = {"game": {"x": 1, "layers": [{"data": [1]}], 'a"]}': ["\\", None, {}]}}
JSON_FORMS = {
    "as Tiled 1.8": JSON,
    "as Tiled 0.9": as_tiled(tree(door={"properties": {"to": "cellar"}}, version=1, properties={})),
    "as Tiled 1.1": as_tiled(tree(door=OLD_PROPERTIES, version=1, tiledversion="1.1.6")),
    "as Tiled 1.9": re.sub(r'"type":("exit"|"")', r'"class":\1', JSON).replace('"1.8', '"1.9'),
    "CRLF": JSON.replace("\n", "\r\n"),
    "BOM": codecs.BOM_UTF8 + JSON.encode(),
    "minified": json.dumps(tree(), separators=(",", ":")),
    "on one line": json.dumps(tree()),
    "as jq": json.dumps(tree(), indent=2, ensure_ascii=False) + "\n",
    "as prettier": swapped(
        json.dumps(tree({"data": "GIDS"}), indent=2) + "\n",
        *('"GIDS"', f"[\n        {str(GIDS[:7])[1:-1]},\n        {str(GIDS[7:])[1:-1]}\n      ]"),
    ),
    "a row a line": swapped(JSON, str(GIDS), f"[{CSV}]"),
    "tabs and spaced colons": json.dumps(tree(), indent="\t", separators=(" ,", " : ")),
    "escaped keys": swapped(JSON, '"x":16', '"\\u0078":16', '"objects"', '"obj\\u0065cts"'),
    "unknown keys": as_tiled(tree({"data": GIDS, **UNKNOWN}, UNKNOWN, **UNKNOWN)),
    "nulls": as_tiled(tree(door={"gid": None, "polygon": None}, properties=None)),
    "empty properties": swapped(JSON, '"name":"crate",', '"name":"crate", "properties":[],'),
    "null properties": swapped(JSON, '"name":"crate",', '"name":"crate", "properties":null,'),
    "trailing zeros": swapped(JSON, '"x":16', '"x":16.0', '"y":32', '"y":32.50'),
    "exponents": swapped(JSON, '"x":16', '"x":1.6E1'),
    "nearly zero": swapped(JSON, '"y":32', '"y":-2.84217094304040e-14'),
    "signed gids": swapped(JSON, str(2**31 + 7), str(7 - 2**31)),
    "infinite": as_tiled(infinite_tree()),
    **{name or "base64": as_tiled(tree(packed_data(name))) for name in PACKERS},
}
ODD_MAPS = {
    f"{name}{suffix}": text if isinstance(text, bytes) else text.encode()
    for suffix, forms in ((".tmx", TMX_FORMS), (".tmj", JSON_FORMS))
    for name, text in forms.items()
}
