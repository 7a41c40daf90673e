"""How quickly input past each limit is refused: `python -m benchmarks.limits`."""

import base64
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

import msgpack

from benchmarks.make_stage import make_stage
from benchmarks.processes import TUI_EDITOR, measured

MIB = 1 << 20
HEAD = 'format = 1\nname = "Past"\nscreen = [96, 64]\n'
ART = HEAD + '[objects.1]\nname = "a"\nart = "art/a"\n'


def png(side):
    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((side // 8 + 1) * side))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels)


def gif(side, frames):
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\2\2D\1\0"
    return b"GIF89a" + struct.pack("<HH3B", side, side, 0, 0, 0) + frame * frames + b";"


def tiled_map(side):
    data = base64.b64encode(zlib.compress(bytes(4 * side * side))).decode()
    size = f'width="{side}" height="{side}"'
    return (
        f'<map orientation="orthogonal" {size} tilewidth="1" tileheight="1"><layer {size}>'
        f'<data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )


def cases():
    """Each limit, and the files of a stage's folder that pass it. The first is the one to open."""
    types = "".join(f'[objects.{n}]\nname = "o{n}"\nart = "a.png"\n' for n in range(65_536))
    rows = [[1, 2, 3, 4]] * 65_536
    yield "board, side 255", {"a.bricks": b"\1\0\0\xff" + bytes(2 * 255 * 255)}
    yield "board, 300 MiB", {"a.bricks": b"\1" + bytes(300 * MIB)}
    yield "65,536 objects", {"levels/001.lvl": msgpack.packb([[], len(rows), rows])}
    yield "1.6 million boxes", {"levels/001.lvl": msgpack.packb([rows * 25])}
    yield "level file, 300 MiB", {"levels/001.lvl": bytes(300 * MIB)}
    yield "screen, 16,385 wide", {"stage.toml": HEAD.replace("96", "16385")}
    yield "65,536 types", {"stage.toml": HEAD + types}
    yield "period of 1,000,001", {"stage.toml": ART + "period = 1_000_001"}
    yield "PNG, 400 million pixels", {"stage.toml": ART, "art/a": png(20_000)}
    yield "GIF, 65 frames of 1,000×1,000", {"stage.toml": ART, "art/a": gif(1000, 65)}
    yield "GIF, a million frames", {"stage.toml": ART, "art/a": gif(1, 10**6)}
    ragged = "[frame]\n" + "." * 9000 + "\n." * 9000
    yield "text art, 81 million pixels", {"stage.toml": ART, "art/a": ragged}
    yield "map, 324 MB unpacked", {"a.tmx": tiled_map(9000)}


def main():
    print("| past a limit | refused in (target: 1 s, 200 MB) |\n|---|---|")
    for label, files in cases():
        with tempfile.TemporaryDirectory() as folder:
            make_stage(stage := Path(folder, "stage"), 1)
            for name, data in files.items():
                (stage / name).write_bytes(data.encode() if isinstance(data, str) else data)
            first = stage / next(iter(files))
            words = (
                ["convert", first, Path(folder, "out")] if "a.tmx" in files else ["check", first]
            )
            done = subprocess.run([*TUI_EDITOR, *words], capture_output=True, text=True)
            said = done.stdout + done.stderr
            assert "limit" in said or "<=" in said, said
            used = measured(*TUI_EDITOR, *words, statuses=(1, 2))
            print(f"| {label} | {used.wall:.2f} s, {used.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
