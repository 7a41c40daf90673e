import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.puzzles import public_puzzles, puzzle_board
from tests.helpers.documents import read_boards
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.bricks.formats.board_file import FILE_LIMIT, decode_board, encode_board
from tui_editor.core.bricks.formats.text.forms import TEXT_LIMIT, read_text
from tui_editor.core.bricks.formats.text.own import write_text
from tui_editor.core.bricks.model.game import Game

OURS = """\
title: Every mark
master: 2
magic: 3
vertical: 6

#  #  #  #  #
2  2  3  .  3
5^ ~  6  @  .
.  .  6+ +  =
.  .  .  .  .
"""
GNOME = "######\n#a**b#\n#A  b#\n##--##\n    ..\n"
KTS = "<One>\n@#####@\n@#a*a#@\n@# . #@\n\n<Two>\n@*.@\n"
RUSH = "ooBBoxooCoooAACooDoooooDoEEEoooooooo"
RUSH_ROWS = "\n".join(RUSH[at : at + 6] for at in range(0, 36, 6))


def one(text, form=None, **options):
    (board,) = read_boards(text, form, **options)
    return board


def picture(board):
    return [" ".join(row.split()) for row in write_text(board).split("\n\n")[1].splitlines()]


def test_our_form_reads_and_writes_alike():
    board = one(OURS)
    assert write_text(board) == OURS
    assert (board.title, board.side, board.id_at((2, 3))) == ("Every mark", 5, 6)
    types = [board.type_of(brick) for brick in board.bricks()]
    assert types == ["frame", "master", "magic", "water", "plain", "vertical"]
    floors = [board.floor_at(tile) for tile in [(0, 2), (3, 2), (2, 3), (4, 3)]]
    assert floors == ["trap", "hole", "target", "gate"]


def test_letters_take_the_ids_that_numbers_leave():
    board = one("// M is the master unless a line says otherwise\nMMa\n2b+")
    assert picture(board) == ["3 3 5", "2 6 +", "# # #"]
    assert board.type_of(3) == "master"
    assert one("Master: a\nMa+").type_of(2) == "plain"


@st.composite
def board_files(draw):
    title, types = draw(st.binary(max_size=12)), draw(st.binary(max_size=12))
    side = draw(st.integers(0, 4))
    tile_byte = st.integers(0, 7) | st.integers(0, 255)
    tiles = draw(st.lists(tile_byte, min_size=2 * side**2, max_size=2 * side**2))
    head = [1, len(title), *title, len(types), *types, side]
    return bytes(head + tiles) + draw(st.binary(max_size=3))


@given(board_files(), st.permutations(range(1, 8)))
def test_our_form_holds_any_board(data, codes):
    text = write_text(decode_board(data, bytes(codes)))
    assert text.replace("\n", "").isprintable()
    assert encode_board(one(text, codes=bytes(codes))) == data


@pytest.mark.parametrize("title", ['"a"', " a ", "a: b // c", "<a>", "a\xa0b", "\\n", "a\r\nb"])
def test_awkward_titles_survive(title):
    board = one("@M+\n@..")._replace(title=title)
    assert one(write_text(board)) == board


def test_our_form_holds_the_corpus(corpus):
    for path in (corpus / "boards").iterdir():
        assert encode_board(one(write_text(decode_board(path.read_bytes())))) == path.read_bytes()


def test_gnome():
    board = one(GNOME)
    assert picture(board) == [
        "# # # # # #",
        "# 2 3 3 5 #",
        "# 6 . . 5 #",
        "# # = = # #",
        ". . . . + +",
        "# # # # # #",
    ]
    assert board.type_of(3) == "master"


def test_stripped_spaces_are_empty_tiles():
    assert picture(one("#*#\n\n.", "gnome")) == ["# 2 #", ". . .", "+ . ."]


def test_a_letter_used_twice_is_one_brick_in_gnome_and_two_in_kts():
    first, second = read_boards(KTS)
    assert (first.title, second.title) == ("One", "Two")
    assert len({first.id_at((1, 1)), first.id_at((3, 1))}) == 2
    assert picture(one("#a*a#\n# . #"))[0] == "# 2 3 2 #"


@pytest.mark.parametrize(
    "text",
    [RUSH, RUSH.replace("o", "."), RUSH.lower(), f"07 {RUSH} 2332", RUSH_ROWS, " ".join(RUSH_ROWS)],
)
def test_rush_hour(text):
    board = one(text)
    assert picture(board)[2] == "5 5 3 . + 6+ # #"
    assert picture(board)[6:] == ["# # # # # # # #", "5 5 . . + + # #"]
    assert [board.type_of(brick) for brick in (2, 3, 5)] == ["horizontal", "vertical", "master"]


def test_the_red_car_keeps_to_its_lane():
    for direction in ("up", "down"):
        with pytest.raises(EditorError):
            Game.start(one(RUSH)).slide(5, direction)


def test_a_database_gives_a_board_a_line():
    assert read_boards(f"07 {RUSH} 1\n\n07 {RUSH} 2\n") == [one(RUSH)] * 2


@pytest.mark.parametrize("target", ["1,1", "1,1 2,1", "(1, 1); (2, 1)"])
def test_a_letter_grid(target):
    assert picture(one("AAb\n#..", master="A", target=target)) == ["2 2 3", "# + +", "# # #"]


@pytest.mark.parametrize("text", ["AAb\nc..", "#**#\n#a.#"])
def test_a_dot_is_not_guessed_at(text):
    with pytest.raises(FormatError, match="--from"):
        read_boards(text)


@pytest.mark.parametrize("text", [OURS, GNOME, KTS, RUSH, RUSH_ROWS])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"\n \n{text}\n\n",
    ],
)
def test_texts_as_people_save_them(text, saved):
    assert read_boards(saved(text)) == read_boards(text)


@pytest.mark.parametrize("text", [GNOME, RUSH, RUSH_ROWS])
@pytest.mark.parametrize("heading", ["My level\n", "My level\n\n", "# My level\n"])
def test_a_title_line(text, heading):
    assert one(heading + text) == one(text)._replace(title="My level")


@pytest.mark.parametrize(
    ("text", "form", "message"),
    [
        ("title: x\nM.+\n.?.", None, "row 3, column 2: expected a brick's letter"),
        ("M.+\n..\n...", None, "row 2, column 3: this row's length is 2"),
        ("M . +\n. 256 .", None, "row 2, column 3: expected a number from 1 to 255"),
        ("mastr: a\na.+", None, "row 1, column 1: unknown key 'mastr'; did you mean 'master'"),
        ("master: a b\na.+", None, "row 1, column 11: the picture has no brick 'b'"),
        ("master: a\nmagic: a\na.+", None, "row 2, column 8: brick 'a' is already master"),
        ("title: a\ntitle: b\nM+", None, "row 2, column 1: 'title' was already given"),
        ("<A>\n@*.@\nab@", None, "row 3, column 1: expected '@' to start"),
        (RUSH.replace("o", "O", 1), None, "car O must be .* write '.' for an empty tile"),
        ('title: "open\nM+', None, "row 1, column 8: .*JSON string"),
        ("M+\nform bytes: 0,9=1", None, "row 2, column 15: expected a number from 0 to 1"),
        ("M+\ntail: 1g", None, "row 2, column 7: expected pairs of hexadecimal"),
        ("side: 3\nM+", None, "row 1, column 7: the picture's side is not 3"),
        ("title: x", None, "no picture"),
        ("M" + "." * 24 + "+", None, "row 1, column 26: a board's side is at most 25"),
        ("#* #\n#\t.#", None, r"row 2, column 2: .* found '\\t'"),
        ("<A>\n@*.@\n@ab\n", None, "row 3, column 4: expected tiles, then '@'"),
        ("<A>\n@*.@\n@abc@\n@  @", None, "row 3, column 4: this row's length is 3"),
        ("<A>\n<B>\n@*.@", None, "row 1, column 1: no rows"),
        (RUSH[:-1], None, "row 1, column 35: expected 36 tiles, found 35"),
        ("60 " + RUSH.replace("x", "?"), None, "row 1, column 9: expected a car's letter"),
        (
            RUSH_ROWS.replace("oEEEoo", "oEEEoE"),
            None,
            "row 5, column 6: car E must be one straight",
        ),
        (RUSH.replace("A", "Z"), None, "needs a car A"),
        (RUSH_ROWS[:27], "rush-hour", "row 4, column 1: the board ends after 4"),
        ("\n \n", None, "empty"),
    ],
)
def test_typos_are_placed(text, form, message):
    with pytest.raises(FormatError, match=message):
        read_boards(text, form)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"form": "letters"}, "--master LETTER and --target X,Y"),
        ({"master": "Z", "target": "0,0"}, "no brick 'Z'"),
        ({"master": "A", "target": "2,1"}, "3,1 is outside"),
        ({"master": "A", "target": "left"}, "X,Y"),
        ({"form": "gnom"}, "did you mean 'gnome'"),
        ({"form": "gnome", "master": "A"}, "are for letter grids"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(EditorError, match=message):
        read_boards("AAb\n...", **options)


def test_prose_around_the_boards_of_a_collection_is_skipped():
    first, second = KTS.split("\n\n")
    prose = "Names are inside <>\nRows are inside @@\n@ is a mark\n"
    text = f"{prose}\n{first}  the exit\nWrite to me at home@\n\n{second}"
    assert read_boards(text) == read_boards(KTS)


def test_a_collections_master_is_one_brick_whatever_its_parts():
    (reading,) = read_text("<A>\n@* *. .@")
    assert reading.board.id_at((0, 0)) == reading.board.id_at((2, 0))
    assert not reading.remarks


@pytest.mark.parametrize("mark", "@_-")
def test_a_letter_grids_one_other_mark_is_its_empty_tile(mark):
    goal = {"master": "A", "target": "0,1"}
    assert one(f"AAb\n{mark}{mark}c", **goal) == one("AAb\n..c", **goal)
    with pytest.raises(FormatError, match=f"'.' for an empty tile .* found '{mark}'"):
        one(f"AAb\n.{mark}c", **goal)


@pytest.mark.parametrize("text", [RUSH, RUSH_ROWS])
def test_rush_hour_in_capitals_or_with_noughts(text):
    assert one(text.upper()) == one(text.replace("o", "0")) == one(text)


def test_a_rush_hour_car_may_be_named_o():
    assert picture(one(RUSH.replace("E", "O"))) == picture(one(RUSH))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("title: 华容道\nM+", {}),
        ("<华容道>\n@*.@", {}),
        (f"华容道\n{RUSH}", {}),
        (f"华容道\n\n{GNOME}", {}),
        ("华容道\nAAb\n..c", {"master": "A", "target": "0,1"}),
    ],
)
def test_a_title_that_a_board_cannot_hold_is_reported(text, options):
    (reading,) = read_text(text, **options)
    assert reading.board == one(text.replace("华容道", ""), **options)
    assert [remark.detail[:13] for remark in reading.remarks] == ["'华容道' is lost"]


@pytest.mark.parametrize(
    ("text", "options", "detail"),
    [
        ("bA.\n.Ab", {"master": "A", "target": "0,0"}, "'b' is in 2 parts"),
        ("#a*a#\n# . #", {}, "'a' is in 2 parts that move as one, at 1,0 and 3,0"),
        ("aMa+", {}, "'a' is in 2 parts"),
        ("A1\n00", {"master": "A", "target": "0,1"}, "every letter and digit is a brick"),
    ],
)
def test_a_likely_slip_is_remarked_on(text, options, detail):
    ((_, _, (remark,)),) = read_text(text, **options)
    assert detail in remark.detail


@pytest.mark.parametrize("text", [OURS, GNOME, KTS, RUSH])
def test_a_sound_text_gets_no_remark(text):
    assert not any(reading.remarks for reading in read_text(text))


def test_limits():
    names = [f"b{number}" for number in range(17 * 17)]
    with pytest.raises(FormatError, match="at most 255 brick ids"):
        read_boards("\n".join(" ".join(names[y::17]) for y in range(17)), "text")
    with pytest.raises(FormatError, match="over the limit"):
        read_boards("." * (TEXT_LIMIT + 1))
    with pytest.raises(FormatError, match="20,000 lines"):
        read_boards(f"{RUSH}\n" * 20_001)
    with pytest.raises(FormatError, match="side is at most 25"):
        read_boards("* " * 1_000_000, "gnome")


def test_the_longest_tail_fits_our_form():
    board = one("M+")._replace(tail=bytes(FILE_LIMIT - 20))
    assert one(write_text(board)) == board


@given(
    st.text("aAMox*.-#@<>+:1 \n", max_size=60),
    st.sampled_from([None, "text", "gnome", "kts", "rush-hour"]),
)
def test_any_text_gives_boards_or_an_error(text, form):
    try:
        boards = read_boards(text, form)
    except EditorError:
        return
    assert boards
    assert [decode_board(encode_board(board)) for board in boards] == boards


def test_public_grids_keep_their_targets_and_need_no_form(corpus):
    for name, entry in public_puzzles(corpus).items():
        board = puzzle_board(entry)
        assert board.floor_tiles("target") >= {tuple(tile) for tile in entry["targets"]}
        if entry["family"] in ("gnome-klotski", "rush-hour") and name != "Baltic Sea":
            assert one("\n".join(row.rstrip() for row in entry["rows"])) == board
