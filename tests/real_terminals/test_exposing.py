"""xterm redraws a window from its last few images, which aren't the whole picture."""

from tests.real_terminals.game import Game, open_game

ZOOM = 3
CURSOR = (0, 0, 60, 60)


def test_xterm_has_the_whole_picture_again_when_it_comes_back_to_the_front(window):
    terminal, game = window("xterm", size=(90, 30)), Game()
    open_game(terminal, game)
    terminal.type(f":zoom {ZOOM}00\n:cursor 8 8\n").press(*["Right"] * 15, *["Left"] * 15)
    terminal.until_shows(game.picture(ZOOM), [CURSOR])
    terminal.hide_and_raise().until_shows(game.picture(ZOOM), [CURSOR])
