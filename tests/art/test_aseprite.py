"""Sheets are laid out here as Aseprite 1.3's exporter lays them out, option by option."""

import json
from itertools import product
from random import Random

import pytest
from PIL import Image

from tests.helpers.documents import stage_folder
from tui_editor.core import FormatError, edit, load_stage
from tui_editor.core.art.aseprite import decode_sheet

SIZE = (4, 3)
TAGS = {"idle": range(2), "walk": range(2, 6), "step": range(3, 5), "hit 2": range(6, 7)}
FORMATS = [
    None,
    "{layer}/{frame}",
    "{layer}-{frame1:03}.png",
    "hero_{layer}_{frame}.aseprite",
    "{layer}_{tag}_{tagframe}",
    "{layer} {tag} {frame}",
]


def sprite(random, count=7, empty=()):
    """Each layer's cels. The body has every frame that isn't empty; the head lacks some."""

    def cel(is_there):
        image = Image.new("RGBA", SIZE)
        x, y = random.randrange(3), random.randrange(2)
        image.paste((*random.randbytes(3), 255 * is_there), (x, y, x + 2, y + 2))
        return flattened([image])

    return {
        "Layer 1": [cel(frame not in empty) for frame in range(count)],
        "head (big)": [cel(frame not in empty and frame % 3 != 1) for frame in range(count)],
    }


def flattened(cels):
    image = Image.new("RGBA", SIZE)
    for cel in cels:
        image.alpha_composite(cel)
    return image


def frames_of(layers, span):
    return [flattened(cels[frame] for cels in layers.values()) for frame in span]


def samples(layers, form, split_layers, split_tags, only):
    everything = range(len(layers["Layer 1"]))
    for tag, span in TAGS.items() if split_tags else [only or ("", everything)]:
        for layer in layers if split_layers else [""]:
            for number, frame in enumerate(span):
                inner = tag or next((name for name in reversed(TAGS) if frame in TAGS[name]), "")
                name = "hero" + f" ({layer})" * bool(layer) + f" #{tag}" * bool(tag)
                name += f" {number}" * (len(span) > 1) + ".aseprite"
                if form:
                    within = frame - TAGS[inner].start if inner else number
                    numbers = {"frame": number, "frame1": number + 1, "tagframe": within}
                    name = form.format(layer=layer, tag=inner, **numbers)
                yield name, frame, layers[layer][frame] if layer else frames_of(layers, [frame])[0]


def exported(layers, form=None, split_layers=False, split_tags=False, only=None, **options):
    """The sheet's JSON tree and its picture."""
    picture, entries, places = Image.new("RGBA", (400, 12)), [], {}
    pad, gap = options.get("inner_padding", 0), options.get("shape_padding", 0)
    for name, frame, image in samples(layers, form, split_layers, split_tags, only):
        if options.get("ignore_empty") and not image.getbbox():
            continue
        box = (image.getbbox() or (0, 0, 1, 1)) if options.get("trim") else (0, 0, *SIZE)
        piece = image.crop(box)
        key = (piece.size, piece.tobytes()) if options.get("merge_duplicates") else len(entries)
        x = places.setdefault(key, gap + 12 * len(places))
        turned = piece.transpose(Image.Transpose.ROTATE_270) if options.get("rotated") else piece
        picture.paste(turned, (x + pad, gap + pad))
        entries.append(
            {
                "filename": name,
                "frame": {
                    "x": x,
                    "y": gap,
                    "w": piece.width + 2 * pad,
                    "h": piece.height + 2 * pad,
                },
                "rotated": options.get("rotated", False),
                "spriteSourceSize": {"x": box[0], "y": box[1], "w": piece.width, "h": piece.height},
                "sourceSize": {"w": SIZE[0], "h": SIZE[1]},
                "duration": 100 + frame,
            }
        )
    meta = {
        "app": "https://www.aseprite.org/",
        "version": "1.3.2-x64",
        "image": "sheet.png",
        "size": {"w": picture.width, "h": picture.height},
        "frameTags": [{"name": tag, "from": s[0], "to": s[-1]} for tag, s in TAGS.items()],
        "layers": [{"name": name, "blendMode": "normal"} for name in layers],
    }
    return {"frames": entries, "meta": meta}, picture


def read(tree, picture, tag):
    return decode_sheet(json.dumps(tree).encode()).art(picture, tag)


LAYERS = sprite(Random(1))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("split_layers", [False, True])
def test_a_whole_sprite_reads_under_any_names(form, split_layers):
    sheet = exported(LAYERS, form, split_layers)
    for tag, span in {**TAGS, None: range(7)}.items():
        art = read(*sheet, tag)
        assert art == (tuple(frames_of(LAYERS, span)), tuple(100 + frame for frame in span), ())


def test_the_layout_changes_nothing():
    names = ("trim", "inner_padding", "shape_padding", "merge_duplicates", "rotated")
    for values in product([False, True], [0, 1, 2], [0, 1], [False, True], [False, True]):
        sheet = exported(LAYERS, split_layers=True, **dict(zip(names, values, strict=True)))
        assert list(read(*sheet, None).frames) == frames_of(LAYERS, range(7)), values


@pytest.mark.parametrize(("split_layers", "split_tags"), list(product([False, True], repeat=2)))
def test_frames_that_were_left_out_come_back_empty(split_layers, split_tags):
    layers = sprite(Random(2), empty={1, 3})
    sheet = exported(layers, None, split_layers, split_tags, ignore_empty=True)
    for tag, span in TAGS.items():
        art = read(*sheet, tag)
        assert list(art.frames) == frames_of(layers, span)
        assert ("leaves out 1 frame" in "".join(art.notes)) == (tag != "hit 2")


@pytest.mark.parametrize("form", FORMATS)
def test_any_export_gives_the_right_frames_or_a_refusal(form):
    random, right = Random(3), 0
    for _ in range(80):
        count = random.choice([7, 9])
        layers = sprite(random, count, random.sample(range(count), random.randrange(3)))
        only = random.choice([None, None, ("walk", TAGS["walk"]), ("", range(2, 6))])
        splits = (random.random() < 0.5, random.random() < 0.3)
        options = {"ignore_empty": not only and random.random() < 0.5}
        sheet = exported(layers, form, *splits, only, **options)
        for tag, span in TAGS.items():
            try:
                frames = list(read(*sheet, tag).frames)
            except FormatError:
                continue
            assert frames == frames_of(layers, span), (
                tag,
                [e["filename"] for e in sheet[0]["frames"]],
            )
            right += 1
    assert right > 20


def test_a_part_of_a_sprite_has_only_its_own_tags():
    tree, picture = exported(LAYERS)
    tree["frames"] = tree["frames"][2:6]
    for sheet in [(tree, picture), exported(LAYERS, only=("walk", TAGS["walk"]))]:
        assert list(read(*sheet, "walk").frames) == frames_of(LAYERS, TAGS["walk"])
        with pytest.raises(FormatError, match="none of those of 'idle'"):
            read(*sheet, "idle")


@pytest.mark.parametrize(
    ("settings", "order"),
    [
        ({"direction": "reverse"}, [5, 4, 3, 2]),
        ({"direction": "PingPong"}, [2, 3, 4, 5, 4, 3]),
        ({"direction": "pingpong_reverse"}, [5, 4, 3, 2, 3, 4]),
        ({"direction": "pingpong", "repeat": "1"}, [2, 3, 4, 5]),
        ({"repeat": "3"}, [2, 3, 4, 5]),
    ],
)
def test_directions_and_repeats(settings, order):
    tree, picture = exported(LAYERS)
    tree["meta"]["frameTags"][1] |= settings
    art = read(tree, picture, "walk")
    assert list(art.frames) == frames_of(LAYERS, order)
    assert ("loops for ever" in "".join(art.notes)) == ("repeat" in settings)


@pytest.mark.parametrize(
    ("part", "index", "change", "message"),
    [
        ("frameTags", 1, {"direction": "sideways"}, "the direction 'sideways'"),
        ("frameTags", 0, {"name": "walk"}, "2 tags are named 'walk'"),
        ("frameTags", 1, {"to": 70}, "can't tell which"),
        ("layers", 1, {"blendMode": "multiply"}, "without Split Layers"),
        ("layers", 1, {"cels": [{"frame": 2, "zIndex": -1}]}, "without Split Layers"),
    ],
)
def test_what_cannot_be_shown_rightly_is_refused(part, index, change, message):
    tree, picture = exported(LAYERS, split_layers=True)
    tree["meta"][part][index] |= change
    with pytest.raises(FormatError, match=message):
        read(tree, picture, "walk")


def test_pixels_are_never_cut_off():
    tree, picture = exported(LAYERS, trim=True)
    tree["frames"][0]["spriteSourceSize"]["x"] = 3
    with pytest.raises(FormatError, match="doesn't fit its sourceSize"):
        read(tree, picture, None)


def test_a_whole_number_may_have_a_point():
    tree, picture = exported(LAYERS)
    tree["frames"][0]["duration"] = 250.0
    assert read(tree, picture, None).milliseconds[0] == 250


def test_frames_that_share_a_key_are_refused():
    entry = '"walk": {"frame": {"w": 1, "h": 1}}'
    with pytest.raises(FormatError, match="several are named 'walk'"):
        decode_sheet(f'{{"frames": {{{entry}, {entry}}}, "meta": {{"image": "a"}}}}'.encode())


def test_a_picture_of_another_size_is_noted():
    tree, picture = exported(LAYERS)
    assert "this one is 800×24" in read(tree, picture.resize((800, 24)), None).notes[0]


def test_a_hash_of_split_layers_is_added_to_a_stage(tmp_path):
    tree, picture = exported(LAYERS, split_layers=True, trim=True)
    tree["frames"] = {entry.pop("filename"): entry for entry in tree["frames"]}
    (tmp_path / "sheet.json").write_text(json.dumps(tree))
    picture.save(tmp_path / "sheet.png")
    root = stage_folder(tmp_path)
    edit(root, f"object-add {tmp_path}/sheet.json hero walk")
    stage = load_stage(root)
    frames = stage.directory[stage.manifest.number_of("hero")].frames
    assert list(frames) == frames_of(LAYERS, TAGS["walk"])
