"""The overview: a map of the screens' pictures."""

import re

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.pixels import output_for
from tests.helpers.stage_maps import DOT_COLOUR, colour_of, coloured_stage, settled
from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.editor.chart import Chart, ChartRoom

ALL = range(1, 145)
CHAPTERS = "".join(
    f'[[chapters]]\nname = "{name}"\nscreens = "{screens}"\nmusic = "{name}.ogg"\n'
    for name, screens in (("Caves", "1-2"), ("Tower", "3-144"))
)


def card_of(session, number):
    """In the window's cells."""
    place = session.document.manifest.position_of(number)
    return session.tab.view.chart.cells_of(place).moved(0, 1)


def words_on(session, number):
    x, y, width, height = card_of(session, number)
    lines = session.text.split("\n")[y : y + height]
    return re.findall(r"[0-9A-Za-z!?●]+", " ".join(line[x : x + width] for line in lines))


def colours_on(session, number):
    card = session.image.crop(card_of(session, number).scaled((9, 18)).edges)
    return [colour[:3] for _, colour in sorted(card.getcolors(9999), reverse=True)]


@pytest.mark.parametrize("shows", ["kitty", "sixel"])
def test_all_144_pictures_are_at_their_places_in_a_large_window(editor, tmp_path, shows):
    session = settled(editor(coloured_stage(tmp_path, ALL), shows=shows, size=(120, 40)).press("o"))
    image, lines = session.image, session.text.split("\n")
    for number in ALL:
        x, y, width, height = card_of(session, number)
        assert (x, y) == ((number - 1) % 12 * width, 1 + (number - 1) // 12 * height)
        assert lines[y][x:].startswith(f"{number} ")
        found = image.getpixel((9 * (x + width - 2), 18 * y + 12))[:3]
        assert found == pytest.approx(colour_of(number), abs=2)


def test_a_few_screens_are_large_and_have_their_objects(editor, tmp_path):
    session = settled(editor(coloured_stage(tmp_path, [54, 55, 56]), shows="kitty").press("o"))
    for number in (54, 55, 56):
        assert Rect(0, 1, 80, 20).contains(card_of(session, number))
        assert card_of(session, number).width >= 24
        assert colours_on(session, number)[0] == colour_of(number)
        assert DOT_COLOUR in colours_on(session, number)
        assert words_on(session, number) == [str(number), "1"]
    assert re.search(r"66 +67 +68", session.text)


def test_what_hangs_over_a_screens_edge_is_left_out(editor, tmp_path):
    root = coloured_stage(tmp_path, [1, 2, 3])
    beyond = [[1, -16, 20], [1, 160, 20], [1, 40, -16], [1, 40, 90]]
    (root / "levels/002.lvl").write_bytes(msgpack.packb([[], 4, beyond]))
    for number in (1, 3):
        (root / f"levels/{number:03}.lvl").unlink()
    image = settled(editor(root, shows="kitty").press("o")).image.convert("RGB")
    assert DOT_COLOUR not in {colour for _, colour in image.getcolors(9999)}


def test_the_pictures_show_in_cells(editor, tmp_path, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    session = settled(editor(coloured_stage(tmp_path, [1, 2, 3])).press("o"))
    x, y, width, _ = card_of(session, 3)
    cell = session.cells[y + 1][x + width - 4]
    assert bytes(colour_of(3)).hex() in (cell.fg, cell.bg)


def test_without_colour_chapters_are_letters_and_faults_explained(editor, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    root = coloured_stage(tmp_path, [1, 2, 3], more=CHAPTERS)
    (root / "levels/002.lvl").write_bytes(b"\x91\x90")
    (root / "levels/003.lvl").write_bytes(b"\x93")
    session = editor(root).press("o")
    assert [words_on(session, n) for n in (1, 2, 3)] == [["1a", "1"], ["2a", "K?"], ["3b", "!!"]]
    for words in ("a Caves", "b Tower", "K? no Key", "!! damaged", "1 object, 1 box · Caves.ogg"):
        assert words in session.text


@pytest.mark.parametrize(
    ("columns", "keys"), [(1, "143j"), (7, "20j3l"), (12, "11j11l"), (144, "143l")]
)
def test_the_last_screen_is_reached_and_opened_by_the_mouse(editor, tmp_path, columns, keys):
    session = editor(coloured_stage(tmp_path, [1, 2], columns)).press("o", keys)
    assert words_on(session, 144) == ["144"]
    x, y, _, _ = card_of(session, 143)
    assert "OVERVIEW" in session.drag((x + 1, y + 1)).text
    assert session.tab.view.screen == 143
    assert "EDIT" in session.drag((x + 1, y + 1)).text


def test_it_zooms_out_to_all_144_and_back_to_those_in_use(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, [1, 2, 3])).press("o")
    first = card_of(session, 3)
    assert "more ▾▸" in session.text
    assert all(words_on(session.press("9-"), number) == [str(number)] for number in (1, 77, 144))
    assert "more" not in session.text
    assert card_of(session.press("20+"), 1).width > 60
    assert card_of(session.press("0"), 3) == first


def test_the_map_holds_still_while_a_screen_is_pasted_far_off(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, [1, 2, 3]), shows="kitty").press("o", "y", "9l")
    card = card_of(session, 10)
    assert card_of(session.press("p"), 10) == card
    assert colours_on(settled(session), 10)[0] == colour_of(1)
    assert colour_of(1) not in colours_on(settled(session.press("u")), 10)


def test_marked_screens_have_frames_and_found_things_are_counted(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, [1, 2, 3])).command("find dot --stage").press("o")
    assert words_on(session, 3) == ["3", "●1", "1"]
    assert "═" not in session.text
    assert session.press("vll").text.count("═") > 80


@pytest.mark.parametrize(("shows", "most"), [("kitty", 700), ("sixel", 12_000)])
def test_a_move_of_the_cursor_sends_little(editor, tmp_path, shows, most):
    root = coloured_stage(tmp_path, range(1, 5))
    session = settled(editor(root, shows=shows).press("o", "l"))
    assert len(output_for(session, "l")) < most


@given(st.data())
def test_any_card_can_be_brought_into_view_at_any_zoom(data):
    columns = data.draw(st.integers(1, 144))
    places = (columns, -(-144 // columns))
    cells = data.draw(st.tuples(st.integers(20, 250), st.integers(1, 70)))
    room = ChartRoom(cells, places, data.draw(st.sampled_from([0.001, 1, 3.56, 9, 20_000])))
    any_place = st.tuples(*(st.integers(0, count - 1) for count in places))
    first = data.draw(any_place)
    chart = Chart.framing(room, Rect.around([first, data.draw(any_place)]), first)
    for place in data.draw(st.lists(any_place, min_size=1, max_size=4)):
        chart = chart.following(place).zoomed(data.draw(st.integers(-3, 3)), place)
        card = chart.cells_of(place)
        assert Rect(0, 0, *cells).contains(card)
        assert chart.place_at((card.x, card.y)) == place
        assert chart.following(place) == chart
