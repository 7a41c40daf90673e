import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.documents import stage_folder, stored
from tui_editor.core import FormatError, Placed, Rect, Screen, load_level, load_stage
from tui_editor.core.stage.formats.level_file import decode_level, encode_level

numbers = st.integers(-(2**31), 2**31 - 1)
rows = st.lists(st.tuples(numbers, numbers, numbers, st.just(0) | numbers), max_size=20)


@given(rows, rows)
def test_a_screen_is_one_plain_msgpack_array(boxes, objects):
    screen = Screen(tuple(map(Rect._make, boxes)), tuple(Placed(*row) for row in objects))
    shortest = [row if row[3] else row[:3] for row in objects]
    assert encode_level(screen) == msgpack.packb([boxes, len(objects), shortest])
    assert decode_level(encode_level(screen)) == (screen, len(objects))


def test_every_truncation_of_a_sample_is_damage_and_never_key_less(samples):
    for path in samples.rglob("*.lvl"):
        data = path.read_bytes()
        for length in range(len(data)):
            with pytest.raises(FormatError, match=f"^byte {length}: the file ends early"):
                decode_level(data[:length])


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (msgpack.packb([[], 1, [[1, True, 3]]]), r"objects\[0\]\[1\]: expected int, got bool"),
        (msgpack.packb([[[0, 0, 2**31, 1]]]), r"boxes\[0\]\[2\]: expected int <="),
        (msgpack.packb([[[0, 0, 1]]]), r"boxes\[0\]: expected array of length 4"),
        (msgpack.packb([[], 1, [[1, 2, 3, 4, 5]]]), r"objects\[0\]\[4\]: expected a map"),
        (msgpack.packb([[], 1.0, []]), "byte 2: expected the Key"),
        (msgpack.packb([[], 0]), "byte 0: expected .* not 2 items"),
        (msgpack.packb([[]]) + b"\0", "byte 2: expected the end of the file"),
        (msgpack.packb([[], 0, [[1, 1, 1]] * 65536]), "65,536 objects is over the limit of 65,535"),
        (b"\x91" * 5000, "byte 2: expected a row"),
    ],
    ids=range(9),
)
def test_damage_is_placed(data, error):
    with pytest.raises(FormatError, match=error):
        decode_level(data)


def test_the_editor_opens_what_the_engine_refuses_and_saving_mends_it(cli, tmp_path):
    root = stage_folder(tmp_path, s1=[[[0, 1, 2, 3]]], s2=[[], 5, [[1, 2, 3]]])
    with pytest.raises(FormatError, match=r"001\.lvl: no Key"):
        load_level(root / "levels/001.lvl")
    with pytest.raises(FormatError, match="the Key is 5"):
        load_level(root / "levels/002.lvl")
    assert load_stage(root).screen(2).objects == (Placed(1, 2, 3),)
    assert "the Key is 5, but there is 1 object" in cli("check", root).stdout
    cli("edit", root, "-c", "screen 9", "-c", "box 0 0 1 1")
    assert (stored(root, 1), stored(root, 2)) == ([[[0, 1, 2, 3]], 0, []], [[], 1, [[1, 2, 3]]])
    assert load_level(root / "levels/001.lvl").key == 0


def test_a_screen_that_never_held_anything_gets_no_file(cli, tmp_path):
    root = stage_folder(tmp_path, s1=[[[0, 0, 1, 1]], 0, []])
    cli("edit", root, *("-c", "clear-screen", "-c", "screen 2", "-c", "place 1", "-c", "delete"))
    assert [path.name for path in (root / "levels").iterdir()] == ["001.lvl"]
    assert stored(root) == [[], 0, []]
