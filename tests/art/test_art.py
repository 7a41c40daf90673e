import struct
import zlib

import pytest
from PIL import Image

from tests.helpers.documents import CANDLE, MANIFEST, stage_folder
from tui_editor.core import EditorError, FormatError, edit, load_stage
from tui_editor.core.art.images import decode_image
from tui_editor.core.art.text_art import decode_text_art

POWERS = "sprites/superpowers"


def sprite_named(root, name):
    stage = load_stage(root)
    return stage.directory[stage.manifest.number_of(name)]


@pytest.mark.parametrize(
    ("file", "tag", "holds"),
    [
        (f"{POWERS}/ninja-adventure/background-elements/flag.gif", "", (3,) * 4),
        (f"{POWERS}/ninja-adventure/background-elements/waterfall-middle.gif", "", (3,) * 5),
        (
            f"{POWERS}/prehistoric-platformer/background-elements/fire-meat-preview.gif",
            "",
            (6,) * 4,
        ),
        (f"{POWERS}/rpg-battle-system/monster/bat/idle.gif", "", (3,) * 5),
        ("sprites/apng/WithDefaultFrame.png", "", 4),
        ("sprites/apng/WithoutDefaultFrame.png", "", 4),
        ("sprites/aseprite/16x16Deliveryman.json", "", (30, 2, 3, 3, 3, 3)),
        ("sprites/aseprite/16x16Deliveryman.json", "idle", (30, 2)),
    ],
)
def test_public_sprites_have_their_frames_and_timing(corpus, tmp_path, file, tag, holds):
    root = stage_folder(tmp_path)
    edit(root, f"object-add {corpus / file} new {tag}")
    sprite = sprite_named(root, "new")
    assert (len(sprite.frames) if isinstance(holds, int) else sprite.holds) == holds


def test_a_strip_is_copied_in_and_cut_without_disturbing_other_art(tmp_path):
    root = stage_folder(tmp_path)
    for name, width in (("a", 12), ("b", 8)):
        Image.new("RGBA", (width, 4), "red").save(tmp_path / "strip.png")
        edit(root, f"object-add {tmp_path}/strip.png {name} 4x4")
    assert [len(sprite_named(root, name).frames) for name in "ab"] == [3, 2]
    with pytest.raises(EditorError, match="8×4 pixels doesn't divide into frames of 3×4"):
        edit(root, f"object-add {tmp_path}/strip.png c 3x4")


def test_an_aseprite_tag_is_picked_and_plays_in_its_direction(editor, tmp_path):
    root = stage_folder(tmp_path)
    Image.frombytes("L", (3, 1), bytes([0, 1, 2])).save(tmp_path / "s.png")
    frames = ",".join(f'{{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}' for x in range(3))
    tags = '[{"name": "t", "from": 0, "to": 2, "direction": "pingpong"}]'
    sheet = f'{{"frames": [{frames}], "meta": {{"image": "s.png", "frameTags": {tags}}}}}'
    (tmp_path / "s.json").write_text(sheet)
    editor(root).command(f"object-add {tmp_path}/s.json").until("Tags of").press("\r", "ctrl+s")
    frames = sprite_named(root, "s-t").frames
    assert [frame.getpixel((0, 0))[0] for frame in frames] == [0, 1, 2, 1]


def test_text_art_reads_as_people_save_it():
    messy = "\ufeffMy candle\n\n" + CANDLE.replace("[frame]", "\n[ Frame ]  ").replace(" = ", " ")
    assert decode_text_art(messy.replace("\n", "\r\n").encode()) == decode_text_art(CANDLE.encode())
    with pytest.raises(FormatError, match="line 6, column 2: 'x' is not in the palette"):
        decode_text_art(CANDLE.replace("ww", "wx").encode())


def test_every_truncation_of_sample_art_loads_or_is_refused(samples):
    refused = 0
    for path in [
        samples / "prison/art" / name for name in ("bat.png", "brazier.gif", "candle.txt")
    ]:
        data, decode = path.read_bytes(), decode_text_art if path.suffix == ".txt" else decode_image
        for length in range(len(data)):
            try:
                assert decode(data[:length]).frames
            except FormatError:
                refused += 1
    assert refused > 300


def test_a_huge_picture_is_refused_from_its_header():
    header = b"IHDR" + struct.pack(">IIBBBBB", 9000, 9000, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + zlib.crc32(header).to_bytes(4)
    with pytest.raises(FormatError, match="over the limit of 64,000,000"):
        decode_image(png)
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\2\2D\1\0"
    with pytest.raises(FormatError, match="65,536 frames is over the limit"):
        decode_image(b"GIF89a" + struct.pack("<HH3B", 1, 1, 0, 0, 0) + frame * 70_000)
    with pytest.raises(FormatError, match="over the limit of 250,000 lines"):
        decode_text_art(b"[frame]\n" + b".\n" * 250_000)


def test_missing_art_is_a_placeholder_that_is_named(editor, cli, tmp_path):
    root = stage_folder(
        tmp_path, MANIFEST.replace("candle.txt", "candel.txt", 1), s1=[[], 1, [[1, 0, 0]]]
    )
    assert "candel.txt: no such file; did you mean 'art/candle.txt'?" in cli("check", root).stdout
    assert "(no art)" in editor(root, size=(120, 40)).text


def test_a_link_out_of_the_stage_is_refused(tmp_path):
    root = stage_folder(tmp_path)
    (root / "art").rename(tmp_path / "elsewhere")
    (root / "art").symlink_to(tmp_path / "elsewhere")
    assert "leaves the stage's folder" in load_stage(root).directory[1].problem


def test_names_match_however_their_accents_are_encoded(tmp_path):
    root = stage_folder(tmp_path, MANIFEST.replace("candle", "caf\xe9"))
    (root / "art/candle.txt").rename(root / "art/cafe\u0301.txt")
    assert edit(root, "place cafe\u0301 1 2") == ["Placed caf\xe9 at 1,2"]
    assert not load_stage(root).directory[1].problem


def test_art_files_of_one_name_get_names_that_two_branches_cannot_share(tmp_path):
    names = []
    for branch, colour in (("ours", "red"), ("theirs", "blue")):
        root = stage_folder(tmp_path / branch)
        Image.new("RGB", (2, 2), colour).save(tmp_path / "sheet.png")
        edit(root, f"object-add {tmp_path}/sheet.png a", f"object-add {tmp_path}/sheet.png b")
        names += [path.name for path in (root / "art").glob("sheet*.png")]
    assert len(set(names)) == len(names) == 2


def test_what_art_leaves_out_is_told(cli, tmp_path):
    root, frames = stage_folder(tmp_path), [Image.new("RGB", (2, 2), c) for c in ("red", "blue")]
    for name in ("once.gif", "moving.png"):
        frames[0].save(tmp_path / name, save_all=True, append_images=frames[1:], duration=100)
    added = cli("edit", root, "-c", f"object-add {tmp_path}/once.gif").output
    (note,) = sprite_named(root, "once").notes
    assert note in added
    assert note in cli("check", root).output
    assert "first frame" in cli("edit", root, "-c", f"backdrop {tmp_path}/moving.png").output
