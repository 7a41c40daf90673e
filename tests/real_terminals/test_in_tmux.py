"""Real kitty, with tmux in it."""

import shlex

from tests.helpers.tmux import new_tmux
from tests.real_terminals.display import require
from tests.real_terminals.game import Game, open_game, until_game


def test_the_picture_is_exact_in_its_pane_and_never_stays_over_another_window(window, tmp_path):
    require("tmux")
    terminal, game = window("kitty", (121, 24)), Game()
    with new_tmux() as tmux:
        setting_up = "new bash --norc ; set status off ; set -g allow-passthrough on"
        setting_up += " ; set -g pane-active-border-style default ; split-window -hbd -l 60 cat"
        terminal.type(shlex.join([*tmux.words, *setting_up.split(), ";", "run", "touch up"]) + "\n")
        terminal.until((tmp_path / "up").exists, "tmux didn't start")
        left, top = open_game(terminal, game)

        tmux("new-window", "cat")
        terminal.until_colourless()
        tmux("last-window")
        assert until_game(terminal, game) == (left, top)

        tmux("swap-pane", "-d", "-s", "%0", "-t", "%1")
        moved = (left - 61 * terminal.cell_size[0], top)
        terminal.until(lambda: until_game(terminal, game) == moved, "The picture didn't move")

        tmux("kill-pane", "-t", "%0")
        terminal.until_colourless()
