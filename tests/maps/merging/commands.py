"""Random editing of a map through the real commands, following who each layer and object is."""

from contextlib import suppress

from PIL import Image

from tui_editor.core.base.errors import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.command import quoted

from .plain_maps import TAGS, read
from .raw_edits import CLASSES, TILE_COUNTS

DIRECTION = ("left", "right", "up", "down")
STACKING = ("raise", "lower", "front", "back")
WORDS = {
    "direction": DIRECTION,
    "stacking": STACKING,
    "class": CLASSES,
    "shape": ("rectangle", "ellipse", "point", "polygon", "text"),
    "name": ("gate", "key", "leaves", "cave"),
    "key": ("patrol", "hp"),
    "holder": ("", "", "--map", "--layer"),
    "n": (1, 2, 3),
    "gid": (0, 1, 2, 18),
}
# Each is one edit. A word in braces is chosen at random.
RECIPES = """
    {pick}; move {direction}
    {pick}; nudge {direction}; repeat
    {pick}; move-by {n} 16
    {pick}; move-to {xy}
    {pick}; select-same; move {direction}
    {pick}; snap
    {pick}; select-same; align left
    select-all; distribute across
    {pick}; stack {stacking}
    {pick}; edge left -{n}
    {pick}; size 2{n} 16
    {pick}; rotate 9{n}
    {pick}; flip
    {polygon}; flip --vertical
    {pick}; name {name}
    {pick}; class {class}
    {pick}; object-visible off
    {pick}; to-layer {objects}
    {pick}; set {key} {n} {holder}
    {pick}; set-as object target {id}
    {pick}; set hp 5; unset hp
    {pick}; unset {key}
    {pick}; delete
    {pick}; delete; undo
    {pick}; delete; undo; redo
    {pick}; cut; paste {xy}
    {pick}; copy; paste {xy}
    {pick}; duplicate {xy}
    {pick}; duplicate; go {direction}; land
    {polygon}; point 2 {xy}
    {polygon}; point-add 1; point-remove 1
    {polygon}; pick-point 1; nudge-point {direction}; move-point {direction}
    layer {objects}; place {class} {xy}
    layer {objects}; place {shape} {xy}
    layer {objects}; place text {xy}; text {name}
    layer {objects}; cursor {xy}; row {class} {n}
    layer {objects}; box {xy} 16 16
    layer {objects}; cursor {xy}; draw-box; go {direction}; draw-box
    layer {objects}; cursor {xy}; draw-box; go {direction}; confirm
    {pick}; draw-order index
    tile {tiles} {cell} {gid}
    layer {tiles}; brush {n}; paint {cell}
    layer {tiles}; brush {n}; cell {cell}; pen; go {direction}; pen
    layer {tiles}; brush {n}; cell {cell}; rectangle {n} 2
    layer {tiles}; brush {n}; fill {cell}
    layer {tiles}; eraser; fill {cell}
    layer {tiles}; replace {gid} 3
    layer {tiles}; select-tiles {cell} 4 3; turn right
    layer {tiles}; select-tiles {cell} 4 3; cut; cell {cell}; paste
    layer {tiles}; brush {n}; mouse press 3{n} 10; mouse drag 40 1{n}; mouse release 40 12
    add-tileset {tileset}; layer {tiles}; paint {cell}
    layer {layer}; add-layer tiles {name}; brush 2; paint {cell}
    layer {layer}; add-layer objects {name}; place {class} {xy}
    layer {layer}; rename-layer {name}
    layer {layer}; stack-layer {stacking}
    layer-visible off {layer}
    layer-locked on {layer}
    remove-layer {layer}
"""
COMMAND_EDITS = [line.strip() for line in RECIPES.strip().splitlines()]
_REARRANGING = ("stack", "to-layer", "stack-layer")


def write_tilesets(folder):
    for name, count in TILE_COUNTS.items():
        Image.new("RGB", (16 * count, 16)).save(folder / f"{name}.png")
        (folder / name).write_text(
            f'<tileset name="{name[:-4]}" tilewidth="16" tileheight="16">'
            f'<image source="{name}.png" width="{16 * count}" height="16"/></tileset>'
        )


class Blanks:
    """Fills a recipe in. One that finds nothing to work on raises IndexError."""

    def __init__(self, chance, whole, folder):
        self._chance, self._map, self._folder = chance, whole, folder

    def __getitem__(self, blank):
        choice, objects = self._chance.choice, self._map.all("object")
        if blank in WORDS:
            return choice(WORDS[blank])
        if blank == "tileset":
            unused = [name for name in TILE_COUNTS if name not in self._map.tilesets]
            return quoted(str(self._folder / choice(unused)))
        if blank in ("pick", "polygon"):
            able = [each for each in objects if blank == "pick" or blank in each.fields]
            return f"pick object {objects.index(choice(able)) + 1}"
        if blank == "id":
            return choice([each.id for each in objects if each.id])
        if blank in ("cell", "xy"):
            scale = 1 if blank == "cell" else 16
            return " ".join(str(scale * choice(range(side))) for side in self._map.size)
        sorts = {"tiles": ["tilelayer"], "objects": ["objectgroup"], "layer": TAGS}[blank]
        return f"#{self._map.all(*TAGS).index(choice(self._map.all(*sorts))) + 1}"


def edited(chance, recipe, whole, data, folder, changers):
    """The map and its file after a recipe, which stops at the first line that is refused."""
    lines = recipe.format_map(Blanks(chance, whole, folder)).split("; ")
    path = folder / ("map.tmj" if whole.is_json else "map.tmx")
    path.write_bytes(data)
    workspace = new_workspace()
    tab, past, was_cut = workspace.open(path), {data: whole}, []
    with suppress(EditorError):
        for line in lines:
            workspace.execute(line)
            command, now = line.split()[0], tab.draft.files()[""].data
            if now != data:
                changers.add(command)
                if command not in ("undo", "redo"):
                    past[now] = _followed(whole, read(now), command, was_cut, chance)
                whole, data = past[now], now
    workspace.put_away()
    return whole, data


def _followed(old, new, command, was_cut, chance):
    """A command either changes things where they are in the file, or rearranges whole things."""
    new.name, new.origin, new.style = old.name, old.origin, old.style
    for sorts in (TAGS, ["object"]):
        before, after = old.all(*sorts), new.all(*sorts)
        is_rearranged = command in _REARRANGING and (command == "stack-layer" or sorts is not TAGS)
        if len(before) == len(after) and not is_rearranged:
            for was, now in zip(before, after, strict=True):
                now.name = was.name
            continue
        for now in after:
            deep = (was for was in before if _looks(was, True) == _looks(now, True))
            alike = (was for was in before if _looks(was, False) == _looks(now, False))
            is_new = len(after) > len(old.all(*sorts)) and not (now.children or now.cells)
            if was := next(deep, None) or (None if is_new else next(alike, None)):
                before.remove(was)
                now.name = was.name
            elif command == "to-layer":  # which keeps its place, whatever the layers' offsets
                raise AssertionError("an object changed on its way to another layer")
            else:
                now.name = was_cut.pop(0) if was_cut else ("made", chance.random())
        if command == "cut":
            was_cut += [was.name for was in before]
    return new


def _looks(thing, is_deep):
    inside = [_looks(child, True) for child in thing.children] if is_deep else None
    return thing.sort, thing.id, thing.fields, thing.properties, thing.notes, thing.cells, inside
