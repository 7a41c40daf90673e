"""Small maps to paint on. A layer is written as rows of gids, as in `12. ..3`, where `.` is 0."""

from PIL import Image

from tui_editor.core.maps.document import MapDocument

SHEET = """<tileset firstgid="1" name="nine" tilewidth="8" tileheight="8">
  <image source="nine.png" width="24" height="24"/>
 </tileset>"""


def layer(rows, name="ground", more=""):
    rows = rows.replace(".", "0").split()
    size, cells = f'width="{len(rows[0])}" height="{len(rows)}"', ",\n".join(map(",".join, rows))
    return f'<layer name="{name}" {size} {more}><data encoding="csv">\n{cells}\n</data></layer>'


def small_map(folder, *layers, size=(5, 3), tilesets=SHEET, more="", name="small.tmx"):
    """Its tileset has three rows of three tiles, each of one colour."""
    sheet = Image.new("RGB", (3, 3))
    sheet.putdata([colour_of(gid) for gid in range(1, 10)])
    sheet.resize((24, 24), Image.Resampling.NEAREST).save(folder / "nine.png")
    (folder / name).write_text(
        f'<map orientation="orthogonal" width="{size[0]}" height="{size[1]}" tilewidth="8" '
        f'tileheight="8" {more}>\n {tilesets}\n {"".join(layers)}\n</map>\n'
    )
    return folder / name


def colour_of(gid):
    return 25 * gid, 255 - 25 * gid, 100 * (gid % 3)


def read(path):
    return MapDocument.decode(path.read_bytes())


def rows_of(document, index=0):
    tiles, (left, top, width, height) = document.layers[index].tiles, document.cells
    return " ".join(
        "".join(str(tiles.at(x, y) & 0xFFFFFF or ".") for x in range(left, left + width))
        for y in range(top, top + height)
    )


def unlike_cells(old, new):
    """Both gids of each cell where two layers' tiles differ."""
    areas = {chunk.area for chunk in set(old.chunks) ^ set(new.chunks)}
    rows = [(area.x, y, area.width) for area in areas for y in range(area.y, area.bottom)]
    return {
        (x, y): (old.at(x, y), new.at(x, y))
        for left, y, width in rows
        if old.row(left, y, width) != new.row(left, y, width)
        for x in range(left, left + width)
        if old.at(x, y) != new.at(x, y)
    }


def script(*lines):
    return [word for line in lines for word in ("-c", line)]
