"""Every other place where a picture shows has the art's own pixels too."""

from PIL import Image

from tests.helpers.pixels import FRAMES
from tests.real_terminals.game import Game, sprite_frame

STUDIO = "#444444"  # what is behind an object that is shown alone
UNDER_CURSOR = (68, 32, 93, 57)  # which starts in the middle


def alone(frame):
    return Image.alpha_composite(Image.new("RGBA", frame.size, STUDIO), frame)


def test_the_picker_the_object_page_and_preview(terminal, tmp_path):
    game = Game().write(tmp_path / "game")
    terminal.type("tui-editor\n")
    terminal.until_shows_enlarged(*(game.picture(tick=tick) for tick in range(FRAMES)))

    terminal.type("\n:object sprite\n")
    for number in range(FRAMES):
        terminal.until_shows_enlarged(alone(sprite_frame(number)))
    assert terminal.type(":quit\n").exit_status() == 0

    terminal.until_colourless()
    terminal.type("tui-editor preview game\n").until_coloured()
    terminal.type(":speed 0.1\n")
    for tick in (1, 2):
        terminal.until_shows_enlarged(game.picture(tick=tick), ignored=[UNDER_CURSOR])


def test_show_prints_a_picture_that_scrolls_with_the_text(terminal, tmp_path):
    game = Game().write(tmp_path / "game")
    terminal.run("seq 99; LINES=20 tui-editor show game --tick 1")
    terminal.run("true")  # no reply of the terminal's is left for the shell to read
    terminal.until_shows_enlarged(game.picture(tick=1))
