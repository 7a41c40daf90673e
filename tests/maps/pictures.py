"""For tests of how maps look. They write small maps into the current folder."""

from pathlib import Path

import pytest
from PIL import Image

from tests.maps.small_maps import read
from tui_editor.core.documents.origin import Origin
from tui_editor.core.maps.render.map_image import render_map

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4
CLEAR, CROSS = (0, 0, 0, 0), (255, 0, 255, 255)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loaded(path):
    return read(Path(path))._replace(origin=Origin(home=Path(path).absolute()))


def picture_of(path, **options):
    return render_map(loaded(path), **options)


def plain_tiles(side=4, inner=""):
    """Gids 1 to 4 are all red, green, blue and white."""
    sheet = Image.new("RGBA", (4 * side, side))
    for number, colour in enumerate((RED, GREEN, BLUE, WHITE)):
        sheet.paste(colour, (number * side, 0, (number + 1) * side, side))
    sheet.save("tiles.png")
    size = f'tilewidth="{side}" tileheight="{side}"'
    image = f'<image source="tiles.png" width="{4 * side}" height="{side}"/>'
    return f'<tileset firstgid="1" name="tiles" {size}>{image}{inner}</tileset>'


def rows_layer(rows, attributes='name="tiles"'):
    cells = ",".join(str(gid) for row in rows for gid in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer {size} {attributes}><data encoding="csv">{cells}</data></layer>'


def chunks_layer(chunks):
    """By their corners, each 16×16 of one gid."""
    inner = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">{",".join([str(gid)] * 256)}</chunk>'
        for (x, y), gid in chunks.items()
    )
    return f'<layer name="tiles"><data encoding="csv">{inner}</data></layer>'


def colours_in(image):
    return {colour for _, colour in image.getcolors(2**24)}
