import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.puzzles import public_puzzles, puzzle_board
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.bricks.codec import FILE_LIMIT, decode_board, encode_board
from tui_editor.core.bricks.play import Game
from tui_editor.core.bricks.text import TEXT_LIMIT, read_boards, write_text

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
        ("title: 华容道\nM+", None, "row 1, column 1: .*Windows-1252"),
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
