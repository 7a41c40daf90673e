"""A stage in a real terminal has its art's own pixels, and marks just where they belong."""

from itertools import product

from tests.helpers.pixels import SPRITE
from tests.real_terminals.game import PARK_CURSOR, Game, around_cursor, open_game, until_game
from tests.real_terminals.sighting import Search, scaled

ZOOM = 4
REACH = 6  # an outline may lie so far outside its box


def test_the_screen_is_exact_at_whole_zooms_and_after_each_edit(terminal):
    game = Game()
    open_game(terminal, game)
    for zoom in (1, 2, 4, 3):
        terminal.type(f":zoom {zoom}00\n")
        until_game(terminal, game, zoom)

    first, second, third, apart = game.heroes
    moved = (second[0] + 2, second[1] - 1, second[2])
    terminal.type(":pick object 2\n").press("ctrl+Right", "ctrl+Right", "ctrl+Up", "BackSpace")
    terminal.type(PARK_CURSOR)
    until_game(terminal, Game((first, moved, third, apart)))

    raised = Game((moved, third, apart, first))
    terminal.type(f":pick object 1\nF:deselect\n{PARK_CURSOR}")
    until_game(terminal, raised)
    for tick in (1, 2):
        terminal.type("]")
        until_game(terminal, raised, tick=tick)

    terminal.type(f"z:pick object 4\nx{PARK_CURSOR}")
    until_game(terminal, Game((moved, third, apart)))
    terminal.type(f"uuuuu:deselect\n{PARK_CURSOR}")
    until_game(terminal, game)


def test_boxes_the_selection_and_the_cursor_are_drawn_to_the_pixel(terminal):
    game = Game()
    corner = open_game(terminal, game, zoom=ZOOM)
    unmarked = Search(game.picture(ZOOM), terminal.tolerance, [around_cursor(ZOOM)])

    def until_marks(fault_in):
        terminal.until_screen(lambda screenshot: fault_in(unmarked.at(corner, screenshot).wrong))

    terminal.type(f":box 61 13 37 23\n:deselect\n{PARK_CURSOR}")
    until_marks(lambda marks: fault_in_outline(marks, (61, 13, 98, 36)))
    terminal.type(f"u:deselect\n{PARK_CURSOR}")
    until_game(terminal, game, ZOOM)

    x, y, _ = game.heroes[-1]
    terminal.type(f":select {x} {y}\n{PARK_CURSOR}")
    until_marks(lambda marks: fault_in_outline(marks, (x, y, x + SPRITE[0], y + SPRITE[1])))

    terminal.type(":deselect\n:cursor 70 50\n")
    until_marks(lambda marks: fault_in_cursor(marks, (70, 50)))
    terminal.type("gl")
    until_marks(lambda marks: fault_in_cursor(marks, (71, 50)))


def fault_in_outline(marks, box):
    left, top, right, bottom = edges = scaled(box, ZOOM)
    drawn = marks.getbbox() or (0, 0, 0, 0)
    margins = {left - drawn[0], top - drawn[1], drawn[2] - right, drawn[3] - bottom}
    if len(margins) > 1 or not 0 <= min(margins) <= REACH:
        return f"The marks are in {drawn}, and not around {edges}"
    inside = marks.crop((left + 2 * ZOOM, top + 2 * ZOOM, right - 2 * ZOOM, bottom - 2 * ZOOM))
    if inside.getbbox():
        return f"The art inside {edges} is covered"
    for x, y in product((left, right), (top, bottom)):
        if not marks.crop((x - ZOOM, y - ZOOM, x + ZOOM, y + ZOOM)).getbbox():
            return f"The corner at {x},{y} isn't marked"
    return None


def fault_in_cursor(marks, pixel):
    left, top, right, bottom = drawn = marks.getbbox() or (0, 0, 0, 0)
    middle = (left + right) // 2 // ZOOM, (top + bottom) // 2 // ZOOM
    return middle != pixel and f"The marks are in {drawn}, around {middle} and not {pixel}"
