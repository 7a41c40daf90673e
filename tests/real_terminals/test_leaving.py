"""Nothing is left behind in a real terminal, however the editor ends or its window changes."""

import signal

from tests.real_terminals.game import PARK_CURSOR, Game, around_cursor, open_game, until_game
from tests.real_terminals.sighting import Search, coloured

WITH_A_BUG = """
from tui_editor.__main__ import run
from tui_editor.core.stage.changes import edits
edits.removed = lambda *_: 1 / 0
run()
"""


def assert_nothing_is_left(terminal):
    """Neither on the screen, nor on the alternate one, nor for the shell to read."""
    terminal.until_colourless()
    # This switches without erasing. The last row is lit, to tell when the terminal has drawn it.
    terminal.run(r"printf '\e[?47h\e7\e[99H\e[0;7m%80s\e8'")
    (_, height), (_, rows) = terminal.cell_size, terminal.size
    last_row = (40, rows * height - height // 2)
    terminal.until_screen(lambda shot: max(shot.getpixel(last_row)) < 128 and "The row isn't lit")
    terminal.until_colourless()
    terminal.run(r"printf '\e[?47l'")


def test_after_quitting_a_signal_or_a_bug(terminal, tmp_path):
    game = Game()
    open_game(terminal, game)
    assert terminal.type("q").exit_status() == 0
    terminal.until_bare_prompt()
    assert_nothing_is_left(terminal)

    open_game(terminal, game)
    terminal.type("P")
    until_game(terminal, game, tick=1)
    terminal.signal(signal.SIGTERM).exit_status()
    assert_nothing_is_left(terminal)

    (tmp_path / "buggy.py").write_text(WITH_A_BUG)
    open_game(terminal, game, command="python buggy.py")
    assert terminal.type(":pick object 1\nx").exit_status() == 1
    assert_nothing_is_left(terminal)


def test_after_suspending_and_resizing(terminal):
    game = Game()
    open_game(terminal, game)
    for suspend in (lambda: terminal.type(":suspend\n"), lambda: terminal.signal(signal.SIGTSTP)):
        assert suspend().exit_status() > 128
        assert_nothing_is_left(terminal)
        terminal.type("fg\n")
        until_game(terminal, game)

    terminal.type(f":zoom 200\n{PARK_CURSOR}")
    for size in (60, 20), (90, 34), (70, 24):
        terminal.resize(size)
        terminal.until_screen(fault_finder(terminal, game.picture(zoom=2)))


def fault_finder(terminal, picture):
    """The picture is to be whole and centred, with only grey around it as far as the bars."""
    search = Search(picture, terminal.tolerance, [around_cursor(zoom=2)])
    (columns, rows), (width, height) = terminal.size, terminal.cell_size

    def fault_in(screenshot):
        canvas = screenshot.crop((0, height, columns * width, (rows - 2) * height))
        if not (sighting := search.best_in(canvas)) or sighting.count:
            return "The picture isn't whole"
        if abs(sighting.corner[0] - (canvas.width - picture.width) / 2) > width:
            return f"The picture is at {sighting.corner}, and not in the middle"
        canvas.paste("black", sighting.box)
        return (left := coloured(canvas).getbbox()) and f"Pixels are left in {left}"

    return fault_in
