"""A real terminal with no images gets character cells, and none of the questions as text."""

from PIL import Image

from tests.real_terminals.game import Game
from tests.real_terminals.sighting import Search


def test_xterm_without_sixel_shows_cells_in_true_colour_and_no_stray_text(window, tmp_path):
    terminal = window("xterm without sixel")
    game = Game().write(tmp_path / "game")
    terminal.type("clear; tui-editor game\n").until_coloured()
    terminal.type(":cursor 80 45\n:zoom 100\n")
    (columns, rows), (width, height) = terminal.size, terminal.cell_size
    search = Search(
        game.picture().crop((44, 27, 116, 63)), ignored=[(36, 17, 37, 20)]
    )  # the cursor

    def fault_in(screenshot):
        window_box = (0, 0, columns * width, rows * height)
        half_cells = screenshot.resize((columns, 2 * rows), Image.Resampling.NEAREST, window_box)
        sighting = search.best_in(half_cells)
        return (not sighting or sighting.count) and "The half cells aren't the game's pixels"

    terminal.until_screen(fault_in)
    assert terminal.type("q").exit_status() == 0
    terminal.until_bare_prompt()
    terminal.run("true")
