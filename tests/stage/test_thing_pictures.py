"""How flips, the kinds of box and labels are drawn."""

import msgpack
import pytest
from PIL import Image, ImageOps

from tests.helpers.documents import MANIFEST, stage_folder
from tests.helpers.pixels import is_right, pixel_art
from tui_editor.core import load_stage, render_screen

MIRRORS = {
    "x": ImageOps.mirror,
    "y": ImageOps.flip,
    "xy": lambda image: ImageOps.flip(ImageOps.mirror(image)),
}
ARTFUL = MANIFEST + '[objects.3]\nname = "statue"\nart = "art/statue.png"\nframe = [9, 7]\n'
FRAMES = [pixel_art((9, 7), seed, clear_share=0.3) for seed in (1, 2)]


def statue_stage(folder, frames, data):
    root = stage_folder(folder, ARTFUL + "hold = 1\n", s1=[[], 1, [[3, 10, 11, 0, data]]])
    strip = Image.new("RGBA", (18, 7))
    for index, frame in enumerate(frames):
        strip.paste(frame, (9 * index, 0))
    strip.save(root / "art/statue.png")
    return root


def twins(folder, flip):
    """A stage with a flipped object, and one whose art is drawn the other way."""
    mirrored = list(map(MIRRORS[flip], FRAMES))
    return statue_stage(folder / "a", FRAMES, {"flip": flip}), statue_stage(
        folder / "b", mirrored, {}
    )


@pytest.mark.parametrize("flip", MIRRORS)
def test_a_flipped_object_is_its_art_mirrored_frame_by_frame(tmp_path, flip, cli):
    flipped, redrawn = twins(tmp_path, flip)
    for tick in (0, 1):
        pictures = [render_screen(load_stage(root), 1, tick) for root in (flipped, redrawn)]
        assert pictures[0] == pictures[1]
    for suffix in ("png", "gif"):
        files = [root.parent / f"screen.{suffix}" for root in (flipped, redrawn)]
        for root, file in zip((flipped, redrawn), files, strict=True):
            cli("convert", root, file, "--screen", 1)
        assert files[0].read_bytes() == files[1].read_bytes()


def test_the_canvas_shows_a_flip_in_cells(editor, tmp_path):
    flipped, redrawn = (editor(root) for root in twins(tmp_path, "x"))
    assert flipped.cells[1:-2] == redrawn.cells[1:-2]
    assert (
        flipped.command("pick object 1", "flip", "cursor 32 16").cells[1:-2] != redrawn.cells[1:-2]
    )


@pytest.mark.parametrize("terminal", ["kitty", "sixel"])
def test_the_canvas_shows_a_flip_in_real_pixels(editor, tmp_path, terminal):
    plain = editor(statue_stage(tmp_path / "plain", FRAMES, {}), shows=terminal)
    redrawn = editor(twins(tmp_path, "y")[1], shows=terminal).command("pick object 1")
    assert plain.command("pick object 1").image != redrawn.image
    assert plain.press("M").command("pick object 1").image == redrawn.image
    assert is_right(plain)


def test_flipped_frames_are_made_once_for_each_type(editor, tmp_path):
    rows = [[1, 4 * start, 0, start, {"flip": "x"}] for start in range(3)]
    tab = editor(stage_folder(tmp_path, s1=[[], 3, rows])).tab
    sprites = tab.renderer.canvas(tab.context()).layers[-1]
    assert len(sprites.tracks) == 3
    assert {track.animation for track in sprites.tracks} == {
        tab.draft.document.directory[1].flipped("x")
    }


def test_a_flipped_foreground_is_hit_where_it_now_draws(editor, tmp_path):
    manifest = MANIFEST + '[objects.3]\nname = "foreground-001"\nart = "art/veil.png"\n'
    root = stage_folder(tmp_path, manifest, s1=[[], 1, [[3, 0, 0, 0, {"flip": "x"}]]])
    veil = Image.new("RGBA", (64, 32))
    veil.paste("red", (0, 0, 8, 32))
    veil.save(root / "art/veil.png")
    session = editor(root)
    assert "nothing here" in session.command("cursor 2 2", "name a").message
    assert "Named" in session.command("cursor 60 2", "name a").message


def test_the_table_keeps_four_columns_and_tells_of_a_flip(tmp_path, cli):
    root = stage_folder(tmp_path, s1=[[], 1, [[1, 4, 5, 1, {"flip": "xy"}]]])
    assert load_stage(root).enter(1).rows == [(1, 4, 5, 1)]
    assert "candle, frame 0, flip xy" in cli("table", root).output


def boxes_stage(folder, manifest=MANIFEST):
    classes = ["", "one-way", "lava"]
    boxes = [[2 + 20 * index, 8, 12, 8, {"class": each}] for index, each in enumerate(classes)]
    return stage_folder(folder, manifest, s1=[boxes, 0, []])


def test_the_three_kinds_of_box_differ_without_colour(editor, tmp_path):
    text = editor(boxes_stage(tmp_path)).command("cursor 0 30", "layer labels").text
    (tops,) = (line for line in text.splitlines() if "┌" in line)
    assert tops.index("┌────") < tops.index("╒════") < tops.index("·╌╌╌╌")


def test_a_class_that_the_walker_lists_is_drawn_as_what_it_is(editor, tmp_path):
    root = boxes_stage(tmp_path, MANIFEST + '[walker]\nsolid = ["lava"]\n')
    assert editor(root).command("cursor 0 30").text.count("┌────") == 2


def test_named_things_are_labelled_until_labels_are_hidden(editor, tmp_path):
    def canvas():
        return "\n".join(
            line[: session.tab.context().canvas[0]] for line in session.text.splitlines()[1:-3]
        )

    root = boxes_stage(tmp_path)
    objects = [[1, 8, 26, 0, {"name": "wick"}], [1, 20, 26], [2, 40, 26, 0, {"name": "gully"}]]
    boxes = msgpack.unpackb((root / "levels/001.lvl").read_bytes())[0]
    (root / "levels/001.lvl").write_bytes(msgpack.packb([boxes, 3, objects]))
    session = editor(root)
    words = ("wick", "lava", "gully", "candle", "one-way")
    assert [word for word in words if word in canvas()] == ["wick", "lava", "gully"]
    session.command("tick 9")  # when the gull has drifted
    assert [word for word in words if word in canvas()] == ["wick", "lava"]
    session.command("find gully")
    assert "gully" in canvas()
    session.command("layer objects")
    assert [word for word in words if word in canvas()] == ["lava"]
    session.command("layer labels")
    assert "lava" not in canvas()


def test_zoomed_out_only_the_thing_in_hand_is_labelled(editor, samples):
    def canvas():
        return "\n".join(session.text.splitlines()[1:-3])

    session = editor(samples / "windmill")
    assert "oak gem" in canvas()
    session.command("zoom 8")
    assert "oak gem" not in canvas()
    session.command("find oak gem")
    assert "oak gem" in canvas()


def test_the_key_explains_itself(editor, samples):
    session = editor(samples / "prison")
    assert "Key 6 (object count)" in session.text.splitlines()[0]
    assert "Key = objects, a row each" in session.press("]").text
