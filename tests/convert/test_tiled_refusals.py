import base64
import random
import struct
import tracemalloc
import zlib
from compression import zstd
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.convert.maps import ANIMATION, layer, objects, tileset, write_map
from tui_editor.cli.main import main
from tui_editor.core import load_stage


def cells(data, size=4):
    return f'<layer name="ground" width="{size}" height="{size}">{data}</layer>'


@pytest.mark.parametrize(
    ("body", "attributes", "message"),
    [
        ("", {"orientation": "isometric"}, "map.tmx: this map is isometric; only orthogonal"),
        ("", {"orientation": "hexagonal"}, "hexagonal"),
        ("", {"tilewidth": 0}, "map.tmx: tilewidth: expected int >= 1"),
        ("", {"backgroundcolor": "teal"}, "backgroundcolor: expected a colour"),
        ("", {"width": 5000}, "over the limit of 16,384 a side; cut map.tmx up with --screen"),
        (layer(1), {"width": 4000, "height": 4000}, "over the limit of 64,000,000"),
        ("<layer>", {}, "map.tmx: line 4, column 3: broken XML: mismatched tag"),
        ("<group>" * 200, {}, "nested over the limit"),
        (objects('x="left"'), {}, "layers[0].objects[0].x: expected float"),
        (objects('x="nan"'), {}, "layers[0].objects[0].x"),
        (objects('template="gone.tx"'), {}, "needs gone.tx, which is not there"),
        (objects('template="map.tmx"'), {}, "expected a Tiled template, not 'map'"),
        (objects('gid="1" width="9000" height="9000"'), {}, "81,000,000 pixels is over the limit"),
        (objects('width="1" height="1" x="3e9"'), {}, "numbers run from"),
        (cells('<data encoding="csv">1,2</data>'), {}, "'ground': expected 4×4 tiles, found 2"),
        (cells('<data encoding="csv">1,x</data>'), {}, "tile 2: expected a gid"),
        (cells('<data encoding="base64" compression="zlib">AAAA</data>'), {}, "data is damaged"),
        (cells('<data encoding="base64" compression="lz4">AAAA</data>'), {}, "compression 'lz4'"),
        (cells('<data encoding="csv">1</data>', 9000), {}, "over the limit of 256 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_map_is_refused_by_place_and_cause(refusal, body, attributes, message):
    assert message in refusal(write_map(body, **attributes), "out")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map a="&b;"/>', "XML entities"),
        ("", "odd.json: the file is empty"),
        ("map", "line 1, column 1: not Tiled's XML or JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "a package"}', "not a Tiled map"),
        ('{"type": "world", "maps": []}', "has no maps"),
        ('{"maps": [{"fileName": "odd.json"}]}', "not a Tiled map"),
        ('{"patterns": [{"regexp": "[[:word:]]"}]}', "can't be read"),
        ('{"patterns": [{"regexp": "odd"}]}', "must capture two numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_other_files_are_refused(refusal, text, message):
    Path("odd.json").write_text(text)
    assert message in refusal("odd.json", "out")


@pytest.mark.parametrize(("method", "pack"), [("zlib", zlib.compress), ("zstd", zstd.compress)])
def test_tile_data_is_unpacked_no_further_than_its_layer(refusal, method, pack):
    text = base64.b64encode(pack(bytes(20_000_000))).decode()
    source = write_map(cells(f'<data encoding="base64" compression="{method}">{text}</data>'))
    refusal(source, "out")  # once first, so that imports aren't measured
    tracemalloc.start()
    message = refusal(source, "out")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "expected 4×4 tiles, found more" in message
    assert peak < 5_000_000


def test_a_tileset_picture_that_is_missing_or_too_large(refusal):
    source = write_map(layer(1))
    data = Path("tiles.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 9000, 9000) + data[24:29]
    Path("tiles.png").write_bytes(data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:])
    assert "tiles.png: 81,000,000 pixels is over the limit" in refusal(source, "out")
    Path("tiles.png").unlink()
    assert refusal(source, "out").endswith("layer 'tiles': needs tiles.png, which is not there")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_map_in_another_encoding_than_it_states(refusal, encoding):
    source = write_map(objects('name="café"'))
    source.write_text(source.read_text(), encoding)
    assert refusal(source, "out").endswith("not UTF-8 text; save it as UTF-8")


def test_options_that_cannot_work(refusal):
    source = write_map(layer(1))
    Path("notes").write_text("mine")
    assert "16×16 screens of 1×1, and a stage has 144" in refusal(source, "out", "--screen", "1x1")
    assert "a size in pixels" in refusal(source, "out", "--screen", "3")
    assert "--tick doesn't apply" in refusal(source, "out", "--tick", "0")
    assert "import it first" in refusal(source, "out.world")
    assert "a stage is a folder" in refusal(source, "notes", "--force")


def test_any_value_anywhere_imports_or_is_refused():
    things = objects('gid="4" x="1" y="9" width="8" height="4" rotation="30" name="n"', 'width="2"')
    source = write_map(
        layer(1, 4, attributes='opacity="1" offsetx="0"'), things, tiles=tileset(ANIMATION)
    )
    parts, chance = source.read_text().split('"'), random.Random(1)
    values = ["", "0", "-3", "0.001", "1e99", "2147483648", "4294967295", "x", "&#10;", "../"]
    for attempt in range(150):
        changed = list(parts)
        changed[chance.randrange(1, len(parts), 2)] = chance.choice(values)
        source.write_text('"'.join(changed))
        arguments = ["convert", str(source), f"out{attempt}"]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        if result.exit_code:
            assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
        else:
            stage = load_stage(f"out{attempt}")
            assert not any(stage.directory[number].problem for number in stage.manifest.objects)
