"""What a map, tileset, layer or object says of itself, aspect by aspect, however it is spelled.

An aspect is what one person changes: an object's place, a field, a comment, all the elements of one
unknown name. One that has its default value is left out.
"""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any, get_args

from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Group, Node, Span
from tui_editor.core.tiled import schema

from .markup import oddities, outline, value_of

Aspects = dict[str, Any]

_NUMBERS: dict[str, float] = {
    **dict.fromkeys(("x", "y", "width", "height", "rotation", "offsetx", "offsety"), 0),
    **dict.fromkeys(("locked", "repeatx", "repeaty", "infinite", "spacing", "margin"), 0),
    **dict.fromkeys(("parallaxoriginx", "parallaxoriginy", "tilewidth", "tileheight"), 0),
    **dict.fromkeys(("visible", "opacity", "parallaxx", "parallaxy"), 1),
    "compressionlevel": -1,
}
_WORDS = {
    **dict.fromkeys(("name", "class", "template", "source"), ""),
    "orientation": "orthogonal",
    "renderorder": "right-down",
    "draworder": "topdown",
    "mode": "normal",
}
_COLOURS = ("color", "tintcolor", "backgroundcolor")
_PICTURE = ("<image>", "image", "imagewidth", "imageheight", "transparentcolor")
_SHAPES = (*schema.SHAPES, *(f"<{shape}>" for shape in schema.SHAPES))
_COUNTS = ("tilecount", "columns")

# The aspects that are written under other names than their own.
_SPELLED_AS: dict[type, dict[str, tuple[str, ...]]] = {
    schema.ObjectSpec: {"place": ("x", "y"), "class": ("type", "class"), "shape": _SHAPES},
    schema.LayerSpec: {"picture": _PICTURE},
    schema.TilesetSpec: {"picture": (*_PICTURE, *_COUNTS)},
}
# These follow from the rest, or are compared elsewhere.
_LEFT_OUT: dict[type, tuple[str, ...]] = {
    schema.ObjectSpec: ("id",),
    schema.LayerSpec: (
        *("id", "type", "width", "height", "startx", "starty", "encoding", "compression"),
    ),
    schema.TilesetSpec: ("firstgid", "type", "version", "tiledversion"),
    schema.MapSpec: ("type", "version", "tiledversion", "nextobjectid", "nextlayerid"),
}
_OWN_GROUPS = {
    "map": ("tilesets", "layers"),
    "group": ("layers",),
    "objectgroup": ("objects",),
    "tilelayer": ("chunks",),
}
_ELEMENT = re.compile(r"(<[^!?\s>]+>)(?: \d+)?")
_AMONG_PROPERTIES = "among properties "
_STRAY = "stray "


def aspects_of(node: Node, spec: schema.Part) -> Aspects:
    """All but its properties, and the layers, objects, tilesets or tiles that it holds."""
    spellings = node.spellings()
    apart = {"properties", "propertytypes", *_LEFT_OUT[type(spec)]}
    apart.update(*_SPELLED_AS.get(type(spec), {}).values())
    if isinstance(spec, schema.MapSpec) and not spec.infinite:
        apart |= {"width", "height"}
    aspects = _plain(node, {name: text for name, text in spellings.items() if name not in apart})
    if not getattr(spec, "template", ""):  # or else a default is one that overrides
        defaults = _NUMBERS | _WORDS
        aspects = {name: value for name, value in aspects.items() if value != defaults.get(name)}
    if (wrapper := node.inner("properties")) and not isinstance(node, JsonNode):
        among = _plain(wrapper, wrapper.spellings())
        aspects |= {_AMONG_PROPERTIES + name: value for name, value in among.items()}
    return aspects | dict(_composite(spellings, spec)) | dict(_strays(node, spec))


def _plain(node: Node, spellings: dict[str, str]) -> Aspects:
    aspects: Aspects = {}
    for name, spelling in spellings.items():
        if isinstance(node, JsonNode) or not name.startswith("<"):
            if (value := value_of(node, spelling)) is not None:
                aspects[name] = _known(name, value)
        else:
            aspect = _aspect_for(name)
            aspects[aspect] = aspects.get(aspect, ()) + outline(spelling)
    return aspects


def _aspect_for(name: str) -> str:
    element = _ELEMENT.fullmatch(name)
    return element[1] if element else name.replace("\r\n", "\n")


def _known(name: str, value: object) -> object:
    """Only what we know to be a number or a colour is read as one."""
    if name in _COLOURS:
        return f"#{str(value).lower().removeprefix('#')}" if value else None
    if name in _NUMBERS or name == "gid":
        with suppress(ValueError):
            return float({"true": "1", "false": "0"}.get(text := str(value).lower(), text))
    return value


def _composite(spellings: dict[str, str], spec: schema.Part) -> Iterator[tuple[str, object]]:
    def odd(tag: str) -> Hashable:
        """A text's settings are all in its shape."""
        return oddities(spellings[f"<{tag}>"]) if f"<{tag}>" in spellings and tag != "text" else ()

    if isinstance(spec, schema.ObjectSpec):
        yield "place", (spec.x, spec.y)
        yield "class", spec.class_name
        yield "shape", (shape_of(spec), odd(spec.shape))
    elif isinstance(spec, schema.Pictured) and spec.has_picture:
        size = (spec.imagewidth, spec.imageheight) if isinstance(spec, schema.TilesetSpec) else ()
        key = _known("color", spec.transparentcolor)
        yield "picture", (spec.image, size, key, spec.imagedata.strip(), odd("image"))


def shape_of(spec: schema.ObjectSpec) -> tuple[str, Hashable]:
    """Its name, with its points or its text's settings."""
    detail = getattr(spec, spec.shape, None)
    if spec.shape == "text" and isinstance(detail, dict):
        settings = (
            (name, int(each) if isinstance(each, bool) else each) for name, each in detail.items()
        )
        return spec.shape, frozenset((name, str(each)) for name, each in settings)
    with suppress(ValueError, TypeError, AttributeError):
        if isinstance(detail, str):
            return spec.shape, tuple(tuple(map(float, pair.split(","))) for pair in detail.split())
        if isinstance(detail, list):
            points = ([value for _, value in sorted(point.items())] for point in detail)
            return spec.shape, tuple(tuple(map(float, point)) for point in points)
    return spec.shape, str(detail)


def _strays(node: Node, spec: schema.Part) -> Iterator[tuple[str, object]]:
    """What has one of Tiled's names in a place where Tiled doesn't read it."""
    sort = spec.type if isinstance(spec, schema.LayerSpec) else schema.tiled_name(type(spec))
    for group in get_args(Group):
        is_stray = group not in ("properties", *_OWN_GROUPS.get(sort, ()))
        if is_stray and (children := node.children(group)):
            yield _STRAY + group, tuple(_whole(node, child.text) for child in children)
    if sort != "tilelayer" and (data := _data_of(node)):
        yield f"{_STRAY}data", _whole(node, data)


def _whole(node: Node, spelling: str) -> object:
    return value_of(node, spelling) if isinstance(node, JsonNode) else outline(spelling)


def _data_of(node: Node) -> str:
    return node.data if isinstance(node, JsonNode) else str(node.inner("data") or "")


def unlike_aspects(one: Aspects, other: Aspects) -> list[str]:
    return [name for name in {**one, **other} if one.get(name) != other.get(name)]


def own_name(aspect: str) -> str:
    """As the file has it."""
    return aspect.removeprefix(_AMONG_PROPERTIES).removeprefix(_STRAY)


def with_aspect(node: Node, aspect: str, source: Node, spec: schema.Part) -> Node:
    """With one aspect just as another version of it spells that."""
    name = own_name(aspect)
    if aspect.startswith(_AMONG_PROPERTIES):
        blank = type(node)(Span.of("<properties/>"), node.style, node.margin + node.style.indent)
        wrapper = _respelled(node.inner("properties") or blank, {name}, source.inner("properties"))
        return node.with_inner("properties", wrapper)
    if aspect == f"{_STRAY}data":
        if isinstance(node, JsonNode):
            return node.with_data(source.data)
        return node.with_inner("data", source.inner("data"))
    for group in get_args(Group):
        if aspect == _STRAY + group:
            return node.with_children(group, source.children(group))
    names = {*_SPELLED_AS.get(type(spec), {}).get(aspect, (aspect,))}
    if isinstance(spec, schema.TilesetSpec) and aspect in ("tiles", "<tile>"):
        names.update(_COUNTS)
    return _respelled(node, names, source)


def _respelled(node: Node, names: set[str], source: Node | None) -> Node:
    def within(holder: Node | None) -> dict[str, str]:
        spellings = holder.spellings() if holder else {}
        return {name: text for name, text in spellings.items() if _aspect_for(name) in names}

    old, new = within(node), within(source)
    gone = dict.fromkeys(name for name in reversed(old) if name not in new)
    changed = {
        name: text
        for name, text in new.items()
        if name.startswith("<")
        or name not in old
        or _known(name, value_of(node, text)) != _known(name, value_of(node, old[name]))
    }
    return node.with_spellings({**gone, **changed})
