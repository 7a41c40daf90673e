"""A stage of made-up art, and how it must look. The editor's code has no part in that."""

from typing import NamedTuple

from tests.helpers.pixels import FRAMES, SPRITE, backdrop_art, pixel_stage, sprite_strip
from tests.real_terminals.sighting import enlarged


def sprite_frame(number):
    width, height = SPRITE
    return sprite_strip().crop((number * width, 0, (number + 1) * width, height))


class Game(NamedTuple):
    # Each is x, y and its first frame. Three overlap, and later ones are in front.
    heroes: tuple = ((20, 30, 0), (25, 33, 1), (23, 39, 2), (120, 11, 0))
    boxes: tuple = ()

    def write(self, folder):
        pixel_stage(folder, self.heroes, screens=1, boxes=self.boxes)
        return self

    def picture(self, zoom=1, tick=0):
        image = backdrop_art(1)
        for x, y, start in self.heroes:
            image.alpha_composite(sprite_frame((start + tick) % FRAMES), (x, y))
        return enlarged(image, zoom).convert("RGB")


PARK_CURSOR = ":cursor 150 80\n"  # away from every sprite


def around_cursor(zoom):
    """The box of the picture in which the parked cursor may draw."""
    reach = 16
    return 150 * zoom - reach, 80 * zoom - reach, 151 * zoom + reach, 81 * zoom + reach


def open_game(terminal, game, command="tui-editor", zoom=3):
    """Write it and open it, on a cleared screen. Gives the picture's corner."""
    if not (terminal.folder / "game").exists():
        game.write(terminal.folder / "game")
    terminal.type(f"clear; {command} game\n").until_coloured()
    terminal.type(f"{PARK_CURSOR}:zoom {zoom}00\n")
    return until_game(terminal, game, zoom)


def until_game(terminal, game, zoom=3, tick=0):
    return terminal.until_shows(game.picture(zoom, tick), ignored=[around_cursor(zoom)])
