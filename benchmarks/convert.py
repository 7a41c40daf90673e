"""`convert`, small and large, and beside Tiled's own programs: `python -m benchmarks.convert`.

Each figure is a whole process: the least CPU time of three runs, and its peak memory. Rows on
public maps need TUI_EDITOR_CORPUS, and the Tiled column needs `tiled` and `tmxrasterizer`.
"""

import base64
import contextlib
import os
import shutil
import struct
import tempfile
import zlib
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.processes import TUI_EDITOR, measured
from tui_editor.core import save
from tui_editor.core.base.blob import Blob
from tui_editor.core.graphics.image_files import encode_png
from tui_editor.core.stage.changes.manifest_edits import new_stage, with_objects
from tui_editor.core.stage.model.screen import Placed, Screen

SAMPLES = Path(__file__).resolve().parent.parent / "sample_levels"
PUBLIC_MAPS = (
    "rs-tiled/tiled_flipped.tmx",
    "rs-tiled/tiled_csv.tmx",
    "sticker-knight/map/sandbox.tmx",
)
CORPUS = os.environ.get("TUI_EDITOR_CORPUS") and Path(os.environ["TUI_EDITOR_CORPUS"]).resolve()


def ours(*arguments, status=0):
    used = measured(*TUI_EDITOR, "convert", "--force", *arguments, statuses=[status])
    return f"{used.cpu:.2f} s, {used.megabytes:.0f} MB"


def theirs(source):
    if not (shutil.which("tiled") and shutil.which("tmxrasterizer")):
        return ""
    export = measured("tiled", "--export-map", "--detach-templates", "tmx", source, "theirs.tmx")
    picture = measured("tmxrasterizer", "theirs.tmx", "theirs.png")
    return f"{export[0] + picture[0]:.2f} s, {max(export[1], picture[1]):.0f} MB"


def blocks(size, seed):
    """Pixel art of a kind: random colours, four pixels a side."""
    small = (size[0] // 4, size[1] // 4)
    image = Image.frombytes("RGB", small, Random(seed).randbytes(3 * small[0] * small[1]))
    return image.quantize(32).convert("RGB").resize(size, Image.Resampling.NEAREST)


def write_map(name, side, packed_layers, objects="", cell=16):
    layers = "".join(
        f'<layer width="{side}" height="{side}"><data encoding="base64" compression="zlib">'
        f"{base64.b64encode(packed).decode()}</data></layer>"
        for packed in packed_layers
    )
    blocks((128, 128), 0).save("tiles.png")
    Path(name).write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="{cell}" '
        f'tileheight="{cell}"><tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">'
        f'<image source="tiles.png"/></tileset>{layers}<objectgroup>{objects}</objectgroup></map>'
    )
    return name


def random_map(side):
    """Two full tile layers, and a tile object for every 25 cells."""
    chance, cells = Random(side), side * side
    gids = (chance.choices(range(1, 65), k=cells) for _ in range(2))
    objects = "".join(
        f'<object gid="{chance.randint(1, 64)}" width="16" height="16" '
        f'x="{chance.randrange(16 * side)}" y="{chance.randrange(16 * side)}"/>'
        for _ in range(cells // 25)
    )
    layers = [zlib.compress(struct.pack(f"<{cells}I", *layer)) for layer in gids]
    return write_map(f"map{side}.tmx", side, layers, objects)


def write_full_stage(path):
    """144 screens of 1,000 drifting objects."""
    entry = {"art": "art.png", "frame": [8, 8], "hold": 4, "drift": [1, 0], "period": 64}
    stage = with_objects(new_stage("Full"), {n: {"name": f"o{n}", **entry} for n in range(1, 9)})
    stage, chance = (
        stage.with_files({"art.png": Blob.of(encode_png(blocks((32, 8), 1)))}),
        Random(2),
    )
    for number in range(1, 145):
        rows = (Placed(*(chance.randrange(1, top) for top in (9, 320, 180))) for _ in range(1000))
        stage = stage.with_screen(number, Screen((), tuple(rows)))
    save(stage, path)


def import_rows():
    if CORPUS:
        for path in (CORPUS / "tiled" / name for name in PUBLIC_MAPS):
            yield f"import `{path.name}`", ours(path, "imported"), theirs(path)
    for side in (125, 250, 500):
        source = random_map(side)
        label = f"import {side}×{side} cells, 2 layers, {side * side // 25:,} objects"
        yield label, ours(source, "imported"), theirs(source)
    yield "the last, cut into 144 screens", ours(source, "imported", "--screen", "672x672"), ""


def export_rows():
    write_full_stage("full")
    for label, stage in (
        ("`prison`", SAMPLES / "prison"),
        ("144 screens of 1,000 objects", "full"),
    ):
        yield f"{label}: one screen as PNG", ours(stage, "out.png", "--screen", 1), ""
        yield f"{label}: one screen as GIF", ours(stage, "out.gif", "--screen", 1), ""
        yield f"{label}: as PNG", ours(stage, "out.png"), ""
        yield f"{label}: as JSON", ours(stage, "out.json"), ""
        yield f"{label}: as a Tiled world", ours(stage, "out.world"), ""
        yield f"{label}: that world back", ours("out.world", f"{Path(stage).name}-back"), ""
    for name in ("classic.bricks", "castle.bricks"):
        yield f"`{name}` as PNG", ours(SAMPLES / name, "out.png"), ""


def refusal_rows():
    packer = zlib.compressobj()
    bomb = b"".join(packer.compress(bytes(1 << 20)) for _ in range(300)) + packer.flush()
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    Path("entities.tmx").write_text(f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]><map a="&e10;"/>')
    huge = '<object gid="1" width="9000" height="9000"/>'
    for label, source in (
        ("300 MiB of tiles, declared", write_map("declared.tmx", 8869, [bomb])),
        ("300 MiB of tiles, undeclared", write_map("undeclared.tmx", 10, [bomb])),
        ("300 MiB of tiles, declared as 244", write_map("less.tmx", 8000, [bomb], cell=1)),
        (
            "70,000 objects on a screen",
            write_map("crowd.tmx", 10, [], '<object gid="1"/>' * 70_000),
        ),
        ("an object of 81 million pixels", write_map("huge.tmx", 10, [], huge)),
        ("an XML entity bomb", "entities.tmx"),
    ):
        yield f"refuse {label}", ours(source, "refused", status=2), ""


def main():
    print("| job | `convert` | `tiled --export-map` + `tmxrasterizer` |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for rows in (import_rows, export_rows, refusal_rows):
            for row in rows():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
