"""The parts of Tiled's formats that we read, named as in its JSON form.

A spec is a part just as its file states it, with nothing inherited or loaded.
"""

import re
from contextlib import suppress
from decimal import Decimal
from operator import attrgetter
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.text import shortened

from .mismatch import Mismatch, with_numbers_at

SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
SHAPES_WITH_POINTS = ("polygon", "polyline")
_TEXT_SWITCHES = {"wrap", "bold", "italic", "underline", "strikeout", "kerning"}
_shape_fields = attrgetter(*SHAPES)
_NO_SHAPE = (False, False, False, None, None, None)

Number = Annotated[float, Meta(ge=-(2**33), le=2**33)]
Whole = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Count = Annotated[int, Meta(ge=0, le=2**31)]
Side = Annotated[int, Meta(ge=1, le=2**31)]
Gid = Annotated[int, Meta(ge=-(2**31), lt=2**32)]  # some writers store it signed
Colour = Annotated[str, Meta(pattern="^#?([0-9a-fA-F]{6}|[0-9a-fA-F]{8})?$")]


class Property(Struct):
    """XML has a class's members and a list's items as elements, and JSON has them in `value`."""

    name: str = ""
    type: str = ""
    value: Any = ""
    properties: list[Property] = []
    items: list[Property] = []
    propertytype: str = ""
    propertytype_in_project: str = field(default="", name="propertyType")

    @property
    def class_name(self) -> str:
        return self.propertytype or self.propertytype_in_project

    def scalar(self) -> object:
        """The value in its stated type; as written where that can't be had."""
        if self.type == "bool":
            return _is_true(self.value)
        if self.type == "string" and type(self.value) in (int, float):
            return str(self.value)
        with suppress(TypeError, ValueError, OverflowError):
            if self.type == "float":
                return float(self.value)
            if self.type in ("int", "object"):
                return int(Decimal(self.value)) if _is_whole(self.value) else self.value
        return self.value

    def members(self) -> dict[str, Property]:
        if isinstance(self.value, dict):
            return {name: Property(name, value=value) for name, value in self.value.items()}
        return {member.name: member for member in self.properties}

    def listed(self) -> list[Property]:
        if not isinstance(self.value, list):
            return self.items
        return list(map(_list_item, self.value))


def _list_item(item: object) -> Property:
    if isinstance(item, dict) and "type" in item:
        return shaped(item, Property)
    return Property(value=item)


def _is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1")


def _is_whole(value: object) -> bool:
    return bool(re.fullmatch(r"\s*[-+]?[0-9]{1,20}(\.0*)?\s*", str(value)))


class Part(Struct, kw_only=True):
    """Anything that can have custom properties. Before Tiled 1.2, JSON held them as a table."""

    properties: list[Property] | dict[str, Any] | None = None
    propertytypes: dict[str, str] = {}
    class_: str = field(default="", name="class")

    def entries(self) -> dict[str, Property]:
        if isinstance(self.properties, dict):
            return {
                name: Property(name, self.propertytypes.get(name, ""), value)
                for name, value in self.properties.items()
            }
        return {entry.name: entry for entry in self.properties or ()}

    def values(self) -> dict[str, Any]:
        """Its own simple values. `properties.py` also resolves classes, lists and files."""
        return {name: entry.scalar() for name, entry in self.entries().items()}


class Pictured(Part, kw_only=True):
    image: str = ""
    imagedata: str = ""  # base64, where TMX embeds the picture
    imagewidth: Number = 0
    imageheight: Number = 0
    transparentcolor: Colour = ""

    @property
    def has_picture(self) -> bool:
        return bool(self.image or self.imagedata)


class ObjectSpec(Part, kw_only=True):
    """None stands for a value that a template may supply."""

    id: Whole = 0  # none before Tiled 0.11
    template: str = ""
    name: str = ""
    type: str = ""
    gid: Gid = 0
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number | None = None
    opacity: Number | None = None
    visible: bool | None = None
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: Any = None  # XML's text, or JSON's list of points
    polyline: Any = None
    text: Any = None  # its settings, and the words as `text`

    @property
    def class_name(self) -> str:
        return self.type or self.class_  # Tiled 1.9 alone calls it `class`

    @property
    def shape(self) -> str:
        if _shape_fields(self) == _NO_SHAPE:  # most are, and a map may have thousands
            return "rectangle"
        for shape in SHAPES:
            if getattr(self, shape) not in (None, False):
                return shape
        return "rectangle"

    def text_settings(self) -> dict[str, Any]:
        """A text object's, with the types that JSON gives them whichever form they came from."""
        settings = dict(self.text) if isinstance(self.text, dict) else {}
        for name in _TEXT_SWITCHES & settings.keys():
            settings[name] = _is_true(settings[name])
        if _is_whole(size := settings.get("pixelsize")):
            settings["pixelsize"] = int(Decimal(str(size)))
        return settings


class Chunk(Struct):
    x: Whole = 0
    y: Whole = 0
    width: Count = 0
    height: Count = 0
    data: Any = None

    @property
    def area(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class LayerSpec(Pictured, kw_only=True):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    id: Whole = 0  # none before Tiled 1.2
    name: str = ""
    visible: bool = True
    locked: bool = False
    opacity: Number = 1
    tintcolor: Colour = ""
    mode: str = "normal"
    x: Number = 0
    y: Number = 0
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    width: Count | None = None
    height: Count | None = None
    encoding: str = ""
    compression: str = ""
    data: Any = None
    chunks: list[Chunk] = []
    draworder: str = "topdown"
    color: str = ""  # of its objects' outlines
    objects: list[ObjectSpec] = []
    repeatx: bool = False
    repeaty: bool = False
    layers: list[LayerSpec] = []


class FrameSpec(Struct):
    tileid: Count
    duration: Count = 0


class TileSpec(Pictured, kw_only=True):
    id: Count = 0
    type: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[FrameSpec] = []
    objectgroup: dict[str, Any] = {}
    terrain: Any = None  # these two are for `terrains.py` to read
    probability: Any = 1

    @property
    def class_name(self) -> str:
        return self.type or self.class_


class Offset(Struct):
    x: Whole = 0
    y: Whole = 0


class TilesetSpec(Pictured, kw_only=True):
    firstgid: Gid = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    spacing: Count = 0
    margin: Count = 0
    tileoffset: Offset = field(default_factory=Offset)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    # Before Tiled 1.2 they are by id, and their properties are in the next two.
    tiles: list[TileSpec] | dict[int, TileSpec] = []
    tileproperties: dict[int, dict[str, Any]] = {}
    tilepropertytypes: dict[int, dict[str, str]] = {}
    wangsets: Any = ()  # these three are for `terrains.py` to read
    terrains: Any = ()
    transformations: Any = field(default_factory=dict)


class Template(Struct):
    object: ObjectSpec
    tileset: TilesetSpec | None = None


class MapSpec(Part, kw_only=True):
    width: Count
    height: Count
    tilewidth: Side
    tileheight: Side
    layers: list[LayerSpec]
    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    infinite: bool = False
    nextobjectid: Whole = 0
    nextlayerid: Whole = 0
    backgroundcolor: Colour = ""
    tilesets: list[TilesetSpec] = []

    @property
    def is_orthogonal(self) -> bool:
        return self.orientation.lower() == "orthogonal"


class WorldMap(Struct, rename="camel"):
    file_name: str
    x: Whole = 0
    y: Whole = 0


class WorldPattern(Struct, rename="camel"):
    regexp: str
    multiplier_x: Whole = 1
    multiplier_y: Whole = 1
    offset_x: Whole = 0
    offset_y: Whole = 0


class World(Part, kw_only=True):
    maps: list[WorldMap] = []
    patterns: list[WorldPattern] = []


class PropertyType(Struct, rename="camel"):
    name: str = ""
    type: str = "enum"
    values: list[Any] = []  # an enum's
    storage_type: str = "string"
    values_as_flags: bool = False
    members: list[Property] = []
    use_as: list[str] = field(default_factory=lambda: ["property", "object", "tile"])


class ProjectSpec(Struct, rename="camel"):
    folders: list[str] = []
    property_types: list[PropertyType] = []
    object_types_file: str = ""


class ObjectTypeSpec(Part, kw_only=True):
    name: str = ""


class ObjectTypesSpec(Struct):
    objecttypes: list[ObjectTypeSpec] = []


def tiled_name(shape: type) -> str:
    """What Tiled calls a part: `map`, `tileset`."""
    return shape.__name__.removesuffix("Spec").lower()


def shaped[S](tree: object, shape: type[S]) -> S:
    """A parsed file as a `shape`. Numbers may be text, as all of XML's are."""
    try:
        return msgspec.convert(tree, shape, strict=False)
    except msgspec.ValidationError as error:
        mismatch = Mismatch.of(error, tree)
    if mismatch.is_misspelled_number:
        with suppress(RecursionError):
            return shaped(with_numbers_at(mismatch.key, tree), shape)
    place = mismatch.place or f"not a Tiled {tiled_name(shape)}"
    raise FormatError(f"{place}: {mismatch.explained()}")


def shaped_file[S](tree: dict[str, Any], shape: type[S]) -> S:
    """A whole file, which may state that it is of another type."""
    wanted = tiled_name(shape)
    if (found := tree.get("type", wanted)) != wanted:
        raise FormatError(f"expected a Tiled {wanted}, not '{shortened(str(found))}'")
    return shaped(tree, shape)


def channels(colour: str) -> tuple[int, int, int, int]:
    """Red, green, blue and alpha from Tiled's #aarrggbb. No colour is white."""
    alpha, red, green, blue = bytes.fromhex(colour.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha
