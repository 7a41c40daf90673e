import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.documents import board
from tui_editor.core import EditorError, FormatError, load_board
from tui_editor.core.bricks.formats.board_file import decode_board, encode_board
from tui_editor.core.bricks.model.board import Board


@st.composite
def board_files(draw):
    title, types, side = (
        draw(st.binary(max_size=255)),
        draw(st.binary(max_size=255)),
        draw(st.integers(0, 25)),
    )
    tiles = draw(st.randoms(use_true_random=False)).randbytes(2 * side * side)
    return (
        bytes([1, len(title), *title, len(types), *types, side])
        + tiles
        + draw(st.binary(max_size=4))
    )


@given(board_files())
def test_any_well_formed_file_round_trips(data):
    assert encode_board(decode_board(data)) == data


def test_public_boards_round_trip_and_read_column_by_column(corpus):
    for path in (corpus / "boards").iterdir():
        assert encode_board(load_board(path)) == path.read_bytes()
    small = load_board(corpus / "boards/orientation.bricks")
    assert [small.type_of(small.id_at(tile)) for tile in ((1, 0), (0, 2))] == ["master", "plain"]
    assert small.floor_tiles("target") == {(2, 1)}


def test_every_truncation_of_a_sample_names_the_byte(samples):
    for path in samples.glob("*.bricks"):
        data = path.read_bytes()
        for length in range(len(data)):
            with pytest.raises(FormatError, match=f"^byte {length}: the file ends early; expected"):
                decode_board(data[:length])


def test_form_bits_of_a_ragged_brick_and_a_split_one():
    made = Board.empty(3).with_brick([(0, 0), (1, 0), (0, 1)], "master")
    made = made.with_brick([(2, 0), (2, 2)], "magic").with_floors({(0, 1): 128})
    assert list(made.forms) == [16 + 2 + 4, 16 + 1 + 128, 0, 16 + 8, 0, 0, 16, 0, 16]


def test_an_edit_leaves_other_bricks_odd_form_bits_alone():
    odd = board("form bytes: 0,0=15\na.\nb.")
    assert odd.with_brick([(1, 1)], "plain").form_at((0, 0)) == 15


def test_ids_skip_frame_and_water_and_run_out_clearly():
    full, tiles = Board.empty(25), iter(Board.empty(25).area.points())
    for kind in ["frame", "water"] + ["plain"] * 253:
        full = full.with_brick([next(tiles)], kind)
    assert [full.id_at((x, 0)) for x in range(5)] == [1, 4, 5, 6, 7]
    with pytest.raises(EditorError, match="at most 255 bricks"):
        full.with_brick([next(tiles)], "plain")


def test_type_codes_can_be_renumbered(cli, configure, tmp_path):
    configure("[brick_types]\nmaster = 9\n")
    cli("new", "board", tmp_path / "b", "--size", 2)
    cli("edit", tmp_path / "b", "-c", "paint master")
    assert decode_board((tmp_path / "b").read_bytes()).types[1] == 9
    configure("[brick_types]\nmaster = 3\n")
    assert "brick_types.master: plain is 3 too" in cli("show", tmp_path / "b").stderr


def test_a_new_brick_never_takes_a_used_id_while_another_is_free():
    made = Board.empty(2).with_brick([(0, 0)], "plain").with_brick([(1, 0)], "plain")
    emptied = decode_board(encode_board(made.with_ids({(0, 0): 0, (1, 0): 0})))
    assert emptied.with_brick([(1, 1)], "plain").id_at((1, 1)) == 5
    assert emptied.with_type_code(255, 3).with_brick([(1, 1)], "plain").id_at((1, 1)) == 2


@pytest.mark.parametrize(
    ("tile", "brick_type", "cause"),
    [
        ((0, 3), "plain", "0,3 is off this 3×3 board"),
        ((-1, 0), "frame", "-1,0 is off"),
        ((0.5, 1), "plain", "two whole numbers"),
        ((1, 1, 1), "plain", "two whole numbers"),
        (1, "plain", "two whole numbers"),
        ((1, 1), "stone", "no brick type 'stone'"),
    ],
)
def test_a_brick_that_cannot_be_is_refused(tile, brick_type, cause):
    with pytest.raises(EditorError, match=cause):
        Board.empty(3).with_brick([tile], brick_type)
